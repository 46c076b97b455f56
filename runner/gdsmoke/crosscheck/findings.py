"""Holds a case's answers against what its calls expect."""

from dataclasses import dataclass, replace

from gdsmoke.calls import wire
from gdsmoke.calls.files import Call, CallCase
from gdsmoke.calls.values import ABSENT, Foreign, first_mismatch, is_surely_same, show, show_briefly
from gdsmoke.crosscheck.session import CaseRun, Fault
from gdsmoke.results import Outcome, Problem


@dataclass(frozen=True)
class Finding:
    """The first call of a case that went wrong."""

    case: CallCase  # Up to that call.
    fault: Fault
    path: str = ""
    value: bytes | None = None  # What it returned, if it did.

    @property
    def call(self) -> Call:
        return self.case.calls[-1]

    @property
    def kind(self) -> tuple[bool, Outcome]:
        """Shrinking must not drift from one kind of fault to another."""
        return self.value is None, self.fault.outcome

    @property
    def actual(self) -> str:
        return self.fault.problem.text if self.value is None else show(wire.decode(self.value), indent=2)

    def to_problem(self, method_place: str) -> Problem:
        """It points at the error if there is one, else at the method, else at the call file's line."""
        problem = self.fault.problem
        place = problem.place or method_place or self.call.place
        written = f" (from {self.call.place})" if self.call.place not in ("", place) else ""
        text = f"{self.case.name}, call {len(self.case.calls)}, {self.call}: {problem.text}{written}"
        return replace(problem, text=text, place=place)


class Comparer:
    """Remembers what agreed, since generated calls and their answers repeat."""

    def __init__(self) -> None:
        self.compared_calls = 0
        self._agreed: dict[Call, bytes] = {}

    def find(self, run: CaseRun) -> Finding | None:
        for index, (call, value) in enumerate(zip(run.case.calls, run.values, strict=False)):
            if call.returns is ABSENT:
                continue
            self.compared_calls += 1
            if self._agreed.get(call) == value:
                continue
            actual = wire.decode(value)
            if not is_surely_same(call.returns, actual) and (found := first_mismatch(call.returns, actual)):
                at = f"at {found.path}, " if found.path else ""
                text = f"{at}expected {show_briefly(found.expected)}, got {show_briefly(found.actual)}"
                return Finding(_up_to(run.case, index), Fault(Problem(text)), found.path, value)
            self._agreed[call] = value
        self.compared_calls += run.died_as_expected
        return Finding(_up_to(run.case, len(run.values)), run.fault) if run.fault else None


def as_observed(run: CaseRun) -> CallCase:
    """The calls that were answered, each expecting what it got."""
    calls = [
        Call(call.name, call.args, wire.decode(value), place=call.place)
        for call, value in zip(run.case.calls, run.values, strict=False)
    ]
    return run.case.with_calls(calls + run.case.calls[-1:] if run.died_as_expected else calls)


def is_plain(case: CallCase) -> bool:
    return not any(isinstance(call.returns, Foreign) and call.returns is not ABSENT for call in case.calls)


def _up_to(case: CallCase, index: int) -> CallCase:
    return case.with_calls(case.calls[: index + 1])
