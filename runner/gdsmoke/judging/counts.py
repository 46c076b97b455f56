"""Finds the counts in a line of output, such as `Passed: 3/5` or `2 tests failed`."""

import re
from dataclasses import dataclass
from enum import Enum

_THINGS = r"(?:test|check|assertion|assert|case)(?:s|\(s\))?"
_PLURAL = "(?:tests|checks|assertions|asserts|cases)"
_LABEL = r"(?:fail(?:ed|ures?|s|ing)?|pass(?:ed|es|ing)?|skip(?:ped|s)?|errors?|warnings?|total)(?:\(s\))?"
_NUMBER = r"(?P<number>\d{1,9}+)(?:(?: ?/ ?| (?:out )?of )(?P<total>\d{1,9}+))?+"
_NAME = rf"(?P<name>(?:{_THINGS} )?{_LABEL}(?: (?:count|{_THINGS}))?|{_PLURAL}(?: run)?)"
_PERCENTAGE = r"(?: ?\((?:[\d.]+%|none)\))?"

# These are the two ways to write a count: `Failed: 2` and `2 failed`. Runs of spaces arrive as one.
_NAME_FIRST = rf"{_NAME}(?: ?[:=] ?| | \((?=\d++[ /])){_NUMBER}(?: {_THINGS})?{_PERCENTAGE}"
_NUMBER_FIRST = rf"{_NUMBER} {_NAME}{_PERCENTAGE}"
# Counts end their clause. That tells them from `3 failed attempts`, `FAIL: 0 != 1` and `PASS 3/5: jump`.
_PUNCTUATION = r"$|[,;|/)\]*]|\(\d|-+(?: |$)|=+$|===|[.!](?![\d=])|[^\x00-\x7f\w]"
_END = rf" ?(?:{_PUNCTUATION}|\w+ ?[:=] ?\d|(?:out of|of|in|and|with|but) \d)"


def _run_of(count: str, end: str) -> str:
    unnamed = re.sub(r"\?P<\w+>", "?:", count)
    return rf"{unnamed}(?: {unnamed}){{0,8}}(?={end})"


_RUN = re.compile(
    rf"(?<![a-z])(?P<name_first>{_run_of(_NAME_FIRST, _END)})"
    rf"|(?<![\w.#]){_run_of(_NUMBER_FIRST, _END + '| ?[:(]')}",
    re.IGNORECASE,
)
_ONE_NAME_FIRST, _ONE_NUMBER_FIRST = re.compile(_NAME_FIRST, re.I), re.compile(_NUMBER_FIRST, re.I)
# These numbers say which one, and not how many: `FAIL 0`, `blur pass 1/3` and `wave 3 failed`.
_NUMBERED_MARKER = re.compile(r"(?:PASS|FAIL(?:ED)?|SKIP) \d+")
_NUMBERED_PASS = re.compile(r"[Pp]ass \d+(?:/| of )\d+")
_NOUN_BEFORE = re.compile(r"\b(?!(?:with|and|but|all|ran|pass|passed) )[a-z]\w* $", re.IGNORECASE)


class Counted(Enum):
    """What a count is about. The value is the stem of its name."""

    FAILURES = "fail"
    PASSES = "pass"
    SKIPS = "skip"
    ERRORS = "error"
    WARNINGS = "warning"
    TESTS = ""


@dataclass(frozen=True)
class Count:
    of: Counted
    number: int
    total: int | None


def split_counts(line: str) -> tuple[list[Count], str]:
    """Gives the line's counts, and the line with a comma in the place of each."""
    if not re.search(r"\d", line):
        return [], line
    line = " ".join(line.split())
    if _NUMBERED_MARKER.fullmatch(line):
        return [], line
    counts: list[Count] = []

    def take(run: re.Match[str]) -> str:
        one = _ONE_NAME_FIRST if run["name_first"] else _ONE_NUMBER_FIRST
        found = [_count(each) for each in one.finditer(run[0])]
        if len(found) == 1 and _is_an_id(run, found[0]):
            return run[0]
        counts.extend(found)
        return ","

    remainder = _RUN.sub(take, line)
    return counts, remainder


def _is_an_id(run: re.Match[str], count: Count) -> bool:
    if count.of is Counted.PASSES and count.total is not None:
        return bool(_NUMBERED_PASS.fullmatch(run[0]))
    follows_noun = _NOUN_BEFORE.search(run.string, max(0, run.start() - 40), run.start())
    return bool(follows_noun) and not re.search("[:=]", run[0])


def _count(found: re.Match[str]) -> Count:
    counted = next(each for each in Counted if each.value in found["name"].lower())
    return Count(counted, int(found["number"]), int(found["total"]) if found["total"] else None)
