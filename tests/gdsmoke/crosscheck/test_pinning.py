"""A driver's log, answers and ending go in, and each fault is pinned on its step. No process runs here."""

from collections import Counter
from dataclasses import replace

import pytest

from gdsmoke.calls import wire
from gdsmoke.calls.protocol import AnswerKind
from gdsmoke.calls.steps import Action, CallCase, Step
from gdsmoke.crosscheck.pinning import as_not_recurring, needs_announcing, pin_faults
from gdsmoke.crosscheck.records import Batch, DiedAsExpected, Fault, Finished, SilentExit, Skipped
from gdsmoke.judging.transcript import Event, Kind, Observed, Transcript
from gdsmoke.manifest.model import Expectation
from gdsmoke.process.ending import Ending, Stop
from tests.support.harness import why

OK, ONE = Ending(code=0), Ending(code=1)
ABORT, STALL = Ending(signal="SIGABRT"), Ending(stop=Stop.STALLED)
STEP = Step(Action.CALL, "a.f", [])
TROUBLE = [Kind.FAIL, Kind.SCRIPT_ERROR, Kind.ERROR, Kind.CRASH, Kind.FATAL, Kind.REASON]


def batch(answered=4, ending=OK, logged=(), last_call=4, fatal=None, kinds=None, booted=True, **transcript):
    """It has two cases of two steps each. What is logged is a kind and the number of a step."""
    cases = [CallCase("a", [STEP, STEP]), CallCase("b", [STEP, replace(STEP, fatal=fatal)])]
    events = Counter(Event(kind, "oops", call=call) for kind, call in logged)
    observed = Observed("driver", ending, Transcript(events, last_call=last_call, **transcript))
    values = [wire.encode("it")] * answered
    return Batch(cases, Expectation(fatal=fatal), observed, booted, kinds or [0] * answered, values, [])


def dying(ending, *kinds):
    return batch(3, ending, [(kind, 3) for kind in kinds], 3, "bad")


def test_sound_batch_is_finished():
    runs, trouble = pin_faults(batch(logged=[(Kind.LEAK, 4)], skipped={"a": ""}))
    assert ([(len(each.values), each.end) for each in runs], trouble) == ([(2, Finished())] * 2, None)


@pytest.mark.parametrize("kind", TROUBLE)
def test_logged_trouble_is_pinned_on_its_step_alone(kind):
    (first, second), trouble = pin_faults(batch(logged=[(kind, 1)]))
    assert (len(first.values), second.end, trouble) == (1, Finished(), None)
    lived_on = ", and yet the process lived on" if kind in (Kind.FATAL, Kind.REASON) else ""
    assert first.end.problem.text == "oops" + lived_on


FAULTS = {
    "bad_call": (batch(kinds=[0, 0, 0, AnswerKind.BAD_CALL]), "failed", "bad_call: it"),
    "raised": (batch(kinds=[0, 0, 0, AnswerKind.RAISED]), "failed", "it"),
    "crash": (batch(3, ABORT, last_call=None), "crashed", "died of SIGABRT"),
    "hang": (batch(3, STALL, last_call=None), "timed out", "raise the row's timeout"),
    "exit": (batch(3, OK, last_call=3), "failed", "the process exited 0"),
    "error_and_exit": (batch(3, ONE, [(Kind.ERROR, 3)], 3), "failed", "oops; the process exited 1"),
    "no_death": (batch(fatal="bad"), "failed", 'expected a death for "bad", but it returned "it"'),
    "death_without_its_reason": (dying(ONE), "failed", "no line gave the reason"),
    "death_with_another_code": (dying(OK, Kind.REASON), "failed", "expected exit 1"),
    "crash_in_place_of_a_death": (dying(ABORT, Kind.REASON), "crashed", "died of SIGABRT"),
    "reason_in_an_earlier_case": (batch(3, ONE, [(Kind.REASON, 0)], 3, "bad"), "failed", "no line gave"),
}


@pytest.mark.parametrize(("process", "outcome", "told"), FAULTS.values(), ids=FAULTS)
def test_fault_of_the_last_step(process, outcome, told):
    (_, last), trouble = pin_faults(process)
    assert (len(last.values), last.end.outcome, trouble) == (1, outcome, None)
    assert told in f"{last.end.problem} {last.end.problem.hint}"


