"""What one line of output says, in our markers or in the usual home-made spellings.

Doubt counts against the script: a failure is recognised anywhere in a line, a pass only at its start.
"""

import re
from enum import Enum, auto


class Marker(Enum):
    PASS = auto()
    SKIP = auto()
    VALUE = auto()
    FATAL = auto()
    FAIL = auto()
    LIKELY_FAIL = auto()  # In mid-line, or a tally above zero. Only these can be tolerated.
    TALLY = auto()


_PASS_SIGNS, _FAIL_SIGNS = "✅✓✔", "❌✗✘"
# Text without any of these, in lower case, holds no marker.
CLUES = ("pass", "fail", "skip", "value", "fatal", "not ok", *_PASS_SIGNS, *_FAIL_SIGNS)

_WORDS = "PASS(?:ED)?|FAIL(?:ED|URE)?|SKIP(?:PED)?|VALUE|FATAL"
_START = re.compile(
    rf"""[\s\ufeff*>=•-]*+
    (?:\[(?!\s*(?i:{_WORDS})\s*\])[^\]]{{0,60}}\]\s*+)?           # [smoke]
    (?:(?P<sign>[{_PASS_SIGNS}{_FAIL_SIGNS}⏭⚠])\ufe0f?\s*+)?
    (?: \[\s*(?P<boxed>(?i:{_WORDS}))\s*\]
      | (?P<bare>{_WORDS})(?=[\s:=!.(]|$)
      | (?P<lower>(?i:fail(?:ed)?(?=:))|not\ ok(?=\ \d))
    )?[\s:]*+(?:-\s+)?""",
    re.VERBOSE,
)
_MARKERS = {"PASS": Marker.PASS, "SKIP": Marker.SKIP, "VALU": Marker.VALUE, "FATA": Marker.FATAL}

_FAILURES = r"fail(?:ed|ures?|s|ing)?"
# What may follow a count, so that `FAIL: 0 items found` and `3 failed attempts` are no tallies.
_TALLY_ENDS = r"""(?=\s*+(?: $ | [,;|/)\]=*-] | [^\x00-\x7f\w] | \(\d | [.!](?!\d)
    | \w+\s*[:=]\s*\d | \d+\s+[a-z] | (?:(?:out\s+)?of|in)\s+\d ))"""
_FAILURE_TALLY = re.compile(
    rf"""(?:^|(?<=[^\w\s.#])|(?<=passed)|(?<=pass)|(?<=with)|(?<=and))\s{{0,9}}
        (?P<before>\d+)\s+(?:(?:test|check|assertion)s?\s+)?{_FAILURES}{_TALLY_ENDS}
      | (?<![a-z]){_FAILURES}\s*[:=]\s*(?P<after>\d+){_TALLY_ENDS}""",
    re.VERBOSE | re.IGNORECASE,
)
_COUNT = re.compile(r"=?\s*(\d+)(?:/\d+)?\s*(?:$|[,;|]|\w+\s*[:=]\s*\d|(?:tests?|checks?)\b)")
_FAIL_WORD = re.compile(rf"(?<![A-Z])FAIL(?:ED|URE)?(?![A-Za-z_])|[{_FAIL_SIGNS}]")
# The name of a check may mention failure, so there only a marker that was glued on counts.
_GLUED_FAIL = re.compile(r"(?<=[a-z\d.])FAIL(?:ED)?\b|(?<![A-Z_\"'`])FAIL \S+: ")
_GLUED_SKIP = re.compile(r"(?<![A-Z])(?:\[SKIP(?:PED)?\]|SKIP(?:PED)?:(?!\s*\d+\b)|SKIP(?= \S+: ))\s*")
_GLUED_FATAL = re.compile(r"(?<![A-Z_-])FATAL(?: \w+)?:")


def classify(line: str) -> tuple[Marker | None, str]:
    """The line's marker, and the text after it."""
    start = _START.match(line)
    assert start
    marker, rest = _leading_marker(start), line[start.end() :].strip()
    count = _COUNT.match(rest) if marker and re.search("[:=]", line[: start.end() + 1]) else None
    if marker in (Marker.PASS, Marker.SKIP, Marker.VALUE, Marker.FATAL) and not count:
        glued = marker in (Marker.PASS, Marker.SKIP) and "FAIL" in rest and _GLUED_FAIL.search(rest)
        if glued or (marker is Marker.PASS and start["sign"] and any(_tallies(rest))):
            return Marker.LIKELY_FAIL, rest
        return marker, rest
    if tallies := _tallies(line):
        return _classify_summary(line, marker, tallies, count), rest
    if count and marker in (Marker.PASS, Marker.SKIP):
        return (marker if marker is Marker.PASS and int(count[1][:9]) else Marker.TALLY), rest
    return (marker, rest) if marker else _classify_mid_line(line)


def split_id(text: str) -> tuple[str, str]:
    """`AC-8: needs a display` is the id AC-8 and a reason."""
    check_id, _, reason = text.partition(": ")
    return check_id.rstrip(": "), reason.strip()


def _leading_marker(start: re.Match[str]) -> Marker | None:
    sign, word = start["sign"] or "", start["boxed"] or start["bare"] or start["lower"]
    if sign and sign in _FAIL_SIGNS:
        return Marker.FATAL if word == "FATAL" else Marker.FAIL
    if word:
        return _MARKERS.get(word[:4].upper(), Marker.FAIL)
    return Marker.PASS if sign and sign in _PASS_SIGNS else None


def _tallies(line: str) -> list[bool]:
    """For each count of failures in the line, whether it is above zero."""
    if "fail" not in line.lower():
        return []
    return [bool((found["before"] or found["after"]).strip("0")) for found in _FAILURE_TALLY.finditer(line)]


def _classify_summary(
    line: str, marker: Marker | None, tallies: list[bool], count: re.Match[str] | None
) -> Marker:
    remainder = _FAILURE_TALLY.sub(" ", re.sub(rf"(?i)[{_FAIL_SIGNS}]\W*(?=fail|0 )", ",", line))
    if any(tallies) or _FAIL_WORD.search(remainder):
        return Marker.FAIL if marker is Marker.FAIL else Marker.LIKELY_FAIL
    if marker is Marker.FAIL and re.match(r"\W*(?i:fail(?:ed)?:)", remainder):
        return Marker.FAIL
    return Marker.PASS if marker is Marker.PASS and count and int(count[1][:9]) else Marker.TALLY


def _classify_mid_line(line: str) -> tuple[Marker | None, str]:
    if _FAIL_WORD.search(line):
        return Marker.LIKELY_FAIL, line
    if skip := _GLUED_SKIP.search(line):
        return Marker.SKIP, line[skip.end() :].strip()
    return (Marker.FATAL if _GLUED_FATAL.search(line) else None), line
