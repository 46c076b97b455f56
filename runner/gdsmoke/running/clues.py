"""Looks in the user's files for what makes a problem easier to read: its source line, and a wrong case."""

import re
from contextlib import suppress
from dataclasses import replace
from functools import cache
from pathlib import Path

from gdsmoke.judging import hints
from gdsmoke.results import Problem
from gdsmoke.targets.base import PreparedTarget
from gdsource.files import spelling_on_disk

# A path may hold spaces, so it ends at its closing quote, or else after its extension.
RESOURCE_PATH = re.compile(r"""(?<=["'])res://[^"'\n]+(?=["'])|res://[^"'\n:]*?\.\w++(?!/|\.\w)""")
_MOST_PATHS = 5
_LARGEST_SOURCE = 2**22
_LONGEST_SOURCE_LINE = 200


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


def _lines_of(file: Path) -> list[str]:
    with suppress(OSError, ValueError):  # A process may name a place that is no file.
        if file.is_file() and file.stat().st_size <= _LARGEST_SOURCE:
            text = file.read_text(encoding="utf-8-sig", errors="replace")
            return [] if "\0" in text else text.split("\n")  # A finding may be about a picture.
    return []


def _case_hint(text: str, project: Path) -> str:
    for named in RESOURCE_PATH.findall(text)[:_MOST_PATHS]:
        if (actual := spelling_on_disk(project, named)) and actual != named:
            return hints.for_wrong_case(named, actual)
    return ""
