"""What counts as a difference between two traces, and as a fault in one. No process runs here."""

from dataclasses import replace

import pytest

from gdsmoke.calls import wire
from gdsmoke.calls.steps import Action, Step
from gdsmoke.calls.values import Form
from gdsmoke.diffing.comparison import differences, faults
from gdsmoke.diffing.sides import Failure, StepResult, Trouble
from gdsmoke.results import Problem

SPEND = Step(Action.CALL, "wallet_1.spend", [])
RESULT, SIGNALS, FAILURE = (f"the {each} of wallet.spend" for each in ("result", "signals", "failure"))
COINS = "the property coins of Wallet"
REFUSED = StepResult(wire.encode("no such method"), wire.encode(None), is_refused=True)


def gives(result=None, changes=None):
    return StepResult(wire.encode(result), wire.encode(changes))


def emits(*signals):
    return gives(Form("emitted", [None, [[each] for each in signals]]))


def holds(is_new=False, **values):
    return gives(changes={"wallet_1": ["Wallet", is_new, values]})


def fails(trouble, text="oops", place=""):
    return StepResult(failure=Failure(trouble, Problem(text, place)))


ERROR, SCRIPT_ERROR, LOST = fails(Trouble.ERROR), fails(Trouble.SCRIPT_ERROR), fails(Trouble.LOST)
QUITS, LEFT_OUT = fails(Trouble.QUITS), fails(Trouble.LEFT_OUT)

PAIRS = {
    "same": ([gives(1)], [gives(1)], []),
    "result": ([gives(1), gives(2)], [gives(1), gives(3)], [(1, RESULT)]),
    "argument": (
        [replace(gives(), passed=wire.encode([None, [1]]))],
        [replace(gives(), passed=wire.encode([None, [2]]))],
        [(0, "an argument of wallet.spend")],
    ),
    "setting_that_one_side_leaves_at_its_default": (
        [
            replace(
                gives(), settings=wire.encode({"a": ["Label", {"uppercase": True}], "b": ["Node", {"x": 1}]})
            )
        ],
        [replace(gives(), settings=wire.encode({"a": ["Label", {}]}))],
        [(0, "the property uppercase of Label")],
    ),
    "type": ([gives(1)], [gives(1.0)], [(0, RESULT)]),
    "order_of_keys": ([gives({"a": 1, "b": 2})], [gives({"b": 2, "a": 1})], []),
    "signal": ([emits("a")], [gives()], [(0, SIGNALS)]),
    "order_of_signals": ([emits("a", "b")], [emits("b", "a")], [(0, SIGNALS)]),
    "unreadable_on_one_side": ([StepResult(b"?", wire.encode(None))], [gives(1)], [(0, RESULT)]),
    "property": ([holds(coins=1)], [holds(coins=2)], [(0, COINS)]),
    "property_that_one_side_changes": (
        [holds(True, coins=1), holds(coins=2)],
        [holds(True, coins=1), gives()],
        [(1, COINS)],
    ),
    "property_outlasts_a_change_of_another": (
        [holds(True, coins=1, gems=1), holds(gems=2), gives()],
        [holds(True, coins=1, gems=1), holds(gems=2), holds(coins=2)],
        [(2, COINS)],
    ),
    "added_property": ([holds(coins=1)], [holds(coins=1, gems=1)], []),
    "property_of_a_replaced_object": (
        [holds(True, coins=1), holds(True, gems=1)],
        [holds(True, coins=1), holds(coins=2)],
        [],
    ),
    "object_out_of_reach": (
        [holds(True, coins=1), gives(changes={"wallet_1": None})],
        [holds(True, coins=1), holds(coins=2)],
        [],
    ),
    "freed": ([holds(**{"": True})], [holds(**{"": False})], [(0, "the freeing of Wallet")]),
    "error_on_one_side": ([gives(), gives(1)], [ERROR], [(0, FAILURE)]),
    "crash_on_one_side": ([gives()], [LOST], [(0, FAILURE)]),
    "both_fail_with_any_message": ([ERROR], [fails(Trouble.SCRIPT_ERROR, "other")], []),
    "difference_before_both_fail": ([gives(1), ERROR], [gives(2), ERROR], [(0, RESULT)]),
    "refused_on_both_sides": (
        [REFUSED, gives(1)],
        [replace(REFUSED, result=wire.encode("other")), gives(2)],
        [(1, RESULT)],
    ),
    "error_after_the_same_result": ([gives()], [replace(gives(), failure=ERROR.failure)], [(0, FAILURE)]),
    "unreadable_on_both_sides": ([StepResult(b"?")], [StepResult(b"!")], []),
    "one_quits": ([QUITS], [gives()], [(0, FAILURE)]),
    "one_quits_and_one_fails": ([QUITS], [ERROR], [(0, FAILURE)]),
    "both_quit": ([QUITS], [QUITS], []),
    "guarded_on_one_side": ([LEFT_OUT], [gives()], []),
    "added_method_ends_the_case": ([REFUSED, gives(1)], [gives(), gives(2)], []),
}


@pytest.mark.parametrize(("one", "other", "expected"), PAIRS.values(), ids=PAIRS)
def test_what_differs_whichever_side_it_is_on(one, other, expected):
    for old, new in ((one, other), (other, one)):
        assert [(each.index, each.topic) for each in differences([SPEND] * 3, old, new)] == expected


def test_only_the_unsteady_topic_is_set_aside():
    old, new = [gives(1), holds(coins=1), gives()], [gives(2), holds(coins=2), ERROR]
    found = differences([SPEND] * 3, old, new, set_aside={RESULT, FAILURE})
    assert [(each.topic, each.expected, each.actual) for each in found] == [(COINS, 1, 2)]


@pytest.mark.parametrize(("value", "count"), [(1.05, 0), (1.5, 2)])
def test_tolerance_bounds_results_and_properties(value, count):
    old, new = ([gives(each), holds(coins=each)] for each in (1.0, value))
    assert len(list(differences([SPEND] * 2, old, new, 0.1))) == count


@pytest.mark.parametrize(
    ("answer", "invariant", "expected"),
    [
        (SCRIPT_ERROR, None, ["the failure at wallet.spend"]),
        (fails(Trouble.LOST, place="res://a.gd:3"), None, ["the failure at res://a.gd:3"]),
        (ERROR, None, []),
        (gives(False), "is_sound", []),
        (gives(True), "spend", []),
        (gives(False), "spend", [RESULT]),
        (gives(1), "spend", [RESULT]),
        (ERROR, "spend", [FAILURE]),
        (REFUSED, "spend", []),
    ],
)
def test_what_a_hunt_finds(answer, invariant, expected):
    assert [each.topic for each in faults([SPEND], [answer], invariant)] == expected


def test_hunt_finds_the_crash_that_cut_its_trace_short():
    assert [each.index for each in faults([SPEND] * 3, [gives(), LOST], None)] == [1]
