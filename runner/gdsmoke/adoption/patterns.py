"""Regular expressions for the lines that a script prints."""

import re

from gdsmoke.adoption.names import spaced
from gdsmoke.adoption.templates import COUNT, FLAG, HOLES, NUMBER, sample
from gdsmoke.adoption.wording import FAULTS, SUCCESS
from gdsmoke.judging.patterns import literally

_SOME = r"[1-9]\d*"
_NUMERIC = f"[{NUMBER}{COUNT}]"
_SHARE = rf"{_NUMERIC}(?P<of>\s*/\s*| (?:out )?of )[{HOLES}]"
_HOLE = re.compile(rf"{_SHARE}|[{HOLES}]")
_NAME_BEFORE = re.compile(r"(\w+)(?: (?:tests|checks|count))?\s*[:=：]\s*$", re.IGNORECASE)
_NAME_AFTER = re.compile(r"\s*(?:(?:test|check)\S* (?=fail|pass))?(\w++(?!=)|)", re.IGNORECASE)
_CHECKS = re.compile(r"check|test|assert|total|group|case|suite", re.IGNORECASE)
# A hole's pattern is one of these if it cannot match after a failure.
_NO_FAILURES = {NUMBER: "0", COUNT: r"(?:0|false|\[\])"}
_ALL_PASSED, _TRUE = rf"({_SOME})", "true"


def any_values(template: str) -> str:
    """Gives a pattern for the line, whatever its holes hold."""
    return _pattern(template, [".*"] * len(_HOLE.findall(template)))


def passing_values(template: str) -> str:
    """Gives a pattern for the line with no failure counted, and with some checks."""
    # The details behind a verdict such as `SAVE_OK` change often, and prove nothing.
    verdict = re.match(r".*?\w.*?(?<![A-Za-z])(?:OK|PASS(?:ED)?)\b(?=.)", template)
    if verdict and not states_no_failures(template) and not re.search(r"\(" + _NUMERIC, template):
        return _pattern(verdict[0], _passing_holes(verdict[0])) + r"\b"
    return _pattern(template, _passing_holes(template))


def states_no_failures(template: str) -> bool:
    """Says whether `passing_values` refuses the line as a failing run prints it."""
    holes = _passing_holes(template)
    return any(each in (*_NO_FAILURES.values(), _TRUE) or each.startswith(_ALL_PASSED) for each in holes)


def _passing_holes(template: str) -> list[str]:
    patterns: list[str] = []
    for hole in _HOLE.finditer(template):
        # The name stands before the number in `passed: 3 failed: 0`, and after it in `Results: 3 failed`.
        beside = _NAME_BEFORE.search(template[: hole.start()]), _NAME_AFTER.match(template, hole.end())
        names = [spaced(found[1]) for found in beside if found]
        name = next((each for each in names if FAULTS.search(each) or SUCCESS.search(each)), " ".join(names))
        is_good = SUCCESS.search(name) or _CHECKS.search(name)
        if FAULTS.search(name) and hole[0][0] in _NO_FAILURES:
            patterns.append(rf"0{hole['of']}\d+" if hole["of"] else _NO_FAILURES[hole[0]])
        elif hole["of"] and (is_good or SUCCESS.search(template)):
            group = 1 + sum(each.startswith(_ALL_PASSED) for each in patterns)
            patterns.append(rf"{_ALL_PASSED}{hole['of']}\{group}")
        elif is_good and hole[0] in (NUMBER, COUNT):
            patterns.append(_SOME if hole[0] == NUMBER else f"(?:{_SOME}|true)")
        else:
            patterns.append(_TRUE if hole[0] == FLAG and SUCCESS.search(name) else ".*")
    return patterns


def _pattern(template: str, holes: list[str]) -> str:
    texts = list(map(literally, _HOLE.split(template.strip())[::2]))
    body = "".join(text + hole for text, hole in zip(texts, [*holes, ""], strict=True))
    body = re.sub(r"(?<!\\)(?:\.\*)+", ".*", body)
    if holes and not texts[-1]:
        body = (
            body.removesuffix(".*").rstrip() if holes[-1] == ".*" else body + r"\b" * (holes[-1][-1] != ")")
        )
    if body.startswith(".*"):
        return body.removeprefix(".*")
    return (r"^\s*" if sample(template)[0].isspace() else "^") + body
