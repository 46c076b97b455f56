"""All that matters in a process's output, in bounded memory."""

from collections import Counter
from dataclasses import dataclass, field
from enum import Enum, auto
from typing import NamedTuple

from gdsmoke.process.ending import Ending
from gdsmoke.results import Problem, SuiteTest, Tolerance, Tolerated

MOST_IDS = 10_000
MOST_VALUE_LINES = 100_000
_MOST_EVENTS_OF_A_KIND = 50
_LONGEST_TEXT = 2000
_PARSE_ERRORS = ("SCRIPT ERROR: Parse Error:", "SCRIPT ERROR: Compile Error:", "SyntaxError:")


class Kind(Enum):
    FAIL = auto()
    SCRIPT_ERROR = auto()  # A Python traceback counts as one.
    ERROR = auto()
    CRASH = auto()
    LEAK = auto()
    FATAL = auto()  # This is a FATAL line that `fatal` does not match.
    REASON = auto()  # This is a FATAL line or a push_error that `fatal` matches.
    MENTION = auto()  # This is a plain line that `fatal` matches.
    TOLERATED_FAULT = auto()  # This script error is tolerated, but it still explains no death.


class Event(NamedTuple):
    kind: Kind
    text: str
    place: str = ""
    call: int | None = None  # A driver announced this call last.
    pattern: str = ""  # This pattern of `failure` made the line count.
    is_guess: bool = False
    can_be_recorded: bool = False  # `gdsmoke baseline` would take it.

    @property
    def is_parse_error(self) -> bool:
        return self.kind is Kind.SCRIPT_ERROR and self.text.startswith(_PARSE_ERRORS)


@dataclass
class Transcript:
    events: Counter[Event] = field(default_factory=Counter)  # They keep the order in which they came.
    pass_lines: int = 0
    distinct_passes: set[int] = field(default_factory=set)
    passed: dict[str, None] = field(default_factory=dict)
    skipped: dict[str, str] = field(default_factory=dict)
    values: dict[str, list[str]] = field(default_factory=dict)
    value_lines: list[tuple[str, str]] = field(default_factory=list)  # Only `agree` needs them all.
    successes: set[str] = field(default_factory=set)
    tolerated: dict[Tolerance, Tolerated] = field(default_factory=dict)
    # These are tolerated only because a baseline is being recorded.
    newly_known: dict[Tolerance, Event] = field(default_factory=dict)
    slow_patterns: list[str] = field(default_factory=list)
    frames: int | None = None
    last_call: int | None = None
    last_line: str = ""
    log: str = ""
    _kept: Counter[tuple[Kind, int | None, bool]] = field(default_factory=Counter)

    def add(self, event: Event) -> bool:
        """Folds repeats, and says whether the event is news."""
        event = event._replace(text=event.text[:_LONGEST_TEXT], place=event.place[:_LONGEST_TEXT])
        news = event not in self.events
        quota = (event.kind, event.call, event.is_parse_error)  # No flood of other errors may bury one.
        if news and self._kept[quota] >= _MOST_EVENTS_OF_A_KIND:
            event, news = Event(event.kind, "and others of this kind", call=event.call), False
        self._kept[quota] += news
        self.events[event] += 1
        return news

    def tolerate(self, tolerances: list[Tolerance], *, aborts: bool = False) -> None:
        for position, tolerance in enumerate(tolerances):
            earlier = self.tolerated[tolerance].count if tolerance in self.tolerated else 0
            self.tolerated[tolerance] = Tolerated(tolerance, earlier + (position == 0), aborts)

    def has(self, *kinds: Kind) -> bool:
        return any(event.kind in kinds for event in self.events)


@dataclass(frozen=True)
class SuiteReport:
    """What the JUnit files of one process say."""

    tests: list[SuiteTest] = field(default_factory=list)
    failures: list[Problem] = field(default_factory=list)  # These belong to a suite, not to one test.
    empty_suites: list[str] = field(default_factory=list)
    faults: list[Problem] = field(default_factory=list)  # A file is missing or damaged.

    def __add__(self, other: "SuiteReport") -> "SuiteReport":
        return SuiteReport(
            self.tests + other.tests,
            self.failures + other.failures,
            self.empty_suites + other.empty_suites,
            self.faults + other.faults,
        )


@dataclass(frozen=True)
class Observed:
    """This is the plain record of one process."""

    command: str
    ending: Ending
    transcript: Transcript
    quiet: float = 0.0  # It printed nothing new for so many seconds before its end.
    suite: SuiteReport | None = None  # Only a row with `junit` has one.
