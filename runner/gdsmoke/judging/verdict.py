"""The verdict on one process: a pure function of what was declared and what happened."""

import json
from collections.abc import Collection, Iterator
from dataclasses import dataclass, field, replace
from typing import Any

from gdsmoke.calls.values import first_mismatch, show, show_briefly
from gdsmoke.judging import hints
from gdsmoke.judging.ranking import as_consequences, ranked, role_of
from gdsmoke.judging.transcript import Kind, Transcript
from gdsmoke.manifest.model import NONZERO, Expectation
from gdsmoke.phrases import some_of
from gdsmoke.process.ending import Ending, Stop
from gdsmoke.results import Outcome, Problem, Role, Tolerated

_MOST_IDS_NAMED = 20


@dataclass(frozen=True)
class Verdict:
    outcome: Outcome
    problems: list[Problem] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)


def judge(expect: Expectation, ending: Ending, transcript: Transcript) -> Verdict:
    """Problems come most telling first: parse errors, what else was logged, then what follows from it."""
    problems = [*logged_problems(expect, transcript), *_unrecorded_problems(expect, ending, transcript)]
    if ending.code and not _ended_as_declared(expect, ending):  # The exit code bears the guesses out.
        problems = [replace(each, hint="") if each.hint == hints.ONLY_A_GUESS else each for each in problems]
    problems += as_consequences(_ending_problems(expect, ending, transcript), ending, transcript)
    cut_short = ending.stop or ending.start_error or _crashed(expect, ending, transcript)
    if not cut_short and not problems and _only_skipped(expect, transcript):
        return Verdict(Outcome.NOT_RUN, notes=["it did nothing but skip what may_skip allows"])
    if not cut_short:
        unmet = [
            *_frame_problems(expect, transcript),
            *check_problems(expect, transcript.passed, len(transcript.distinct_passes), transcript.skipped),
            *_value_problems(expect, transcript),
            *_success_problems(expect, transcript),
        ]
        problems += as_consequences(unmet, ending, transcript)
    if not problems and not _has_evidence(expect, transcript):
        hint = hints.for_no_evidence(transcript.last_line)
        problems.append(Problem("no evidence that anything was checked", hint=hint, role="unexplained"))
    if len(problems) == sum(
        event.can_be_recorded and not event.is_parse_error for event in transcript.events
    ):
        problems = [replace(each, hint=hints.BASELINE) for each in problems]
    notes = [] if expect.strict_leaks else leak_notes(transcript)
    if expect.tolerance and not problems:
        inexact = _value_problems(replace(expect, tolerance=0.0), transcript)
        notes += [f"the tolerance of {expect.tolerance:g} was needed: {each}" for each in inexact]
    return Verdict(
        red_outcome(expect, ending, transcript) if problems else Outcome.PASSED, ranked(problems), notes
    )


def tolerated_in(expect: Expectation, ending: Ending, transcript: Transcript) -> list[Tolerated]:
    refused = transcript.newly_known if _may_have_died_of_an_error(expect, ending, transcript) else {}
    return [each for each in transcript.tolerated.values() if each.by not in refused]


def red_outcome(expect: Expectation, ending: Ending, transcript: Transcript) -> Outcome:
    if _crashed(expect, ending, transcript):
        return Outcome.CRASHED
    hung = ending.stop in (Stop.DEADLINE, Stop.STALLED)
    return Outcome.TIMED_OUT if hung and not transcript.has(Kind.SCRIPT_ERROR) else Outcome.FAILED


def logged_problems(expect: Expectation, transcript: Transcript) -> list[Problem]:
    red = {Kind.FAIL, Kind.SCRIPT_ERROR, Kind.ERROR, Kind.FATAL}
    if not _expects_signal(expect):
        red.add(Kind.CRASH)
    if expect.strict_leaks:
        red.add(Kind.LEAK)
    problems = []
    for event, count in transcript.events.items():
        other_death = event.kind is Kind.FATAL and expect.fatal
        text = f"expected a death for {show(expect.fatal)}, but it logged {event.text}"
        if event.kind in red:
            role = role_of(event, transcript)
            hint = hints.for_event(event, role)
            problems.append(Problem(text if other_death else event.text, event.place, count, hint, role=role))
    hint = "a repeat inside a repeat, or a leading .*, can take for ever; simplify the pattern"
    slow = [
        f"the pattern {show(each)} took too long, so the output was not judged"
        for each in transcript.slow_patterns
    ]
    return [*(Problem(text, hint=hint) for text in slow), *problems]


def leak_notes(transcript: Transcript) -> list[str]:
    leaks = [event.text for event in transcript.events if event.kind is Kind.LEAK]
    return [f"leak at exit, which strict_leaks would make red: {text}" for text in leaks[:1]]


