"""Runs cases on a target, in as many processes as it takes, and pins each fault on its call.

Calls first run at full speed. If the log or the ending shows trouble that could be any call's, the
batch runs again with every call watched.
"""

from dataclasses import dataclass, field, replace

from gdsmoke.calls import wire
from gdsmoke.calls.files import CallCase
from gdsmoke.calls.protocol import AnswerKind
from gdsmoke.calls.values import show
from gdsmoke.crosscheck.batch import Answer, Batch, run_batch
from gdsmoke.judging.transcript import Event, Kind, Observed, Transcript
from gdsmoke.judging.verdict import Verdict, judge, leak_notes, red_outcome
from gdsmoke.process.ending import Stop
from gdsmoke.results import Outcome, Problem
from gdsmoke.running.sandbox import Launcher

_TROUBLE = (Kind.FAIL, Kind.SCRIPT_ERROR, Kind.ERROR, Kind.CRASH, Kind.FATAL, Kind.REASON)
_REFUSALS = {AnswerKind.BAD_CALL: "bad_call: {}", AnswerKind.RAISED: "{}", AnswerKind.DIED: "it died: {}"}
_STILL_ANSWERING = 1.0


@dataclass(frozen=True)
class Limits:
    """Each death or hang costs a process, so only so many are sat through."""

    deaths: int = 100
    hangs: int = 10
    patience: float | None = None  # Seconds for one call. None leaves it the row's timeout.


@dataclass(frozen=True)
class Fault:
    """What happened in place of an answer."""

    problem: Problem
    outcome: Outcome = Outcome.FAILED


@dataclass
class CaseRun:
    case: CallCase
    values: list[bytes] = field(default_factory=list)  # Encoded, one for each call that returned.
    fault: Fault | None = None  # Of the call after those.
    skip: str | None = None
    died_as_expected: bool = False


@dataclass
class Session:
    runs: list[CaseRun] = field(default_factory=list)  # Of the first cases: all, unless it gave up.
    trouble: Verdict | None = None  # What was no call's fault, such as a failure to boot.
    notes: list[str] = field(default_factory=list)
    skips: dict[str, str] = field(default_factory=dict)  # SKIP lines that the calls printed.
    scripts: dict[str, str] = field(default_factory=dict)
    observed: Observed | None = None  # The first process that went wrong, or else the last.


def drive(
    launcher: Launcher, target: str, cases: list[CallCase], limits: Limits, *, watched: bool = False
) -> Session:
    session = Session()
    deaths = hangs = 0
    while (
        len(session.runs) < len(cases)
        and not session.trouble
        and deaths < limits.deaths
        and hangs < limits.hangs
    ):
        part = _up_to_first_fatal(cases[len(session.runs) :])
        batch = hasty = run_batch(launcher, target, part, watched=watched, patience=limits.patience)
        unclear = not watched and _is_unclear(batch)
        if unclear:
            watched = True
            batch = run_batch(launcher, target, part, watched=True, patience=limits.patience)
        if not any(run.fault for run in session.runs):
            session.observed = batch.observed
        runs, session.trouble = _read(batch, part)
        if unclear and not session.trouble and not any(run.fault for run in runs):
            session.observed, session.trouble = hasty.observed, _not_recurring(hasty)
        session.runs += runs
        session.skips |= batch.observed.transcript.skipped
        session.scripts |= batch.scripts
        if len(batch.answers) == batch.size:  # A driver that is cut short leaks by itself.
            session.notes += leak_notes(batch.observed.transcript)
        elif not (runs and runs[-1].died_as_expected):
            hangs += batch.observed.ending.stop is not None
            deaths += batch.observed.ending.stop is None
    return session


def _up_to_first_fatal(cases: list[CallCase]) -> list[CallCase]:
    ends = (index + 1 for index, case in enumerate(cases) if case.calls[-1].fatal is not None)
    return cases[: next(ends, len(cases))]


def _is_unclear(batch: Batch) -> bool:
    transcript, ending = batch.observed.transcript, batch.observed.ending
    if not batch.booted:
        return False
    dying_call = batch.size - 1 if batch.expect.fatal else -1
    if any(
        event.kind in _TROUBLE and event.call not in (dying_call, batch.size) for event in transcript.events
    ):
        return True
    reached_a_watched_point = transcript.last_call is not None
    return not reached_a_watched_point and (ending.code is not None or len(batch.answers) == batch.size)


