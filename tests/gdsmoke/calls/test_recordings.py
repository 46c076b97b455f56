"""A recording gives back what the reference was passed and returned, however its lines were written."""

import io
import json
import math
from dataclasses import replace
from random import Random

import pytest

from gdsmoke.calls.files import read_call_file
from gdsmoke.calls.recordings import expected_json, read_recording
from gdsmoke.calls.steps import Action, Step
from gdsmoke.calls.values import Form
from gdsmoke.script import Arguments, Case
from gdsmoke.script.case import Process
from gdsmoke.script.objects import Game
from gdsmoke.script.recording import Recording

VALUES = [1, 1.0, -0.0, True, None, [], 'a,\t"returns": 1}\n', {"a": None, "returns": "伏"}, 2**63 - 1]


class Adapter:
    def create(self, name, data_root):
        return self

    def echo(self, value):
        return value


def recorded(*values):
    """An object's first call is written the long way, and the later ones the short way."""
    file = io.BytesIO()
    echo = (
        Case("a", Process(Game(Adapter, "", 60), Arguments([]), Recording(file), Random(0))).object("a").echo
    )
    for value in values:
        echo(value)
    return file.getvalue()


def steps_in(data):
    (case,) = read_recording(io.BytesIO(data), bytes)
    return case.steps


def spelt(steps):
    return [repr((step.subject, step.args, step.returns)) for step in steps]


@pytest.mark.parametrize("value", [*VALUES, [math.nan, math.inf]], ids=repr)
def test_both_ways_give_the_value_back(value):
    assert spelt(steps_in(recorded(value, value))) == [repr(("a.echo", [value], value))] * 2


def test_a_recording_is_a_call_file(tmp_path):
    (tmp_path / "calls.jsonl").write_bytes(recorded(0, *VALUES))
    (case,) = read_call_file(tmp_path / "calls.jsonl")
    assert spelt(case.steps) == [repr(("a.echo", [value], value)) for value in (0, *VALUES)]


def test_a_changed_step_keeps_its_result():
    step = replace(steps_in(recorded(0, {"a": [1.0]}))[1], args=[2])
    assert (step.args, step.returns, expected_json(step)) == ([2], {"a": [1.0]}, b'{"a":[1.0]}')


def test_forms_are_left_to_the_slow_comparison():
    assert expected_json(Step(Action.CALL, "a.echo", [], {"a": Form("ref", "unit")})) is None


def test_a_last_line_that_is_cut_anywhere_is_refused():
    start, data = len(recorded(0)), recorded(0, {"a": {"b": 1}})
    for size in range(start + 1, len(data) - 1):
        with pytest.raises(json.JSONDecodeError):
            steps_in(data[:size])
