"""The output of two targets goes in, and the verdict of `agree` comes out. No process runs here."""

import pytest

from gdsmoke.judging.agreement import judge_agreement
from gdsmoke.judging.transcript import Observed, Transcript
from gdsmoke.manifest.model import Column, Expectation, Row, Script
from gdsmoke.process.ending import Ending
from tests.support.harness import why
from tests.support.output import read

EXPECT = Expectation(agree=True, tolerance=0.1)


def judged(*sides):
    transcripts = [read(EXPECT, each) if isinstance(each, str) else each for each in sides]
    observed = [Observed("godot", Ending(code=0), each) for each in transcripts]
    row = Row("a", Script(), (), expect=EXPECT)
    return judge_agreement(row, Column("new", "old"), dict(zip(("old", "new"), observed, strict=True)))


@pytest.mark.parametrize(
    ("old", "new", "told"),
    [
        ("VALUE a 1\nVALUE b x", "VALUE b x\nVALUE a 1", ""),
        ("VALUE a [1, 2]", "VALUE a [1,2]", ""),
        ("VALUE a 1", "VALUE a 1.0", "VALUE a was 1 on old and 1.0 on new"),
        ("VALUE a [1.0]", "VALUE a [1.5]", "VALUE a at [0] was 1.0 on old and 1.5 on new"),
        ("VALUE a 1\nVALUE a 2", "VALUE a 2\nVALUE a 1", "VALUE a, line 1, was 1 on old and 2 on new"),
        ("VALUE a 1\nVALUE a 1", "VALUE a 1", "the lines of VALUE a number 2 on old and 1 on new"),
        ("PASS x", "VALUE a 1", "the lines of VALUE a number 0 on old and 1 on new"),
        ("PASS x", "PASS x", "neither target printed a VALUE line, so nothing was compared"),
        ("VALUE a 1\nFAIL x", "VALUE a 1", "on old: FAIL x"),
        ("VALUE a 1", "VALUE a 1\nFAIL x", "on new: FAIL x"),
    ],
)
def test_agreement(old, new, told):
    result = judged(old, new)
    assert (result.outcome, why(result), result.notes) == ("failed" if told else "passed", told, [])


def test_report_says_when_the_tolerance_was_needed():
    result = judged("VALUE a 1.0", "VALUE a 1.05")
    assert (result.outcome, "the tolerance of 0.1 was needed" in result.notes[0]) == ("passed", True)


def test_names_that_are_not_shown_are_counted():
    sides = ("".join(f"VALUE n{name} {value}\n" for name in range(12)) for value in (1, 2))
    assert judged(*sides).problems[-1].text == "2 more names differ"


def test_too_many_lines_on_one_side_are_refused():
    flood = Transcript(value_lines=[("a", "1")] * 100_001)
    assert why(judged("VALUE a 1", flood)) == "more than 100,000 VALUE lines cannot be compared"