def check_problems(
    expect: Expectation, passed: Collection[str], pass_count: int, skipped: dict[str, str]
) -> Iterator[Problem]:
    if undeclared := [each for each in skipped if each not in (*expect.skips, *expect.may_skip)]:
        reasons = (f"{each} ({skipped[each]})" if skipped[each] else each for each in undeclared)
        hint = hints.for_new_skips(expect, undeclared, pass_count or len(passed))
        yield Problem(f"undeclared SKIP: {some_of(list(reasons), _MOST_IDS_NAMED)}", hint=hint)
    if gone := [each for each in expect.skips if each not in skipped]:
        hint = hints.for_lost_skips(expect, gone, passed)
        role: Role = "error" if hint else "unexplained"
        yield Problem(
            f"declared in skips, but did not skip: {some_of(gone, _MOST_IDS_NAMED)}", hint=hint, role=role
        )
    if both := [each for each in skipped if each in passed]:
        yield Problem(f"both passed and skipped: {some_of(both, _MOST_IDS_NAMED)}")
    excused = [each for each in expect.may_skip if each in skipped]
    if isinstance(expect.checks, int) and pass_count + len(excused) < expect.checks:
        text = f"expected at least {expect.checks} different checks to pass, but {pass_count} did"
        yield Problem(text, role="unexplained")
    if isinstance(expect.checks, tuple):
        declared = {*expect.checks, *expect.may_skip}
        if missing := [each for each in expect.checks if each not in passed and each not in excused]:
            yield Problem(
                f"declared in checks, but did not pass: {some_of(missing, _MOST_IDS_NAMED)}",
                role="unexplained",
            )
        if extra := [each for each in passed if each not in declared]:
            yield Problem(f"passed, but not declared in checks: {some_of(extra, _MOST_IDS_NAMED)}")


def _only_skipped(expect: Expectation, transcript: Transcript) -> bool:
    """Says whether the process skipped what it may, and did nothing else that could be judged."""
    skipped = set(transcript.skipped)
    required = {*expect.skips, *(expect.checks if isinstance(expect.checks, tuple) else ())}
    did_more = (
        transcript.pass_lines or transcript.successes or transcript.values or expect.fatal or expect.frames
    )
    return bool(skipped) and required <= skipped <= set(expect.may_skip) and not did_more


def _may_have_died_of_an_error(expect: Expectation, ending: Ending, transcript: Transcript) -> bool:
    """A FAIL line explains a wrong exit code, but not a crash or a hang."""
    explained = ending.code is not None and transcript.has(Kind.FAIL) and not transcript.has(Kind.CRASH)
    return not (_ended_as_declared(expect, ending) or explained)


def _unrecorded_problems(expect: Expectation, ending: Ending, transcript: Transcript) -> list[Problem]:
    """An error that may be why a process ended badly is a failure, and does not enter the baseline."""
    events = transcript.newly_known.values() if _may_have_died_of_an_error(expect, ending, transcript) else ()
    return [Problem(event.text, event.place) for event in events]


def _ending_problems(expect: Expectation, ending: Ending, transcript: Transcript) -> Iterator[Problem]:
    if not _ended_as_declared(expect, ending):
        wanted = expect.exit if _expects_signal(expect) else f"exit {expect.exit}"
        reason = f" for {show(expect.fatal)}" if expect.fatal else ""
        hint = hints.for_ending(expect, ending, transcript)
        yield Problem(f"expected {wanted}{reason}, but it {ending}", hint=hint, role="unexplained")
    elif expect.fatal and not transcript.has(Kind.REASON, Kind.MENTION):
        yield Problem(f"it {ending}, but no line gave the reason {show(expect.fatal)}", role="unexplained")
    elif expect.exit != 0 and not expect.fatal and transcript.has(Kind.TOLERATED_FAULT):
        yield Problem(
            f"it {ending} after a script error, which is never an expected death", role="unexplained"
        )


def _ended_as_declared(expect: Expectation, ending: Ending) -> bool:
    if _expects_signal(expect):
        return ending.is_signal(expect.exit)
    return bool(ending.code) if expect.exit == NONZERO else ending.code == expect.exit


def _expects_signal(expect: Expectation) -> bool:
    return isinstance(expect.exit, str) and expect.exit != NONZERO


def _crashed(expect: Expectation, ending: Ending, transcript: Transcript) -> bool:
    """A wrapper script turns a signal into an exit code, so the crash report counts too."""
    return not ending.is_signal(expect.exit) and bool(ending.signal or transcript.has(Kind.CRASH))


def _frame_problems(expect: Expectation, transcript: Transcript) -> Iterator[Problem]:
    if expect.frames and expect.exit == 0 and (transcript.frames or 0) < expect.frames:
        text = f"expected {expect.frames} frames, but it ended after {transcript.frames or 0}"
        yield Problem(text, role="unexplained")


def _value_problems(expect: Expectation, transcript: Transcript) -> Iterator[Problem]:
    for name, wanted in expect.returns.items():
        if name not in transcript.values:
            hint = "a name with a dot needs quotes in TOML" if isinstance(wanted, dict) else ""
            text = f"no VALUE line reported {name}; expected {show_briefly(wanted)}"
            yield Problem(text, hint=hint, role="unexplained")
        for text in transcript.values.get(name, ()):
            if first_mismatch(wanted, value := parse_value(text), expect.tolerance):
                yield Problem(f"VALUE {name} was {show_briefly(value)}, expected {show_briefly(wanted)}")


def parse_value(text: str) -> Any:
    """Reads JSON, or else a string as `print` shows it."""
    try:
        return json.loads(text)
    except (ValueError, RecursionError):
        return text


def _success_problems(expect: Expectation, transcript: Transcript) -> Iterator[Problem]:
    for pattern in expect.success:
        if pattern not in transcript.successes:
            last_line = f"; the last on stdout was: {transcript.last_line}" if transcript.last_line else ""
            yield Problem(f"no line matched success = {show(pattern)}{last_line}", role="unexplained")


def _has_evidence(expect: Expectation, transcript: Transcript) -> bool:
    """This is asked only when all that was declared has held."""
    declared = expect.success or expect.skips or expect.returns or expect.fatal or expect.frames
    return bool(transcript.pass_lines or transcript.value_lines or declared or not expect.needs_evidence)