def _read(batch: Batch, cases: list[CallCase]) -> tuple[list[CaseRun], Verdict | None]:
    transcript, ending = batch.observed.transcript, batch.observed.ending
    logged: dict[int | None, Event] = {}
    for event in transcript.events:
        if event.kind in _TROUBLE:
            logged.setdefault(event.call, event)
    only_slow = ending.stop is Stop.DEADLINE and batch.idle_seconds < min(
        _STILL_ANSWERING, ending.seconds / 4
    )
    if not batch.booted or None in logged or only_slow:
        return [], _whole_verdict(batch, transcript)

    runs, first = [], 0
    for case in cases:
        if first > len(batch.answers):
            break
        runs.append(_read_case(case, first, batch, logged))
        first += len(case.calls)
    if len(batch.answers) < batch.size:
        return runs, None
    at_exit = _whole_verdict(batch, _only(transcript, batch.size))
    return runs, at_exit if at_exit.outcome.red else None


def _read_case(case: CallCase, first: int, batch: Batch, logged: dict[int | None, Event]) -> CaseRun:
    answers = batch.answers[first : first + len(case.calls)]
    run = CaseRun(case)
    for number, answer in enumerate(answers, first):
        if answer[0] or number in logged:
            return _refused(run, answer, logged.get(number))
        run.values.append(answer[1])
    if len(answers) < len(case.calls):
        return _unanswered(run, first + len(answers), batch)
    if case.calls[-1].fatal is not None:
        returned = show(wire.decode(run.values.pop()))
        run.fault = Fault(
            Problem(f"expected a death for {show(case.calls[-1].fatal)}, but it returned {returned}")
        )
    return run


def _refused(run: CaseRun, answer: Answer, event: Event | None) -> CaseRun:
    kind, message = AnswerKind(answer[0]), wire.decode(answer[1])
    if event:
        lived = ", and yet the process lived on" if event.kind in (Kind.REASON, Kind.FATAL) else ""
        run.fault = Fault(Problem(event.text + lived, event.place))
    elif kind is AnswerKind.NO_OBJECT:
        run.skip = f'the adapter offers no object "{message}"'
    else:
        run.fault = Fault(Problem(_REFUSALS[kind].format(message)))
    return run


def _unanswered(run: CaseRun, number: int, batch: Batch) -> CaseRun:
    ending, during = batch.observed.ending, _only(batch.observed.transcript, number)
    if run.case.calls[len(run.values)].fatal is not None:
        verdict = judge(replace(batch.expect, exit=1, strict_leaks=False), ending, during)
        run.died_as_expected = verdict.outcome.green
        run.fault = None if run.died_as_expected else Fault(verdict.problems[0], verdict.outcome)
        return run
    event = next((event for event in during.events if event.kind in _TROUBLE), None)
    problem = (
        Problem(f"{event.text}; the process {ending}", event.place)
        if event
        else Problem(f"the process {ending}")
    )
    run.fault = Fault(problem, red_outcome(batch.expect, ending, during))
    return run


def _only(transcript: Transcript, call: int) -> Transcript:
    part = Transcript()
    part.events.update({event: count for event, count in transcript.events.items() if event.call == call})
    return part


def _whole_verdict(batch: Batch, transcript: Transcript) -> Verdict:
    observed = batch.observed
    calm = replace(batch.expect, fatal=None, needs_evidence=False)
    verdict = judge(calm, observed.ending, replace(transcript, skipped={}))
    reasons = [Problem(event.text, event.place) for event in transcript.events if event.kind is Kind.REASON]
    unfinished = []
    if observed.transcript.last_call != batch.size:
        hint = (
            ""
            if batch.booted
            else "a Godot target needs a working adapter, and a command needs gdsmoke.script"
        )
        unfinished = [Problem(f"it answered {len(batch.answers)} of {batch.size} calls", hint=hint)]
    problems = [*reasons, *verdict.problems, *unfinished]
    return (
        Verdict(Outcome.FAILED, problems)
        if problems and verdict.outcome.green
        else replace(verdict, problems=problems)
    )


def _not_recurring(hasty: Batch) -> Verdict:
    verdict = _whole_verdict(hasty, hasty.observed.transcript)
    problem = Problem("nondeterministic: this did not happen again when the same calls ran one by one")
    return Verdict(verdict.outcome if verdict.outcome.red else Outcome.FAILED, [*verdict.problems, problem])
