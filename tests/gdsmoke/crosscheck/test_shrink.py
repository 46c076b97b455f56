"""The shrinker, with functions in place of processes."""

from gdsmoke.calls.steps import Action, CallCase, Step
from gdsmoke.calls.values import Form
from gdsmoke.crosscheck.findings import FailedCase
from gdsmoke.crosscheck.inputs import KnownInputs
from gdsmoke.crosscheck.records import Fault
from gdsmoke.crosscheck.shrink import shrink
from gdsmoke.results import Problem


def call(subject, *args, names=()):
    return Step(Action.CALL, subject, list(args), names=names)


def shrunk(steps, fails, seconds=600, most_tried=None):
    """Gives the outcome, and every candidate that was tried."""
    tried = []

    def finding(case):
        return FailedCase(case, Fault(Problem("wrong")))

    def oracle(cases):
        tried.extend(cases)
        return [finding(case) if fails(case.steps) else None for case in cases[:most_tried]]

    case = CallCase("a", steps)
    return shrink([finding(case)], KnownInputs([case]), oracle, seconds), tried


def texts(shrinking):
    return [str(step) for step in shrinking.trail[-1].case.steps]


def test_only_known_inputs_are_tried_even_where_a_number_is_a_kind():
    inputs = [(1, 8), (0, 0), (1, 2), (1, 5), (0, 0), (1, 9)]
    shrinking, tried = shrunk(
        [call("bag.add", *each) for each in inputs], lambda steps: sum(step.args[0] for step in steps) == 4
    )
    assert {tuple(step.args) for case in tried for step in case.steps} == set(inputs)
    assert (texts(shrinking), shrinking.is_cut_short) == (["bag.add(1, 2)"] * 4, False)


def test_steps_that_an_object_comes_from_are_kept():
    steps = [
        call("inn.room", names="room_1"),
        call("inn.guest", names="guest_1"),
        call("guest_1.sleep"),
        call("room_1.key", names="key_1"),
        call("inn.open", Form("ref", "key_1")),
    ]
    shrinking, tried = shrunk(steps, lambda steps: True)
    assert texts(shrinking) == ["inn.room()", "room_1.key()", "inn.open(key_1)"]
    for case in tried:
        given = {name for step in case.steps for name in step.given_names}
        assert {name for step in case.steps for name in step.used_names} <= given | {"inn"}


def test_shrinking_that_ran_out_of_time_or_of_processes_says_so():
    steps = [call("bag.add", 1), call("bag.add", 1)]
    assert shrunk(steps, lambda steps: True, seconds=-1)[0].is_cut_short
    assert shrunk(steps, lambda steps: True, most_tried=0)[0].is_cut_short
