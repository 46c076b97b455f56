"""These pure functions read a batch's log and ending, and pin each fault on its step."""

from collections import deque
from dataclasses import replace

from gdsmoke.calls import wire
from gdsmoke.calls.protocol import AnswerKind
from gdsmoke.calls.steps import CallCase
from gdsmoke.calls.values import show
from gdsmoke.crosscheck.records import (
    Batch,
    CaseEnd,
    CaseRun,
    DiedAsExpected,
    Fault,
    Finished,
    SilentExit,
    Skipped,
)
from gdsmoke.judging.transcript import Event, Kind, Transcript
from gdsmoke.judging.verdict import Verdict, judge, red_outcome
from gdsmoke.process.ending import Stop
from gdsmoke.results import Outcome, Problem

_TROUBLE = (Kind.FAIL, Kind.SCRIPT_ERROR, Kind.ERROR, Kind.CRASH, Kind.FATAL, Kind.REASON)
_REFUSALS = {AnswerKind.BAD_CALL: "bad_call: {}", AnswerKind.RAISED: "{}", AnswerKind.DIED: "it died: {}"}


def needs_announcing(batch: Batch) -> bool:
    """Says whether a batch that ran at full speed shows trouble that could be any step's."""
    transcript, ending, size = batch.observed.transcript, batch.observed.ending, batch.size
    if not batch.booted:
        return False
    announced = (size - 1, size) if batch.expect.fatal else (size,)
    if any(event.kind in _TROUBLE and event.call not in announced for event in transcript.events):
        return True
    # After a signal or a hang, the answers alone show which step it was.
    return transcript.last_call is None and (ending.code is not None or batch.is_complete)


def pin_faults(batch: Batch) -> tuple[list[CaseRun], Verdict | None]:
    """Gives a run for each case that began, and the trouble that was no step's."""
    transcript = batch.observed.transcript
    logged: dict[int | None, Event] = {}
    for event in transcript.events:
        if event.kind in _TROUBLE:
            logged.setdefault(event.call, event)
    if not batch.booted or None in logged or transcript.slow_patterns:
        return [], _judge_process(batch, transcript)

    runs, first = [], 0
    listed, scripts = deque(batch.scripts), dict[str, list[str]]()
    for case in batch.cases:
        if first > len(batch.values):
            break
        while listed and listed[0][0] < first + len(case.steps):
            _, owner, paths = listed.popleft()
            scripts = scripts | {owner: paths}
        count, end = _read_case(case, first, batch, logged)
        runs.append(CaseRun(case, batch.values[first : first + count], end, scripts))
        first += len(case.steps)
    if not batch.is_complete:
        return runs, None
    at_exit = _judge_process(batch, _during(transcript, batch.size))
    return runs, at_exit if at_exit.outcome.red else None


def as_not_recurring(batch: Batch) -> Verdict:
    """Judges a batch whose trouble went away when its steps were announced."""
    verdict = _judge_process(batch, batch.observed.transcript)
    problem = Problem("nondeterministic: this did not happen again when the same calls ran one by one")
    return Verdict(verdict.outcome if verdict.outcome.red else Outcome.FAILED, [*verdict.problems, problem])


def _read_case(
    case: CallCase, first: int, batch: Batch, logged: dict[int | None, Event]
) -> tuple[int, CaseEnd]:
    """Gives how many of its steps were answered, and how it ended."""
    kinds = batch.kinds[first : first + len(case.steps)]
    is_answered = len(kinds) == len(case.steps)
    if logged or any(kinds):
        for index, kind in enumerate(kinds):
            if event := logged.get(first + index):
                return index, _logged_fault(event, batch, lived_on=is_answered)
            if kind != AnswerKind.RETURNED:
                return index, _refusal(AnswerKind(kind), wire.decode(batch.values[first + index]))
    if not is_answered:
        return len(kinds), _unanswered(case, len(kinds), first + len(kinds), batch)
    if (fatal := case.steps[-1].fatal) is not None:
        returned = show(wire.decode(batch.values[first + len(kinds) - 1]))
        return len(kinds) - 1, Fault(
            Problem(f"expected a death for {show(fatal)}, but it returned {returned}")
        )
    return len(kinds), Finished()


def _logged_fault(event: Event, batch: Batch, *, lived_on: bool) -> Fault:
    sequel = ""
    if event.kind in (Kind.REASON, Kind.FATAL):
        sequel = ", and yet the process lived on" if lived_on else f"; the process {batch.observed.ending}"
    return Fault(Problem(event.text + sequel, event.place))


def _refusal(kind: AnswerKind, message: str) -> CaseEnd:
    if kind is AnswerKind.NO_OBJECT:
        return Skipped(f'the adapter offers no object "{message}"')
    return Fault(Problem(_REFUSALS[kind].format(message)))


def _unanswered(case: CallCase, index: int, number: int, batch: Batch) -> CaseEnd:
    ending, during = batch.observed.ending, _during(batch.observed.transcript, number)
    if case.steps[index].fatal is not None:
        verdict = judge(replace(batch.expect, exit=1, strict_leaks=False), ending, during)
        return DiedAsExpected() if verdict.outcome.green else Fault(verdict.problems[0], verdict.outcome)
    outcome = red_outcome(batch.expect, ending, during)
    if event := next((event for event in during.events if event.kind in _TROUBLE), None):
        return Fault(Problem(f"{event.text}; the process {ending}", event.place), outcome)
    hint = "if the call is only slow, raise the row's timeout" if ending.stop is Stop.STALLED else ""
    kind = Fault if ending.code is None else SilentExit
    return kind(Problem(f"the process {ending}", hint=hint), outcome)


def _during(transcript: Transcript, number: int) -> Transcript:
    part = Transcript()
    part.events.update({event: count for event, count in transcript.events.items() if event.call == number})
    return part


def _judge_process(batch: Batch, transcript: Transcript) -> Verdict:
    observed = batch.observed
    without_death = replace(batch.expect, fatal=None, needs_evidence=False)
    verdict = judge(without_death, observed.ending, replace(transcript, skipped={}))
    reasons = [Problem(event.text, event.place) for event in transcript.events if event.kind is Kind.REASON]
    problems = [*reasons, *verdict.problems]
    if observed.transcript.last_call != batch.size:
        hint = "a Godot target needs a working adapter, and a command needs gdsmoke.script"
        text = f"it answered {len(batch.values)} of {batch.size} calls"
        problems.append(Problem(text, hint="" if batch.booted else hint))
    outcome = Outcome.FAILED if problems and verdict.outcome.green else verdict.outcome
    return replace(verdict, outcome=outcome, problems=problems)