@pytest.mark.parametrize(
    ("process", "ends"),
    [
        (dying(ONE, Kind.REASON), [Finished, DiedAsExpected]),
        (
            replace(dying(ONE, Kind.REASON, Kind.LEAK), expect=Expectation(fatal="bad", strict_leaks=True)),
            [Finished, DiedAsExpected],
        ),
        (batch(kinds=[AnswerKind.NO_OBJECT] * 2 + [0, 0]), [Skipped, Finished]),
        (batch(1, ABORT, last_call=None), [Fault]),
        (batch(2, ABORT, last_call=None), [Finished, Fault]),
        (batch(1, ONE, last_call=1), [SilentExit]),
    ],
)
def test_how_each_case_that_began_ends(process, ends):
    assert [type(each.end) for each in pin_faults(process)[0]] == ends


TROUBLES = {
    "no_boot": (batch(0, last_call=None, booted=False), "failed", "0 of 4 calls a Godot target needs"),
    "crash_at_boot": (batch(0, ABORT, last_call=None, booted=False), "crashed", "died of SIGABRT"),
    "error_at_boot": (batch(logged=[(Kind.ERROR, None)]), "failed", "oops"),
    "death_at_boot": (batch(0, ONE, [(Kind.REASON, None)], None, "bad"), "failed", "oops"),
    "slow_pattern": (batch(slow_patterns=["a"]), "failed", "took too long"),
    "error_at_exit": (batch(logged=[(Kind.ERROR, 4)]), "failed", "oops"),
    "exit_code": (batch(ending=ONE), "failed", "exited 1"),
    "crash_at_exit": (batch(ending=ABORT), "crashed", "died of SIGABRT"),
}


@pytest.mark.parametrize(("process", "outcome", "told"), TROUBLES.values(), ids=TROUBLES)
def test_trouble_of_no_step_is_red_too(process, outcome, told):
    _, trouble = pin_faults(process)
    assert (trouble.outcome, told in why(trouble)) == (outcome, True), why(trouble)


@pytest.mark.parametrize(
    ("process", "expected"),
    [
        (batch(), False),
        (batch(logged=[(Kind.LEAK, None)]), False),
        (batch(logged=[(Kind.ERROR, None)]), True),
        (batch(logged=[(Kind.ERROR, 4)]), False),
        (batch(logged=[(Kind.ERROR, 3)]), True),
        (dying(ONE, Kind.REASON), False),
        (batch(0, ONE, last_call=None, booted=False), False),
        (batch(1, ONE, last_call=None), True),
        (batch(1, ABORT, last_call=None), False),
        (batch(4, ABORT, last_call=None), True),
    ],
)
def test_batch_runs_again_only_if_its_trouble_could_be_any_step(process, expected):
    assert needs_announcing(process) == expected


def test_trouble_that_does_not_recur_stays_red():
    verdicts = [
        as_not_recurring(each) for each in (batch(), batch(ending=ABORT, logged=[(Kind.ERROR, None)]))
    ]
    assert [each.outcome for each in verdicts] == ["failed", "crashed"]
    assert why(verdicts[0]).startswith("nondeterministic")
    assert why(verdicts[1]).startswith("oops")


def test_case_has_the_scripts_that_were_known_by_its_end():
    runs, _ = pin_faults(replace(batch(), scripts=[(1, "a", ["one.gd"]), (2, "a", ["two.gd"])]))
    assert [each.scripts for each in runs] == [{"a": ["one.gd"]}, {"a": ["two.gd"]}]


def test_leak_is_never_taken_for_the_cause():
    assert pin_faults(batch(logged=[(Kind.LEAK, 1)]))[0][0].end == Finished()
    assert pin_faults(batch(3, ONE, [(Kind.LEAK, 3)], 3))[0][1].end.problem.text == "the process exited 1"


def test_death_after_an_earlier_step_logged_it_is_not_said_to_have_lived_on():
    runs, _ = pin_faults(batch(1, ONE, [(Kind.FATAL, 0)], 1))
    assert runs[0].end.problem.text == "oops; the process exited 1"
