"""These pure functions hold the answers of cases against what their steps expect."""

import re
from collections.abc import Hashable, Iterable
from dataclasses import dataclass, field, replace
from typing import Any

from gdsmoke.calls import wire
from gdsmoke.calls.matching import Matcher
from gdsmoke.calls.protocol import decode_answer
from gdsmoke.calls.recordings import expected_json
from gdsmoke.calls.steps import WITH_RESULT, Action, CallCase, Step
from gdsmoke.calls.values import (
    ABSENT,
    Foreign,
    Form,
    Mismatch,
    first_mismatch,
    is_surely_same,
    map_leaves,
    show,
    show_briefly,
)
from gdsmoke.crosscheck.records import CaseRun, DiedAsExpected, Fault, Skipped
from gdsmoke.results import Problem


@dataclass(frozen=True)
class WrongAnswer:
    """A step's result, or the list of what it emitted, is not what it expects."""

    expected: Any
    actual: Any
    mismatch: Mismatch
    in_emits: bool = False

    @property
    def problem(self) -> Problem:
        if self.in_emits:
            return Problem(
                f"expected it to emit {show_briefly(self.expected)}, got {show_briefly(self.actual)}"
            )
        at = f"at {self.mismatch.path}, " if self.mismatch.path else ""
        expected, actual = show_briefly(self.mismatch.expected), show_briefly(self.mismatch.actual)
        return Problem(f"{at}expected {expected}, got {actual}")


@dataclass(frozen=True)
class FailedCase:
    """A case that is cut after its first step that went wrong."""

    case: CallCase  # It ends in that step.
    cause: WrongAnswer | Fault
    scripts: list[str] = field(default_factory=list)  # The step's owner has these.

    @property
    def step(self) -> Step:
        return self.case.steps[-1]

    @property
    def actual(self) -> str:
        return self.cause.problem.text if isinstance(self.cause, Fault) else show(self.cause.actual, indent=2)

    @property
    def likeness(self) -> Hashable:
        """This is equal for findings of the same difference. It leaves out what shrinking may change."""
        cause = self.cause
        if isinstance(cause, Fault):
            detail: Hashable = cause.outcome, cause.problem.place or re.sub(r"[\d.]+", "", cause.problem.text)
        else:
            detail = cause.in_emits, _signals_apart(cause), _shape(cause.mismatch)
        return self.step.action, self.step.member, detail


@dataclass(frozen=True)
class Comparison:
    """This is what came of holding some runs against their steps."""

    findings: dict[int, FailedCase]  # They are keyed by the index of the run.
    compared_calls: int
    passed: list[str]
    skips: dict[str, str]
    inexact_calls: int = 0  # These agreed only within the tolerance.
    inexact_example: str = ""


def compare(runs: Iterable[CaseRun], tolerance: float) -> Comparison:
    comparer = _Comparer(tolerance)
    findings, passed, skips = {}, {}, dict[str, str]()
    for index, run in enumerate(runs):
        if finding := comparer.find(run):
            findings[index] = finding
        elif isinstance(run.end, Skipped):
            skips.setdefault(run.case.name, run.end.reason)
        else:
            passed[run.case.name] = True
    return Comparison(
        findings,
        comparer.compared_calls,
        list(passed),
        skips,
        comparer.inexact_calls,
        comparer.inexact_example,
    )


def as_observed(run: CaseRun) -> CallCase:
    """Gives the steps that were answered, each expecting what it got."""
    steps, first_heard = [], run.case.first_heard
    for index, (step, value) in enumerate(zip(run.case.steps, run.values, strict=False)):
        result, emitted = decode_answer(value)
        steps.append(
            step.expecting(
                result if step.action in WITH_RESULT else ABSENT, emitted if index >= first_heard else ABSENT
            )
        )
    return run.case.with_steps(steps + run.case.steps[-1:] if isinstance(run.end, DiedAsExpected) else steps)


