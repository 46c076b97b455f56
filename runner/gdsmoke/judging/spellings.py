"""Takes a line of output apart for the guesses: how it opens, what it counts, and what else it says."""

import re
from dataclasses import dataclass

from gdsmoke.judging.counts import Count, Counted, split_counts
from gdsmoke.judging.markers import Marker

TICKS, CROSSES = "✅✓✔", "❌✗✘"

_WORDS = "PASS(?:ED)?|FAIL(?:ED|URES?)?|SKIP(?:PED)?|VALUE|FATAL"
_OPENING = re.compile(
    rf"""[\s\ufeff*>=•-]*+
    (?:\[(?!\s*(?i:{_WORDS})\s*\])[^\]]{{0,60}}\]\s*+)?           # [smoke]
    (?:(?P<sign>[{TICKS}{CROSSES}⏭⚠])\ufe0f?\s*+)?
    (?: \[\s*(?P<boxed>(?i:{_WORDS}))\s*\]
      | (?P<bare>{_WORDS})(?=[\s:=!.(]|$)
      | (?P<tap>not\ ok(?=\ [\d-]|$))
    )?[\s:]*+(?:-\s+)?""",
    re.VERBOSE,
)
_MARKERS = {"PASS": Marker.PASS, "SKIP": Marker.SKIP, "VALU": Marker.VALUE, "FATA": Marker.FATAL}
_SIGN_OF_A_COUNT = re.compile(rf"[{CROSSES}]\ufe0f? ?,")


@dataclass(frozen=True)
class Line:
    text: str
    opener: Marker | None  # This is the marker that the opening words or sign spell.
    sign: str
    rest: str  # This is the text after the opener.
    counts: list[Count]
    words: str  # This is the text without its counts.

    def count(self, counted: Counted) -> int:
        return sum(each.number for each in self.counts if each.of is counted)

    def has_count(self, *counted: Counted) -> bool:
        return any(each.of in counted for each in self.counts)

    @property
    def is_only_counts(self) -> bool:
        return bool(self.counts) and not re.search(r"\w", self.words)

    @property
    def may_be_summary(self) -> bool:
        """The name of a check may hold any count, as in `PASS retry: 3 failed`, and is no summary."""
        if self.opener is Marker.VALUE:
            return False
        return (
            self.opener is None
            or bool(self.sign)
            or self.is_only_counts
            or self.rest.lstrip("=(")[:1].isdigit()
        )


def take_apart(text: str) -> Line:
    opening = _OPENING.match(text)
    assert opening
    counts, words = split_counts(text)
    words = _SIGN_OF_A_COUNT.sub(",", words) if counts else words
    return Line(text, _opener(opening), opening["sign"] or "", text[opening.end() :].strip(), counts, words)


def _opener(opening: re.Match[str]) -> Marker | None:
    sign, word = opening["sign"], opening["boxed"] or opening["bare"] or opening["tap"]
    if sign and sign in CROSSES:
        return Marker.FATAL if word == "FATAL" else Marker.FAIL
    if word:
        return _MARKERS.get(word[:4].upper(), Marker.FAIL)
    return Marker.PASS if sign and sign in TICKS else None
