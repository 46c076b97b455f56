"""Looks in the user's files for what makes a problem easier to read: its source line, and likely reasons."""

import re
from contextlib import suppress
from dataclasses import replace
from functools import cache
from itertools import pairwise
from pathlib import Path

from gdsmoke.judging import hints
from gdsmoke.judging.transcript import Observed
from gdsmoke.results import Problem, Result
from gdsmoke.targets.base import PreparedTarget

# A path may hold spaces, so it ends at its closing quote, or else after its extension.
_RESOURCE_PATH = re.compile(r"""(?<=["'])res://[^"'\n]+(?=["'])|res://[^"'\n:]*?\.\w++(?!/|\.\w)""")
_MOST_PATHS = 5
_LARGEST_SOURCE = 2**22
_LONGEST_SOURCE_LINE = 200
_DRAWING_SIGNALS = ("frame_post_draw", "frame_pre_draw")
_STARTS_A_THREAD = (
    ("Thread", "new"),
    ("WorkerThreadPool", "add_task"),
    ("WorkerThreadPool", "add_group_task"),
)


def with_clues(problems: list[Problem], target: PreparedTarget) -> list[Problem]:
    lines_of = cache(_lines_of)
    found = []
    for problem in problems:
        path, _, line = problem.place.rpartition(":")
        if line.isdecimal():
            file, number = target.file(path), int(line[:9])
            source = "".join(lines_of(file)[number - 1 : number]).strip()[:_LONGEST_SOURCE_LINE]
            problem = replace(problem, file=str(file), line=number, source=source)
        found.append(replace(problem, hint=_case_hint(problem.text, target.source) or problem.hint))
    return found


def with_timeout_hint(result: Result, observed: Observed, target: PreparedTarget, entry: str) -> Result:
    """Puts what the silence and the scripts suggest in place of the general advice."""
    if all(problem.hint != hints.ONLY_SLOW for problem in result.problems):
        return result
    suspects = _suspects(target.source, entry, observed.transcript.log) if entry else None
    hint = hints.for_timeout(observed, suspects)
    problems = [
        replace(each, hint=hint) if each.hint == hints.ONLY_SLOW else each for each in result.problems
    ]
    return replace(result, problems=problems)


def _suspects(project: Path, entry: str, log: str) -> hints.Suspects:
    """Searches the script that the log named last, as a suite's log does, and then what the row can reach."""
    from gdsource.project import Project
    from gdsource.tokens import tokenize

    sources, drawn_frame, thread = Project(project), "", ""
    named = [path for path in _RESOURCE_PATH.findall(log) if sources.resolve(path)]
    for path in [*named[-1:], *sources.reachable_from(entry)]:
        # Addons are full of such lines, which a test seldom reaches.
        if path.endswith(".gd") and not path.startswith("res://addons/"):
            names = [each for each in tokenize(sources.text(path)) if each.kind in ("name", "keyword")]
            awaiting = {each.line for each in names if each.text == "await"}
            for before, token in pairwise(names):
                if token.text in _DRAWING_SIGNALS and token.line in awaiting:
                    drawn_frame = drawn_frame or f"{path}:{token.line}"
                if (before.text, token.text) in _STARTS_A_THREAD:
                    thread = thread or f"{path}:{token.line}"
    return hints.Suspects(drawn_frame, thread)


def _lines_of(file: Path) -> list[str]:
    with suppress(OSError, ValueError):  # A process may name a place that is no file.
        if file.is_file() and file.stat().st_size <= _LARGEST_SOURCE:
            text = file.read_text(encoding="utf-8-sig", errors="replace")
            return [] if "\0" in text else text.split("\n")  # A finding may be about a picture.
    return []


def _case_hint(text: str, project: Path) -> str:
    for named in _RESOURCE_PATH.findall(text)[:_MOST_PATHS]:
        if (actual := _as_spelt_on_disk(named, project)) and actual != named:
            return hints.for_wrong_case(named, actual)
    return ""


def _as_spelt_on_disk(path: str, project: Path) -> str:
    found = project
    for part in path.removeprefix("res://").split("/"):
        try:
            names = [each.name for each in found.iterdir() if each.name.casefold() == part.casefold()]
        except OSError:
            return ""
        if not names:
            return ""
        found /= part if part in names else min(names)
    return f"res://{found.relative_to(project).as_posix()}"
