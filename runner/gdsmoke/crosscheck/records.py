"""These records say what happened when cases ran. They hold no verdict on an item."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import Enum, auto

from gdsmoke.calls.steps import CallCase
from gdsmoke.judging.transcript import Observed
from gdsmoke.judging.verdict import Verdict
from gdsmoke.manifest.model import Expectation
from gdsmoke.results import Outcome, Problem

_TIMEOUT_SHARE = 20
_FEWEST_SECONDS_PER_STEP = 3.0


class Pace(Enum):
    FULL_SPEED = auto()
    ANNOUNCED = auto()  # The driver announces each step in the log, so that an error can be pinned on it.


def seconds_per_generated_step(timeout: float) -> float:
    """A generated call is quick, so a hang in one is given only a share of the row's timeout."""
    return max(_FEWEST_SECONDS_PER_STEP, timeout / _TIMEOUT_SHARE)


@dataclass(frozen=True)
class Limits:
    """Each death or hang costs a process, so only so many are sat through."""

    deaths: int = 100
    hangs: int = 10
    seconds_per_step: float | None = None  # Without it, a step has the row's timeout.


@dataclass(frozen=True)
class Batch:
    """A batch is one driver process, with its answers in the order of the steps."""

    cases: list[CallCase]
    expect: Expectation
    observed: Observed
    booted: bool
    kinds: list[int]  # Each is an AnswerKind.
    values: list[bytes]
    scripts: list[tuple[int, str, list[str]]]  # From that step on, the owner had those scripts.

    @property
    def size(self) -> int:
        return sum(len(case.steps) for case in self.cases)

    @property
    def is_complete(self) -> bool:
        return len(self.values) == self.size


@dataclass(frozen=True)
class Finished:
    """Every step was answered."""


@dataclass(frozen=True)
class DiedAsExpected:
    """The last step ended the process for the reason that it declares."""


@dataclass(frozen=True)
class Skipped:
    reason: str


@dataclass(frozen=True)
class Fault:
    """This happened in place of an answer."""

    problem: Problem
    outcome: Outcome = Outcome.FAILED


@dataclass(frozen=True)
class SilentExit(Fault):
    """The process exited with no word. The engine waits for a frame to end, so an earlier step may be why."""


CaseEnd = Finished | DiedAsExpected | Skipped | Fault


@dataclass(frozen=True)
class CaseRun:
    case: CallCase
    values: list[bytes]  # There is one for each step that was answered, and `end` concerns the next.
    end: CaseEnd
    scripts: Mapping[str, list[str]] = field(default_factory=dict)  # These are the scripts of each owner.


@dataclass(frozen=True)
class Session:
    """A session is all the processes that it took to run some cases on one target."""

    runs: list[CaseRun]  # Every case has one, up to where the session gave up.
    trouble: Verdict | None = None  # This was no step's fault, as a failure to boot is not.
    notes: list[str] = field(default_factory=list)
    skips: dict[str, str] = field(default_factory=dict)  # The steps printed these SKIP lines.
    observed: Observed | None = None  # It is the first process that went wrong, or else the last.
