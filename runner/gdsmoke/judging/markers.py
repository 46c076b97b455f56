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
    LIKELY_FAIL = auto()  # In mid-line, in prose, or a count above zero. Only these can be tolerated.
    TALLY = auto()


_PASS_SIGNS, _FAIL_SIGNS = "✅✓✔", "❌✗✘"
# Text without any of these, in lower case, holds no marker.
CLUES = ("pass", "fail", "skip", "value", "fatal", "not ok", *_PASS_SIGNS, *_FAIL_SIGNS)

_WORDS = "PASS(?:ED)?|FAIL(?:ED|URES?)?|SKIP(?:PED)?|VALUE|FATAL"
_START = re.compile(
    rf"""[\s\ufeff*>=•-]*+
    (?:\[(?!\s*(?i:{_WORDS})\s*\])[^\]]{{0,60}}\]\s*+)?           # [smoke]
    (?:(?P<sign>[{_PASS_SIGNS}{_FAIL_SIGNS}⏭⚠])\ufe0f?\s*+)?
    (?: \[\s*(?P<boxed>(?i:{_WORDS}))\s*\]
      | (?P<bare>{_WORDS})(?=[\s:=!.(]|$)
      | (?P<lower>not\ ok(?=\ [\d-]|$))
    )?[\s:]*+(?:-\s+)?""",
    re.VERBOSE,
)
_MARKERS = {"PASS": Marker.PASS, "SKIP": Marker.SKIP, "VALU": Marker.VALUE, "FATA": Marker.FATAL}

_FAILURES = r"fail(?:ed|ures?|s|ing)?"
_THINGS = r"(?:test|check|assertion|case)s?"
_COUNTED = rf"(?:{_FAILURES}|pass(?:ed|es)?|skip(?:ped|s)?|total|errors?|warnings?|tests|checks)"
_OUT_OF = r"(?:\s*/\s*|\s+(?:out\s+)?of\s+)"
_LABEL_FIRST = (
    rf"({_COUNTED})(?:\s+(?:count|{_THINGS}))?\s*[:=]\s*(\d++)(?:{_OUT_OF}\d++|\s*\((?:[\d.%]+|none)\))?"
)
_NUMBER_FIRST = rf"(\d++)\s+({_COUNTED})\b"
_ONLY_COUNTS = re.compile(rf"(?i)\W*+(?:(?:{_LABEL_FIRST}\W*+)++|(?:{_NUMBER_FIRST}\W*+)++)")
_COUNT = re.compile(rf"(?i){_LABEL_FIRST}|{_NUMBER_FIRST}")
# What may follow a count of failures, so that `3 failed attempts` and `FAIL: 0 != 1` are none.
_AFTER_COUNT = r"""(?!(?<=\b0)\s*[!=]=\s*\w)
    (?=\s*+(?: $ | [,;|/)\]*-] | == | [^\x00-\x7f\w] | \((?:\d|s\)) | [.!:](?!\s*\d)
    | \w+\s*[:=]\s*\d | \d+\s+[a-z] | (?:(?:out\s+)?of|in)\s+\d ))"""
_FAILURE_COUNT = re.compile(
    rf"""(?:^|(?<=[^\w\s.#/])|(?<=\s/)|(?<=passed)|(?<=pass)|(?<=with)|(?<=and))\s{{0,9}}
        (?P<before>\d++)(?:{_OUT_OF}\d++)?\s+(?:{_THINGS}\s+)?{_FAILURES}{_AFTER_COUNT}
      | (?<![a-z]){_FAILURES}(?:\s+(?:count|{_THINGS}))?\s*[:=]\s*(?P<after>\d++){_AFTER_COUNT}""",
    re.VERBOSE | re.IGNORECASE,
)
_SHARE_PASSED = re.compile(rf"(?i)(?<!\d)(\d{{1,9}}){_OUT_OF}(\d{{1,9}})\s+(?:{_THINGS}\s+)?passed")
_NONE_PASSED = re.compile(rf"0{_OUT_OF}\d+(?:\s+{_THINGS})?\W*")
_FAIL_WORD = re.compile(rf"(?<![A-Z])FAIL(?:ED|URES?)?(?![A-Za-z_])|[{_FAIL_SIGNS}]")
_FAIL_IN_PROSE = re.compile(r"(?i)\W*+(?:\[\w+\]\s*)?(?:fail(?:ed)?:|(?:test|check|assertion)\s+failed\b)")
_SKIP_WORD = re.compile(r"(?<![A-Z])(?:\[SKIP(?:PED)?\]|SKIP(?:PED)?:(?!\s*\d+\b)|SKIP(?= \S+: ))\s*")
_FATAL_WORD = re.compile(r"(?<![A-Z_-])FATAL(?: \w+)?:")
# The name of a check may mention failure, so there only a marker counts, glued on by `printraw` or whole.
_GLUED_FAIL = re.compile(r"(?<=[a-z\d.])FAIL(?:ED)?\b|(?<![A-Z_\"'`])FAIL \S+: |\.\.\. \[?FAIL")
_WHOLE_FAIL = re.compile(r"(?<![A-Z_\"'`])(?:\[FAIL(?:ED)?\]|FAIL(?:ED)?(?::| [^:]{1,80}: ))")
_GLUED_SKIP = re.compile(r"(?<=[a-z\d.])SKIP ")
_FAIL_IN_SUMMARY = re.compile(rf"FAIL(?:ED)? 0*[1-9]|[{_FAIL_SIGNS}](?!\W*(?:0|(?i:failed): 0))")


