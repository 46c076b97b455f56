"""Orders a plan so that a red is likely to come early. It never leaves a job out."""

from collections.abc import Iterator
from dataclasses import replace
from enum import IntEnum
from itertools import takewhile
from pathlib import Path

from gdsmoke.manifest.model import Boot, Calls, Manifest, Script
from gdsmoke.running.history import History
from gdsmoke.running.jobs import Job
from gdsmoke.running.planning import Plan
from gdsmoke.running.reached import rows_that_reached
from gdsource.project import Project

# Workers take about two boots to start, so this many quick jobs run before any is started.
_MOST_LEADING = 2
_QUICK_SECONDS = 2.0
# A switch of branches changes so many files that looking each one up would only delay the run.
_MOST_LOOKED_UP = 10


class _Rank(IntEnum):
    WAS_RED = 0
    OWNS_THE_FILE = 1
    REACHED_THE_FILE = 2
    NAMES_THE_FILE = 3
    UNRELATED = 4


class Order:
    def __init__(self) -> None:
        self._named: dict[Path, set[Path]] = {}  # These are the files that each script or scene leads to.

    def study(self, plan: Plan, changed: set[Path]) -> None:
        """Reads what the rows' scripts name. This is slow, so it happens after a verdict, and only once."""
        projects: dict[Path, Project] = {}
        for job in plan.items:
            for folder, entry in _entries(job, plan.manifest):
                if entry not in self._named or entry in changed:
                    project = projects.setdefault(folder, Project(folder))
                    start = f"res://{entry.relative_to(folder).as_posix()}"
                    self._named[entry] = {project.file(path) for path in project.reachable_from(start)}

    def applied_to(self, plan: Plan, changed: set[Path]) -> Plan:
        history = History(plan.manifest.path)
        scripts = [path for path in changed if path.suffix in (".gd", ".tscn", ".py")][:_MOST_LOOKED_UP]
        reached = {row for path in scripts for row in rows_that_reached(plan.manifest.path, path)}
        ranks = {job.id: self._rank(job, plan.manifest, history, changed, reached) for job in plan.jobs}
        likely = [job for job in plan.jobs if ranks[job.id] is not _Rank.UNRELATED]
        likely.sort(key=lambda job: (ranks[job.id], history.seconds(job)))
        jobs = [*likely, *(job for job in plan.jobs if ranks[job.id] is _Rank.UNRELATED)]
        quick = takewhile(lambda job: history.seconds(job) < _QUICK_SECONDS, jobs[:_MOST_LEADING])
        return replace(plan, jobs=jobs, leading=len(list(quick)))

    def _rank(
        self, job: Job, manifest: Manifest, history: History, changed: set[Path], reached: set[str]
    ) -> _Rank:
        if history.was_red(job):
            return _Rank.WAS_RED
        entries = [entry for _, entry in _entries(job, manifest)]
        files = job.row.kind.files if isinstance(job.row.kind, Calls) else ()
        own = [*entries, *files, *job.row.process.data.layers]
        if any(path.is_relative_to(each) for each in own for path in changed):
            return _Rank.OWNS_THE_FILE
        if job.row.name in reached:
            return _Rank.REACHED_THE_FILE
        if any(changed & self._named.get(entry, set()) for entry in entries):
            return _Rank.NAMES_THE_FILE
        return _Rank.UNRELATED


def _entries(job: Job, manifest: Manifest) -> Iterator[tuple[Path, Path]]:
    """Gives the project and the file of the script or scene that the row names."""
    kind, folder = job.row.kind, manifest.targets[job.target].project_folder
    if folder and isinstance(kind, Script | Boot) and kind.path:
        yield folder, folder / kind.path.removeprefix("res://")
