"""A search's record and the changes go in, and a verdict comes out. No process runs here."""

from dataclasses import replace

import pytest

from gdsmoke.calls.steps import Action, Step
from gdsmoke.diffing.changes import NEW, OLD
from gdsmoke.diffing.comparison import FAILURE, RESULT, SIGNALS, Deviation
from gdsmoke.diffing.examiner import Reading
from gdsmoke.diffing.reduction import Occurrence, Proof
from gdsmoke.diffing.safety import Guarded
from gdsmoke.diffing.search import SearchRecord
from gdsmoke.diffing.sides import Failure, StepResult, Trouble
from gdsmoke.diffing.verdict import Subject, judge_search
from gdsmoke.manifest.model import Column, Row, Signatures
from gdsmoke.results import Problem
from gdsmoke.running.jobs import Job
from tests.gdsmoke.diffing.test_changed_lines import changed, method, probes
from tests.support.harness import why

SOURCE = "var v = 0\n" + method("a()", "b(1)\n\tif c(2):\n\t\td()")
SAME, DELETED = changed(SOURCE, SOURCE), changed(SOURCE, SOURCE.replace("\tb(1)\n", ""))
ONE_LINE, CONDITION = (changed(SOURCE, SOURCE.replace(each, "9")) for each in "12")
TWO_LINES = changed(SOURCE, SOURCE.replace("1", "9").replace("2", "9"))
VARIABLE = changed(SOURCE, SOURCE.replace("0", "9"))
LINE_3 = probes(ONE_LINE, NEW, 3)
OOPS = Failure(Trouble.SCRIPT_ERROR, Problem("oops", "res://b.gd:7"))
STEPS = [Step(Action.NEW, "res://a.gd", [], names="a_1"), Step(Action.CALL, "a_1.a", [])]


def judged(script, source="old", allowed=False, guarded=(), **facts):
    kind = Signatures("res://a.gd", 100, allow_unreached=allowed)
    record = SearchRecord(None, 5, True, set(), {}, {}, set(), set(), is_cut_short=False)
    subject = Subject({kind.path: script}, list(guarded), set())
    return judge_search(
        Job(Row("a", kind, ()), Column("new", source)), kind, subject, replace(record, **facts)
    )


def proof(aspect, expected, actual, hits=(), earlier=(), is_shortest=True):
    traces = [
        [StepResult(), StepResult(hits=[probe for each, probe in hits if each == side])]
        for side in (OLD, NEW)
    ]
    deviation = Deviation(1, aspect, "topic", expected, actual)
    return Proof(Occurrence(Reading(STEPS, traces, {}), deviation), list(earlier), is_shortest)


NEVER_TRUE = {"reached": probes(CONDITION, NEW, 4, (4, "false"))}
NO_CALL = {"compared_calls": 0}
VERDICTS = {
    "reached": (ONE_LINE, {"reached": LINE_3}, "passed"),
    "unchanged": (SAME, {}, "passed"),
    "unreached": (ONE_LINE, {}, "failed"),
    "condition_was_never_true": (CONDITION, NEVER_TRUE, "failed"),
    "condition_came_out_both_ways": (CONDITION, {"reached": CONDITION.all_probes}, "passed"),
    "partly_reached": (TWO_LINES, {"reached": LINE_3}, "failed"),
    "unreached_and_allowed": (ONE_LINE, {"allowed": True}, "passed"),
    "difference_is_never_allowed": (ONE_LINE, {"allowed": True, "proof": proof(RESULT, 1, 2)}, "failed"),
    "state_alone_was_compared": (VARIABLE, NO_CALL, "passed"),
    "state_of_an_unchanged_script": (SAME, NO_CALL, "passed"),
    "never_made": (SAME, NO_CALL | {"is_made": False}, "not run"),
    "only_frames_were_compared": (SAME, {"is_made": False}, "not run"),
    "reached_through_another_script": (ONE_LINE, {"is_made": False, "reached": LINE_3}, "passed"),
    "no_call_and_one_changed_line": (ONE_LINE, NO_CALL | {"allowed": True}, "not run"),
    "no_call_and_two_changed_lines": (TWO_LINES, NO_CALL | {"allowed": True}, "not run"),
    "hunt": (SAME, {"source": None}, "passed"),
    "hunt_without_a_call": (SAME, NO_CALL | {"source": None}, "not run"),
}


@pytest.mark.parametrize(("script", "facts", "outcome"), VERDICTS.values(), ids=VERDICTS)
def test_outcome(script, facts, outcome):
    assert judged(script, **facts).outcome == outcome


@pytest.mark.parametrize(
    ("script", "allowed", "is_excused"),
    [(ONE_LINE, True, True), (ONE_LINE, False, False), (SAME, True, False)],
)
def test_script_that_was_not_compared_says_why_and_is_excused_only_as_unreached(script, allowed, is_excused):
    result = judged(script, allowed=allowed, is_made=False, failures={"a.new": OOPS})
    assert result.target_absent == is_excused
    assert result.notes[0] == "nothing of res://a.gd could be compared: a.new: res://b.gd:7: oops"


