"""Attempts, parts and `xfail` decide the verdict on an item. No process runs here."""

from dataclasses import replace

import pytest

from gdsmoke.judging.items import join_parts, judge_item, result_of, with_problems
from gdsmoke.judging.transcript import Observed, SuiteReport, Transcript
from gdsmoke.judging.verdict import Verdict
from gdsmoke.manifest.baseline import Baseline
from gdsmoke.manifest.model import Column, KnownFailure, Row, Script
from gdsmoke.process.ending import Ending
from gdsmoke.results import Outcome, Problem, Result, SuiteTest
from tests.support.harness import why

GODOT, REFERENCE, REPLAY = Column("godot"), Column("reference"), Column("godot", "reference")


def attempt(outcome, *causes):
    problems = [Problem(each, "res://mill.gd:3") for each in causes]
    return Result("mill", "godot", Outcome(outcome), problems, ["a leak"], command="godot")


PASSED, FAILED, NOT_RUN = attempt("passed"), attempt("failed", "FAIL flour"), attempt("not run")
TWO_CAUSES = attempt("failed", "FAIL flour", "FAIL water")


def judged(*attempts, xfail=None, column=GODOT):
    known = None if xfail is None else KnownFailure("a sack is lost", tuple(xfail))
    row = Row("mill", Script(), (GODOT, REFERENCE, REPLAY), xfail=known)
    return judge_item(row, column, list(attempts), Baseline())


@pytest.mark.parametrize(
    ("attempts", "outcome", "told"),
    [
        ([PASSED], "passed", ""),
        ([NOT_RUN], "not run", ""),
        ([FAILED, attempt("crashed", "SIGABRT")], "crashed", "res://mill.gd:3: SIGABRT"),
        ([FAILED, NOT_RUN], "failed", "res://mill.gd:3: FAIL flour"),
    ],
)
def test_only_a_pass_makes_up_for_a_red_attempt(attempts, outcome, told):
    result = judged(*attempts)
    assert (result.outcome, why(result)) == (outcome, told)


def test_late_pass_is_flaky_and_shows_the_first_failure():
    result = judged(replace(FAILED, log="first"), attempt("crashed", "SIGABRT"), PASSED)
    assert (result.outcome, result.log, result.notes[0]) == ("flaky", "first", "a leak")
    assert "FAIL flour" in result.notes[1]


@pytest.mark.parametrize(
    ("result", "patterns", "column", "outcome"),
    [
        (FAILED, [], GODOT, "xfailed"),
        (replace(FAILED, command=""), [], GODOT, "failed"),
        (NOT_RUN, [], GODOT, "not run"),
        (PASSED, [], GODOT, "failed"),
        (PASSED, [], REPLAY, "failed"),
        (PASSED, [], Column("reference", "godot"), "failed"),
        (PASSED, [], REFERENCE, "passed"),
        (FAILED, ["flour"], GODOT, "xfailed"),
        (FAILED, [r"mill\.gd:3: FAIL"], GODOT, "xfailed"),
        (FAILED, ["water"], GODOT, "failed"),
        (TWO_CAUSES, ["flour", "water"], GODOT, "xfailed"),
        (TWO_CAUSES, ["flour"], GODOT, "failed"),
    ],
)
def test_known_failure(result, patterns, column, outcome):
    assert judged(result, xfail=patterns, column=column).outcome == outcome


def test_known_failure_shows_its_real_causes_and_its_idle_patterns():
    reason, causes, leak = judged(attempt("failed", *"abcdefg"), xfail=[]).notes
    assert (reason, leak) == ("known failure: a sack is lost", "a leak")
    assert "res://mill.gd:3: e\n  and 2 more" in causes
    assert "more" not in judged(attempt("failed", *"abcde"), xfail=[]).notes[1]
    assert judged(TWO_CAUSES, xfail=["flour", "water", "salt"]).notes[1:-1] == [
        'xfail_matching = "salt" matches no problem'
    ]
    assert why(judged(TWO_CAUSES, xfail=["flour"])) == "res://mill.gd:3: FAIL water"


@pytest.mark.parametrize(
    ("better", "worse"),
    [
        ("passed", "failed"),
        ("passed", "not run"),
        ("passed", "flaky"),
        ("not run", "timed out"),
        ("flaky", "not run"),
        ("xfailed", "crashed"),
    ],
)
def test_worst_part_speaks_for_the_item(better, worse):
    parts = [replace(attempt(each), compared_calls=2) for each in (better, worse)]
    for joined in (join_parts(parts), join_parts(parts[::-1])):
        assert (joined.outcome, joined.compared_calls) == (worse, 4)


@pytest.mark.parametrize(
    ("outcome", "log", "is_excused"), [("passed", "", False), ("failed", "log", False), ("not run", "", True)]
)
def test_result_of_a_process(outcome, log, is_excused):
    tests = [SuiteTest("a", "", "passed")]
    observed = Observed("godot", Ending(code=0), Transcript(log="log"), suite=SuiteReport(tests))
    result = result_of("mill", "godot", observed, Verdict(Outcome(outcome)))
    assert (result.log, result.target_absent, result.tests) == (log, is_excused, tests)


@pytest.mark.parametrize(
    ("before", "after"), [("passed", "failed"), ("not run", "failed"), ("crashed", "crashed")]
)
def test_further_problem_makes_a_verdict_red_and_keeps_its_causes(before, after):
    verdict = Verdict(Outcome(before), [Problem("a")])
    assert with_problems(verdict, []) == verdict
    assert with_problems(verdict, [Problem("b")]) == Verdict(Outcome(after), [Problem("a"), Problem("b")])
