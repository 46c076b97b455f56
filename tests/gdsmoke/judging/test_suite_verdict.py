"""The tests of JUnit files and a process go in, and a verdict comes out. No process runs here."""

from dataclasses import replace

import pytest

from gdsmoke.judging.suites import judge_with_suite, with_tests
from gdsmoke.judging.transcript import Observed, SuiteReport
from gdsmoke.manifest.model import Expectation
from gdsmoke.process.ending import Ending, Stop
from gdsmoke.results import Problem, SuiteTest
from tests.support.harness import why
from tests.support.output import read

OK, ONE, ABORT = Ending(code=0), Ending(code=1), Ending(signal="SIGABRT")
PASS, NAMESAKE = SuiteTest("a", "one.gd", "passed"), SuiteTest("a", "two.gd", "passed")
FAIL = SuiteTest("b", "one.gd", "failed", [Problem("too low", "res://one.gd:4")])
SKIP = SuiteTest("c", "one.gd", "skipped", [Problem("later")])
MISSING = SuiteReport(faults=[Problem("no file")])


def judged(report, ending=OK, output="", **keys):
    expect = Expectation(**keys)
    report = SuiteReport(report) if isinstance(report, list) else report
    transcript = with_tests(read(expect, output), report, expect)
    return judge_with_suite(expect, Observed("godot", ending, transcript, suite=report))


GREEN = {
    "bare_name": ([PASS], {"checks": ("a",)}),
    "long_name": ([PASS], {"checks": ("one.gd::a",)}),
    "namesakes": ([PASS, NAMESAKE], {"checks": ("one.gd::a", "two.gd::a")}),
    "namesakes_without_a_group": ([SuiteTest("a", "", "passed")] * 2, {"checks": ("a", "a #2")}),
    "count": ([PASS, PASS, NAMESAKE], {"checks": 3}),
    "declared_skip": ([PASS, SKIP], {"skips": ("c",)}),
    "pass_beside_a_permitted_skip": ([PASS, SKIP], {"may_skip": ("c",)}),
    "declared_signal": ([PASS], {"ending": ABORT, "exit": "SIGABRT"}),
}
RED = {
    "failed_test": ([PASS, FAIL], {}, ["res://one.gd:4: FAIL b: too low"]),
    "its_exit_code_adds_nothing": ([PASS, FAIL], {"ending": ONE}, ["FAIL b"]),
    "its_declared_exit_code": ([FAIL], {"ending": ONE, "exit": 1}, ["FAIL b"]),
    "exit_code_alone": ([PASS], {"ending": ONE}, ["exited 1"]),
    "hang_after_a_failed_test": ([FAIL], {"ending": Ending(stop=Stop.DEADLINE)}, ["FAIL b", "still running"]),
    "failed_suite": (SuiteReport([PASS], [Problem("before_all failed")]), {}, ["before_all failed"]),
    "no_test": ([], {}, ["hold no test"]),
    "no_test_but_a_marker": ([], {"output": "PASS a"}, ["hold no test"]),
    "no_file": (MISSING, {}, ["no file"]),
    "no_file_and_an_exit_code": (MISSING, {"ending": ONE}, ["exited 1", "no file"]),
    "one_damaged_file": (SuiteReport([PASS], faults=[Problem("damaged")]), {}, ["damaged"]),
    "crash_explains_the_missing_file": (MISSING, {"ending": ABORT}, ["SIGABRT"]),
    "declared_signal_does_not": (MISSING, {"ending": ABORT, "exit": "SIGABRT"}, ["no file"]),
    "failure_in_the_log": ([PASS], {"output": "FAIL x"}, ["FAIL x"]),
    "undeclared_skip": ([PASS, SKIP], {}, ["undeclared SKIP: c (later)"]),
    "failed_namesake": ([PASS, replace(FAIL, name="a", group="two.gd")], {}, ["FAIL two.gd::a"]),
    "too_few": ([PASS], {"checks": 2, "output": "PASS a"}, ["but 1 did"]),
}


@pytest.mark.parametrize(("report", "keys"), GREEN.values(), ids=GREEN)
def test_green(report, keys):
    verdict = judged(report, **keys)
    assert (verdict.outcome, verdict.notes) == ("passed", []), why(verdict)


@pytest.mark.parametrize(("report", "keys", "causes"), RED.values(), ids=RED)
def test_red(report, keys, causes):
    verdict = judged(report, **keys)
    assert verdict.outcome.red
    for problem, cause in zip(verdict.problems, causes, strict=True):
        assert cause in str(problem)


def test_script_in_which_no_test_ran_gets_a_note():
    report = SuiteReport([SuiteTest("a", "one.gd.Inner", "passed")], empty_suites=["one.gd", "two.gd"])
    assert judged(report).notes == ["no test ran in two.gd"]
