"""Joins measurements, and holds them against a threshold."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import replace
from typing import NamedTuple

from gdsmoke.results import MeasuredFile


class Share(NamedTuple):
    taken: int
    branches: int

    @property
    def percent(self) -> float:
        return 100 * self.taken / self.branches if self.branches else 100

    def __str__(self) -> str:
        return f"{self.taken} of {self.branches} ({self.percent:.1f}%)"


def join_files(files: Iterable[MeasuredFile]) -> tuple[list[MeasuredFile], list[str]]:
    """Gives one measurement for each path, and the paths that were measured in differing versions."""
    joined: dict[str, MeasuredFile] = {}
    differing = set()
    for file in files:
        first = joined.setdefault(file.path, file)
        if (first.source, first.lines, first.branches) != (file.source, file.lines, file.branches):
            differing.add(file.path)
            continue
        rows = {row: _either(first.reached.get(row, "0"), mask) for row, mask in file.reached.items()}
        joined[file.path] = replace(
            first, reached=first.reached | rows, taken=_either(first.taken, file.taken)
        )
    return [joined[path] for path in sorted(joined)], sorted(differing)


def share_of(files: list[MeasuredFile]) -> Share:
    return Share(sum(len(file.taken_branches) for file in files), sum(len(file.branches) for file in files))


def shares_by_language(files: list[MeasuredFile]) -> dict[str, Share]:
    languages = defaultdict(list)
    for file in files:
        languages[file.language].append(file)
    return {language: share_of(languages[language]) for language in sorted(languages)}


def threshold_problems(files: list[MeasuredFile], least: float) -> list[str]:
    """Each language must reach it, so that a well-tested reference cannot make up for its twin."""
    shares = shares_by_language(files)
    percents = {language: share.percent for language, share in shares.items()} or {"": 0}
    subject = "{} branch coverage" if len(shares) > 1 else "branch coverage"
    return [
        f"{subject.format(language)} is {_below(percent, least)}%, below {least:g}%"
        for language, percent in percents.items()
        if percent < least
    ]


def _below(percent: float, least: float) -> str:
    """Uses as many digits as it takes not to round up to the threshold."""
    digits = next((digits for digits in range(1, 9) if round(percent, digits) < least), 9)
    return f"{percent:.{digits}f}"


def _either(one: str, other: str) -> str:
    return f"{int(one, 16) | int(other, 16):x}"
