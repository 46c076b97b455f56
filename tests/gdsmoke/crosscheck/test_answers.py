"""Answers are held against what their steps expect. No process runs here."""

import pytest

from gdsmoke.calls import wire
from gdsmoke.calls.steps import Action, CallCase, Step
from gdsmoke.calls.values import ABSENT, Form
from gdsmoke.crosscheck.findings import as_observed, compare, cut_at_incomparable
from gdsmoke.crosscheck.records import CaseRun, DiedAsExpected, Fault, Finished, Skipped
from gdsmoke.results import Problem

HURT = [["a.hurt", 5]]
A, B, FILE = Form("ref", "a"), Form("ref", "b"), Form("load", "res://a.tres")
ONE = Step(Action.CALL, "a.f", [], 1)


def call(returns=ABSENT, **keys):
    return Step(Action.CALL, "a.f", [], returns, **keys)


def emitted(signals, result=None):
    return Form("emitted", [result, signals])


def run(steps, answers, end=None, name="case"):
    return CaseRun(CallCase(name, steps), list(map(wire.encode, answers)), end or Finished())


CASES = {
    "right": (run([ONE, ONE], [1, 1]), 2, None),
    "nothing_expected": (run([call()], [1]), 0, None),
    "wrong_type": (run([ONE, call()], [1.0, 1]), 1, "expected 1, got 1.0"),
    "wrong_after_right": (run([ONE, ONE], [1, 2]), 2, "expected 1, got 2"),
    "wrong_nesting": (run([call([[1, 2]])], [[[1], 2]]), 1, "at [0][1], expected 2, got <nothing>"),
    "wrong_field": (run([call({"hp": 1})], [{"hp": 2}]), 1, "at .hp, expected 1, got 2"),
    "order_of_keys": (run([call({"a": 1, "b": 2})], [{"b": 2, "a": 1}]), 1, None),
    "right_signal": (run([call(emits=HURT)], [emitted(HURT)]), 1, None),
    "signal_not_asserted": (run([ONE], [emitted(HURT, 1)]), 1, None),
    "lost_signal": (run([call(1, emits=HURT)], [1]), 1, 'expected it to emit [["a.hurt", 5]], got []'),
    "extra_signal": (
        run([call(emits=[])], [emitted(HURT)]),
        1,
        'expected it to emit [], got [["a.hurt", 5]]',
    ),
    "second_name": (run([call(names="b"), call(B)], [A, A]), 1, None),
    "name_of_a_file": (run([Step(Action.LOAD, FILE.data, [], names="b"), call(B)], [None, FILE]), 1, None),
    "object_that_is_not_new": (
        run([call(B, names="b")], [A]),
        1,
        'expected {"$ref": "b"}, got {"$ref": "a"}',
    ),
    "name_of_no_object": (
        run([call(names="b"), call(B)], [None, None]),
        1,
        'expected {"$ref": "b"}, got null',
    ),
    "death": (run([call(fatal="bad")], [], DiedAsExpected()), 1, None),
    "fault": (run([ONE, ONE], [1], Fault(Problem("oops"))), 1, "oops"),
}


@pytest.mark.parametrize(("case", "compared", "problem"), CASES.values(), ids=CASES)
def test_case(case, compared, problem):
    found = compare([case], 0.0)
    assert [each.cause.problem.text for each in found.findings.values()] == ([problem] if problem else [])
    assert (found.compared_calls, found.passed, found.inexact_calls) == (
        compared,
        ["case"] * (not problem),
        0,
    )


def test_wrong_answer_is_wrong_each_time_and_a_skip_is_no_pass():
    found = compare([run([ONE], [2]), run([ONE], [2]), run([ONE], [], Skipped("no shop"), "shop")], 0.0)
    assert (list(found.findings), found.passed, found.skips) == ([0, 1], [], {"shop": "no shop"})


def test_tolerance_is_counted_each_time_that_it_is_needed():
    step = call(1.0)
    found = compare([run([step], [each]) for each in (1.0, 1.05, 1.05, 1.06, 1.5)], 0.1)
    assert (list(found.findings), found.inexact_calls) == ([4], 3)
    assert found.inexact_example == "a.f(): expected 1.0, got 1.05"


def test_observed_case_expects_results_signals_after_a_watch_and_its_death():
    steps = [call(), Step(Action.WATCH, "a", []), call(), call(fatal="bad")]
    answers = [1, None, emitted(HURT, 2)]
    expected = [(1, ABSENT), (ABSENT, ABSENT), (2, HURT), (ABSENT, ABSENT)]
    for end, count in ((DiedAsExpected(), 4), (Fault(Problem("oops")), 3)):
        observed = as_observed(run(steps, answers, end))
        assert [(each.returns, each.emits) for each in observed.steps] == expected[:count]


def test_result_that_cannot_be_read_is_a_fault():
    cut = cut_at_incomparable(CaseRun(CallCase("a", [ONE, ONE]), [wire.encode(1), b"?"], Finished()))
    assert (len(cut.values), "cannot be compared" in cut.end.problem.text) == (1, True)


def wrong(expected, actual):
    return run([call(expected)], [actual])


def faulty(text, place=""):
    return run([call()], [], Fault(Problem(text, place)))


@pytest.mark.parametrize(
    ("one", "other", "is_alike"),
    [
        (wrong([0, 1], [0, 2]), wrong([5], [9]), True),
        (wrong("a", "b"), wrong("b", "a"), True),
        (wrong(1, 2), wrong(2, 1), False),
        (wrong(1, 2), wrong(1, 2.0), False),
        (wrong(1, "a"), wrong("a", 1), False),
        (wrong(1, A), wrong(1, FILE), False),
        (wrong({"hp": 1}, {"hp": 2}), wrong({"mp": 1}, {"mp": 2}), False),
        (run([call(emits=HURT)], [None]), run([call(emits=[["a.died"]])], [None]), False),
        (faulty("index 3"), faulty("index 4"), True),
        (faulty("oops"), faulty("other"), False),
        (faulty("oops", "res://a.gd:1"), faulty("oops", "res://a.gd:2"), False),
    ],
)
def test_shrinking_keeps_to_one_field_types_and_direction_or_to_one_error(one, other, is_alike):
    first, second = compare([one, other], 0.0).findings.values()
    assert (first.likeness == second.likeness) == is_alike