class _Comparer:
    """Remembers what agreed, since generated steps and their answers repeat."""

    def __init__(self, tolerance: float) -> None:
        self.compared_calls = 0
        self.inexact_calls = 0
        self.inexact_example = ""
        self._tolerance = tolerance
        self._agreed: dict[Step, bytes] = {}
        self._matcher = Matcher()

    def find(self, run: CaseRun) -> FailedCase | None:
        agreed = self._agreed
        for index, (step, value) in enumerate(zip(run.case.steps, run.values, strict=False)):
            if agreed.get(step) == value:
                self.compared_calls += 1
            elif cause := self._compare(run, index):
                return _finding(run, index, cause)
        self.compared_calls += isinstance(run.end, DiedAsExpected)
        return _finding(run, len(run.values), run.end) if isinstance(run.end, Fault) else None

    def _compare(self, run: CaseRun, index: int) -> WrongAnswer | None:
        step, value = run.case.steps[index], run.values[index]
        text = expected_json(step) if step.emits is ABSENT else None
        if text is None and step.returns is ABSENT and step.emits is ABSENT:
            return None
        self.compared_calls += 1
        if text and self._matcher.surely_encodes(value, text):
            self._agreed[step] = value
            return None
        result, emitted = decode_answer(value)
        if _wrong_answer(step, result, emitted, 0.0) is None:
            self._agreed[step] = value
            return None
        aliases = _aliases(run, index)
        step = step.expecting(*_without_aliases([step.returns, step.emits], aliases))
        result, emitted = _without_aliases([result, emitted], aliases)
        wrong = _wrong_answer(step, result, emitted, self._tolerance)
        if not wrong and (inexact := _wrong_answer(step, result, emitted, 0.0)):
            self.inexact_calls += 1
            self.inexact_example = self.inexact_example or f"{step}: {inexact.problem}"
        return wrong


def _wrong_answer(step: Step, result: Any, emitted: list[Any], tolerance: float) -> WrongAnswer | None:
    expected = step.returns  # A recorded result is parsed each time that it is read.
    is_settled = expected is ABSENT or is_surely_same(expected, result)
    if not is_settled and (found := first_mismatch(expected, result, tolerance)):
        return WrongAnswer(expected, result, found)
    if step.emits is not ABSENT and (found := first_mismatch(step.emits, emitted, tolerance)):
        return WrongAnswer(step.emits, emitted, found, in_emits=True)
    return None


def _aliases(run: CaseRun, index: int) -> dict[str, Form]:
    """A driver shows an object by its first name, but a file may use any that earlier lines gave it.

    A line that expects the name that it gives itself says that the object is new, so that name is no alias.
    """
    aliases: dict[str, Form] = {}
    for step, value in zip(run.case.steps[:index], run.values, strict=False):
        if isinstance(step.names, str):
            shown = Form("load", step.subject) if step.action is Action.LOAD else decode_answer(value)[0]
            if isinstance(shown, Form) and shown.tag in ("ref", "load"):
                aliases[step.names] = _without_aliases(shown, aliases)
    return aliases


def _without_aliases(value: Any, aliases: dict[str, Form]) -> Any:
    return map_leaves(value, lambda leaf: aliases.get(leaf.data, leaf) if isinstance(leaf, Form) else leaf)


def _finding(run: CaseRun, index: int, cause: WrongAnswer | Fault) -> FailedCase:
    steps = run.case.steps[: index + 1]
    return FailedCase(run.case.with_steps(steps), cause, run.scripts.get(steps[-1].owner, []))


def _signals_apart(cause: WrongAnswer) -> frozenset[str]:
    """Names the signals that only one side emitted."""
    if not cause.in_emits:
        return frozenset()
    expected, actual = (
        {each[0].rpartition(".")[2] for each in side} for side in (cause.expected, cause.actual)
    )
    return frozenset(expected ^ actual)


def _shape(mismatch: Mismatch) -> Hashable:
    """Keeps the field, the types of both values, and which number is the greater."""
    expected, actual = mismatch.expected, mismatch.actual
    are_numbers = isinstance(expected, int | float) and isinstance(actual, int | float)
    kinds = [each.tag if isinstance(each, Form) else type(each).__name__ for each in (expected, actual)]
    return re.sub(r"\[.*?\]+", "[]", mismatch.path), tuple(kinds), are_numbers and expected < actual


def cut_at_incomparable(run: CaseRun) -> CaseRun:
    """Makes a fault of the first result that cannot be compared, such as an object in format 1."""
    for index, value in enumerate(run.values):
        if isinstance(result := wire.decode(value), Foreign):
            hint = 'objects, callables and signals need {"format": 2} as the first line of the file'
            problem = Problem(f"its result cannot be compared: it has {result.description}", hint=hint)
            return replace(run, values=run.values[:index], end=Fault(problem))
    return run