@pytest.mark.parametrize(
    ("script", "facts", "told"),
    [
        (TWO_LINES, {}, "res://a.gd:3: no compared call reached the changed lines 3, 4, in a "),
        (DELETED, {}, "res://a.gd: no compared call reached the changed line 3 of old, in a "),
        (ONE_LINE, {"obstacles": dict.fromkeys(LINE_3, OOPS)}, "fail on both sides: res://b.gd:7: oops"),
        (
            ONE_LINE,
            {"proof": proof(RESULT, 1, 2, LINE_3)},
            "res://a.gd:3: `a_1.a()` gives 1 on old, but gives 2 on new",
        ),
        (DELETED, {"proof": proof(RESULT, 1, 2, probes(DELETED, OLD, 3))}, "res://a.gd: `a_1.a()`"),
        (SAME, {"proof": proof(RESULT, [0, 1], [0, 2])}, "`a_1.a()[1]` gives 1 on old, but gives 2 on new"),
        (SAME, {"proof": proof(SIGNALS, [["a_1.hurt", 1]], [])}, "a_1.hurt(1) on old, but emits nothing on"),
        (SAME, {"proof": proof(FAILURE, OOPS, None)}, "fails (oops) on old, but has no error on new"),
        (
            SAME,
            {"proof": proof(FAILURE, None, OOPS), "source": None},
            "b.gd:7: `a_1.a()` fails (oops) on new",
        ),
        (SAME, {"proof": proof(RESULT, 1, 2, is_shortest=False)}, "fewer or simpler calls"),
        (SAME, {"proof": proof(RESULT, 1, 2, earlier=[STEPS])}, "only after the earlier cases"),
    ],
)
def test_red_says_why(script, facts, told):
    assert told in why(judged(script, **facts))


def test_difference_is_listed_with_both_answers_and_the_changed_line():
    difference = judged(ONE_LINE, proof=proof(RESULT, [1], [2], LINE_3)).difference
    assert difference.path == "[0]"
    assert difference.listing == [
        'var a_1 = load("res://a.gd").new()',
        "a_1.a()",
        "# old: gives [1]",
        "# new: gives [2]",
        "# It ran the changed line res://a.gd:3.",
    ]


@pytest.mark.parametrize(
    ("found", "last_line"),
    [
        (proof(RESULT, 1, 2), '{"call": "a_1.a", "returns": 1}'),
        (proof(SIGNALS, [["a_1.hurt"]], []), '{"call": "a_1.a", "emits": [["a_1.hurt"]]}'),
        (proof(FAILURE, None, OOPS), '{"call": "end.get_child_count", "returns": 0}'),
    ],
)
def test_saved_case_expects_the_answer_of_the_revision(found, last_line):
    lines = judged(SAME, proof=found).difference.shrunk
    assert (lines[-1], '"as": "a_1"' in lines[2]) == (last_line, True)


QUIT = Failure(Trouble.QUITS, Problem("it quits", "res://b.gd:2"))
GUARDED = [Guarded("res://a.gd:3", "a", "could reach programs"), Guarded("res://b.gd:1", "b", "quits")]
NOTES = {
    "nothing": (ONE_LINE, {"reached": LINE_3}, []),
    "allowed": (ONE_LINE, {"allowed": True}, ["no compared call reached the changed line 3"]),
    "added": (changed("", method("a()")), {}, ["added: a()"]),
    "unsteady": (SAME, {"unsteady": {"the time"}}, ["between two runs of old: the time"]),
    "unconfirmed": (SAME, {"unconfirmed": {"the luck"}}, ["did not confirm it: the luck"]),
    "guarded": (SAME, {"guarded": GUARDED}, ["left out: res://a.gd:3, in a, which could reach programs"]),
    "quit": (SAME, {"obstacles": {(NEW, 0): QUIT}}, ["left out: res://b.gd:2, which quits"]),
    "guard_of_another_script": (
        SAME,
        {"failures": {"a.a": replace(QUIT, trouble=Trouble.LEFT_OUT)}},
        ["left out: res://b.gd:2", "every call failed"],
    ),
    "crash": (SAME, {"failures": {"a.a": replace(OOPS, trouble=Trouble.LOST)}}, ["a.a: res://b.gd:7: oops"]),
    "both_fail": (SAME, {"failures": {"a.a": OOPS}}, ["every call failed on both sides: a.a"]),
    "one_sided": (
        CONDITION,
        NEVER_TRUE | {"allowed": True},
        ["on line 4 was reached, but in no compared call was it true"],
    ),
    "cut_short": (SAME, {"is_cut_short": True}, ["the search ended early"]),
}


@pytest.mark.parametrize(("script", "facts", "expected"), NOTES.values(), ids=NOTES)
def test_what_is_no_difference_is_named(script, facts, expected):
    for note, part in zip(judged(script, **facts).notes, expected, strict=True):
        assert part in note


def test_saved_case_keeps_the_earlier_cases_and_a_failure_is_spelt_out():
    difference = judged(SAME, proof=proof(FAILURE, None, OOPS, earlier=[STEPS])).difference
    assert (difference.expected, difference.actual) == ("has no error", "fails (oops)")
    assert difference.listing.count("a_1.a()") == sum("a_1.a" in line for line in difference.shrunk) == 2


def test_script_without_a_method_says_so_and_keeps_its_notes():
    first, second = judged(ONE_LINE, compared_calls=0, is_cut_short=True).notes
    assert ("no public method" in first, "ended early" in second) == (True, True)
