"""Trials go in, and the verdict on an item that makes calls comes out. No process runs here."""

from dataclasses import replace

import pytest

from gdsmoke.crosscheck.findings import compare
from gdsmoke.crosscheck.records import Fault, Skipped
from gdsmoke.crosscheck.verdict import ShrunkCase, Trial, judge_calls, judge_recording
from gdsmoke.judging.transcript import Observed
from gdsmoke.judging.verdict import Verdict
from gdsmoke.manifest.model import Calls, Column, Expectation, Fuzz, Row, Script
from gdsmoke.process.ending import Ending
from gdsmoke.results import Outcome, Problem
from gdsmoke.running.jobs import Job
from tests.gdsmoke.crosscheck.test_answers import ONE, call, run
from tests.support.harness import why
from tests.support.output import read

FILES = Calls(())
RIGHT, WRONG, OPEN = run([ONE], [1]), run([ONE], [2]), run([call()], [1])
SKIP = run([ONE], [], Skipped("no shop"), "shop")
CRASH = run([ONE], [], Fault(Problem("it died", "res://a.gd:9"), Outcome.CRASHED))
HANG = Verdict(Outcome.TIMED_OUT, [Problem("it never started")])


def trial(*runs, target="new", place="", **facts):
    return Trial(target, compare(runs, 0.1), [place] * len(runs), log="the log", **facts)


def judged(*trials, kind=FILES, source=None, recorded_skips=(), **keys):
    expect = Expectation(tolerance=0.1, **keys)
    job = Job(Row("a", kind, (), expect=expect), Column("new", source))
    return judge_calls(job, list(trials), expect, dict(recorded_skips))


RED = {
    "wrong": (trial(RIGHT, WRONG), {}, "failed", "case, call 1, a.f(): expected 1, got 2"),
    "wrong_on_the_source": (trial(WRONG, target="old"), {"source": "old"}, "failed", "on old: case, call 1"),
    "crash": (
        trial(CRASH, place="res://a.gd:2"),
        {},
        "crashed",
        "res://a.gd:9: case, call 1, a.f(): it died",
    ),
    "method": (trial(WRONG, place="res://a.gd:2"), {}, "failed", "res://a.gd:2: case"),
    "line_of_the_file": (trial(run([call(1, place="a.jsonl:3")], [2])), {}, "failed", "a.jsonl:3: case"),
    "method_and_line": (
        trial(run([call(1, place="a.jsonl:3")], [2]), place="res://a.gd:2"),
        {},
        "failed",
        "(from a.jsonl:3)",
    ),
    "many": (trial(*[WRONG] * 12), {}, "failed", "2 more cases went wrong, in a.f"),
    "many_in_a_fuzz_row": (trial(*[WRONG] * 12), {"kind": Fuzz(1)}, "failed", "11 more cases"),
    "remark": (trial(WRONG, remark="nondeterministic"), {}, "failed", "got 2\nnondeterministic"),
    "trouble": (trial(RIGHT, trouble=HANG), {}, "timed out", "it never started"),
    "trouble_and_finding": (trial(WRONG, trouble=HANG), {}, "failed", "got 2\nit never started"),
    "cases_not_run": (trial(RIGHT, cases_not_run=3), {}, "failed", "3 cases were not run"),
    "nothing_compared": (trial(OPEN), {}, "failed", 'no call was compared give calls "returns"'),
    "undeclared_skip": (trial(SKIP), {}, "failed", "undeclared SKIP: shop (no shop)"),
    "skip_in_a_replay": (trial(RIGHT, SKIP), {"kind": Script(), "source": "old"}, "failed", "replay_skips"),
    "skip_while_recording": (trial(RIGHT), {"recorded_skips": {"inn": ""}}, "failed", "undeclared SKIP: inn"),
    "missing_check": (trial(RIGHT), {"checks": ("case", "inn")}, "failed", "did not pass: inn"),
    "two_sides_only_skipped": (trial(SKIP), {"skips": ("shop",), "source": "old"}, "failed", "no call was"),
    "fuzz_only_skipped": (trial(SKIP), {"skips": ("shop",), "kind": Fuzz(1)}, "failed", "no call was"),
}


@pytest.mark.parametrize(("last", "row", "outcome", "told"), RED.values(), ids=RED)
def test_red_says_why_and_keeps_its_log(last, row, outcome, told):
    result = judged(last, **row)
    assert (result.outcome, result.log, told in why(result)) == (outcome, "the log", True), why(result)


@pytest.mark.parametrize(
    ("last", "row", "outcome"),
    [
        (trial(RIGHT), {"checks": ("case",)}, "passed"),
        (trial(RIGHT, SKIP), {"may_skip": ("shop",)}, "passed"),
        (trial(SKIP), {"skips": ("shop",)}, "passed"),
        (trial(SKIP), {"may_skip": ("shop",)}, "not run"),
    ],
)
def test_not_red(last, row, outcome):
    result = judged(last, **row)
    assert (result.outcome, result.log, result.target_absent) == (outcome, "", outcome == "not run")


def test_calls_on_the_source_are_no_evidence_for_the_target():
    assert "no call was compared" in why(judged(trial(RIGHT, target="old"), trial(OPEN), source="old"))


def test_case_that_skips_on_one_side_has_not_passed():
    trials = trial(RIGHT, run([ONE], [1], name="shop"), target="old"), trial(RIGHT, SKIP)
    result = judged(*trials, source="old", skips=("shop",))
    assert (result.outcome, result.passes) == ("passed", 1)


def test_only_a_trial_without_any_fault_is_sound():
    trials = trial(RIGHT), trial(WRONG), trial(RIGHT, trouble=HANG), trial(RIGHT, cases_not_run=1)
    assert [each.is_sound for each in trials] == [True, False, False, False]


def test_report_says_when_the_tolerance_was_needed():
    first, second = judged(trial(run([call(1.0)], [1.05]), notes=["a leak"])).notes
    assert (first, "the tolerance of 0.1 was needed for 1 call" in second) == ("a leak", True)
    assert judged(trial(RIGHT)).notes == []


def test_difference_shows_the_shrunk_case_or_the_death_that_was_expected():
    smaller = compare([run([call([1])], [[3]])], 0.0).findings[0]
    shown = judged(replace(trial(WRONG), shrunk=ShrunkCase(smaller, ["a line"], "a.jsonl"))).difference
    assert (shown.path, shown.shrunk, shown.saved_as) == ("[0]", ["a line"], "a.jsonl")
    assert shown.actual.split() == ["[", "3", "]"]
    death = judged(trial(run([call(fatal="bad")], [], CRASH.end))).difference
    assert (death.expected, death.actual) == ("a death: bad", "it died")
    assert judged(trial(CRASH)).difference.expected == "1"


@pytest.mark.parametrize(
    ("output", "told"), [("PASS a", ""), ("PASS a\nSKIP shop", ""), ("FAIL a", "on old: FAIL a")]
)
def test_recording_may_leave_a_declared_skip_to_the_replay(output, told):
    expect = Expectation(skips=("shop",))
    job = Job(Row("a", Script(), (), expect=expect), Column("new", "old"))
    result = judge_recording(job, "old", Observed("old", Ending(code=0), read(expect, output)))
    assert (result.outcome.red, why(result)) == (bool(told), told)
