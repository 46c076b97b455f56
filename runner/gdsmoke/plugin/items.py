"""Jobs as pytest items. This half runs wherever tests do: in each worker, or in the only process."""

import pickle
from collections.abc import Generator, Iterator
from contextlib import ExitStack
from dataclasses import replace
from pathlib import Path
from typing import Any

import pytest

from gdsmoke.execute import execute
from gdsmoke.plugin import RUNS_KEY
from gdsmoke.reports.explanations import explain
from gdsmoke.results import Outcome, Result
from gdsmoke.running.context import Context
from gdsmoke.running.jobs import Job
from gdsmoke.running.run import Run, signals_interrupt

# pytest gives these marks a meaning of its own, and a tag must not switch a row off.
_RESERVED_MARKS = ("skip", "skipif", "xfail", "parametrize", "usefixtures", "filterwarnings", "timeout")


class Collector:
    """Collects the files for which there is a run, and no others."""

    def __init__(self, runs: dict[Path, Run], workers: int = 1) -> None:
        self.runs = runs
        self.workers = workers

    def pytest_collect_file(self, file_path: Path, parent: pytest.Collector) -> pytest.Collector | None:
        if file_path.suffix != ".toml" or file_path.resolve() not in self.runs:
            return None
        return ManifestFile.from_parent(
            parent, path=file_path, run=self.runs[file_path.resolve()], workers=self.workers
        )

    @pytest.hookimpl(wrapper=True)
    def pytest_runtest_makereport(
        self, item: pytest.Item, call: pytest.CallInfo[None]
    ) -> Generator[None, pytest.TestReport, pytest.TestReport]:
        report = yield
        if isinstance(item, JobItem) and item.result and call.when == "call":
            # xdist carries a report's extra attributes across, if they are bytes or other plain data.
            report.gdsmoke = pickle.dumps(item.result)  # type: ignore[attr-defined]
        return report


def join_as_worker(config: pytest.Config, worker_input: dict[str, Any]) -> None:
    runs = {
        path: replace(run, context=replace(run.context, worker=worker_input["workerid"]))
        for path, run in pickle.loads(worker_input[RUNS_KEY]).items()
    }
    config.pluginmanager.register(Collector(runs, worker_input["workercount"]))
    cleanup = ExitStack()
    cleanup.enter_context(signals_interrupt())
    config.add_cleanup(cleanup.close)


class ManifestFile(pytest.File):
    def __init__(self, *, run: Run, workers: int, **node: Any) -> None:
        super().__init__(**node)
        self._run = run
        self._workers = workers

    def collect(self) -> Iterator[pytest.Item]:
        jobs = self._run.jobs
        for tag in {tag for job in jobs for tag in job.row.tags if _can_be_a_mark(tag)}:
            self.config.addinivalue_line("markers", f"{tag}: a tag in {self.path.name}")
        for job in _dealt(jobs, self._workers):
            yield JobItem.from_parent(self, name=job.id, job=job, context=self._run.context)


class JobItem(pytest.Item):
    def __init__(self, *, job: Job, context: Context, **node: Any) -> None:
        super().__init__(**node)
        self.result: Result | None = None
        self._job = job
        self._context = context
        self.extra_keyword_matches.update(job.row.tags)
        for tag in filter(_can_be_a_mark, job.row.tags):
            self.add_marker(tag)

    def runtest(self) -> None:
        result = self.result = execute(self._job, self._context)
        if result.outcome.red:
            pytest.fail("\n".join(explain(result)), pytrace=False)
        if result.outcome is Outcome.NOT_RUN:
            pytest.skip(f"NOT RUN: {result.notes[0]}")
        if result.outcome is Outcome.XFAILED:
            pytest.xfail(result.notes[0])

    def reportinfo(self) -> tuple[Path, int, str]:
        return self.path, 0, self.name


def _can_be_a_mark(tag: str) -> bool:
    return tag not in _RESERVED_MARKS and not tag.startswith("_")


def _dealt(jobs: list[Job], workers: int) -> list[Job]:
    """xdist first hands each worker two neighbours, which would put the two slowest on one core."""
    if len(jobs) < 2 * workers:
        return jobs
    slowest, next_slowest = jobs[:workers], jobs[workers : 2 * workers]
    pairs = zip(slowest, reversed(next_slowest), strict=True)
    return [job for pair in pairs for job in pair] + jobs[2 * workers :]