def classify(line: str) -> tuple[Marker | None, str]:
    """The line's marker, and the text after it."""
    if line.startswith("PASS ") and line[5:6].isalpha() and "FAIL" not in line and "SKIP" not in line:
        return Marker.PASS, line[5:].strip()  # There may be millions of these.
    start = _START.match(line)
    assert start
    marker, rest = _leading_marker(start), line[start.end() :].strip()
    if _ONLY_COUNTS.fullmatch(line):
        return _classify_counts(line, marker), rest
    if marker is None:
        return _classify_unmarked(line)
    if marker in (Marker.FAIL, Marker.FATAL):
        return marker, rest
    may_be_summary = marker is not Marker.VALUE and (start["sign"] or rest.lstrip("=")[:1].isdigit())
    if _holds_a_fail_marker(rest) or (
        may_be_summary and (_counts_a_failure(line) or _FAIL_IN_SUMMARY.search(rest))
    ):
        return Marker.LIKELY_FAIL, rest
    if skip := _GLUED_SKIP.search(rest):
        return Marker.SKIP, rest[skip.end() :]
    if marker is Marker.PASS and (rest.lower() == "false" or _NONE_PASSED.fullmatch(rest)):
        return Marker.LIKELY_FAIL, rest
    return marker, rest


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


def _classify_counts(line: str, marker: Marker | None) -> Marker:
    """For a line such as `PASS: 12, FAIL: 0`, which has nothing but counts."""
    counts = [
        ((label or noun).lower(), after or before) for label, after, before, noun in _COUNT.findall(line)
    ]
    above_zero = [word for word, number in counts if number.strip("0")]
    if any(word.startswith("fail") for word in above_zero):
        return Marker.FAIL if marker is Marker.FAIL else Marker.LIKELY_FAIL
    if marker is Marker.FAIL and not any(word.startswith("fail") for word, _ in counts):
        return Marker.FAIL
    passes = marker is Marker.PASS and any(word.startswith("pass") for word in above_zero)
    return Marker.PASS if passes else Marker.TALLY


def _holds_a_fail_marker(text: str) -> bool:
    if _GLUED_FAIL.search(text):
        return True
    # `FAIL: 0` is a count, not a marker.
    return bool(
        _WHOLE_FAIL.search(text) and (_counts_a_failure(text) or _WHOLE_FAIL.search(_without_counts(text)))
    )


def _classify_unmarked(line: str) -> tuple[Marker | None, str]:
    has_fail_word = _FAIL_WORD.search(line) and _FAIL_WORD.search(_without_counts(line))
    if has_fail_word or _FAIL_IN_PROSE.match(line) or _counts_a_failure(line):
        return Marker.LIKELY_FAIL, line
    if skip := _SKIP_WORD.search(line):
        return Marker.SKIP, line[skip.end() :].strip()
    return (Marker.FATAL if _FATAL_WORD.search(line) else None), line


def _counts_a_failure(line: str) -> bool:
    if "passed" in line.lower() and any(
        int(some) < int(total) for some, total in _SHARE_PASSED.findall(line)
    ):
        return True
    counts = _FAILURE_COUNT.finditer(line) if "fail" in line.lower() else ()
    return any((found["before"] or found["after"]).strip("0") for found in counts)


def _without_counts(line: str) -> str:
    """In `Results: ✅ 5 passed, ❌ 0 failed` the sign is part of the count."""
    return _FAILURE_COUNT.sub(" ", re.sub(rf"(?i)[{_FAIL_SIGNS}]\ufe0f?\s*(?=failed: 0|0 fail)", ",", line))
