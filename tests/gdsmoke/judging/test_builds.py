"""A release row beside its debug run. No process runs here."""

import pytest

from gdsmoke.judging.builds import with_debug_run, with_editor_run
from gdsmoke.process.ending import Ending, Stop
from gdsmoke.results import Outcome, Problem, Result, Tolerance, Tolerated

ERROR = "SCRIPT ERROR: bad key"


def result(outcome, *texts, **more):
    return Result("a", "release", Outcome(outcome), list(map(Problem, texts)), **more)


@pytest.mark.parametrize(
    ("release", "debug", "outcome", "texts"),
    [
        (result("passed"), result("passed"), "passed", []),
        (result("passed"), result("failed", "FAIL is_release"), "passed", []),
        (result("passed"), result("failed", ERROR, "FAIL b"), "failed", [f"in the debug build: {ERROR}"]),
        (result("passed"), result("timed out", "hung"), "failed", ["in the debug build: hung"]),
        (
            result("crashed", "SIGFPE"),
            result("failed", ERROR),
            "crashed",
            [f"in the debug build: {ERROR}", "SIGFPE"],
        ),
        (result("passed"), result("crashed", ERROR, "SIGSEGV"), "failed", [f"in the debug build: {ERROR}"]),
        (result("failed", ERROR), result("failed", ERROR), "failed", [ERROR]),
        (result("failed", "FAIL a"), result("crashed", "SIGSEGV"), "failed", ["FAIL a"]),
    ],
)
def test_only_what_the_release_build_hides_is_added(release, debug, outcome, texts):
    judged = with_debug_run(release, debug)
    assert (judged.outcome, [problem.text for problem in judged.problems]) == (outcome, texts)


def test_known_errors_that_only_the_debug_build_logs_are_counted():
    tolerated = [Tolerated(Tolerance("bad key"))]
    assert with_debug_run(result("passed"), result("passed", tolerated=tolerated)).tolerated == tolerated


def test_log_of_the_debug_run_stands_in_for_a_green_release_run():
    debug = result("failed", ERROR, log="debug")
    assert with_debug_run(result("passed"), debug).log == "debug"
    assert with_debug_run(result("crashed", "SIGFPE", log="release"), debug).log == "release"


@pytest.mark.parametrize("ending", [Ending(start_error="denied"), *(Ending(stop=stop) for stop in Stop)])
def test_debug_run_that_was_cut_short_has_not_shown_that_there_is_no_script_error(ending):
    debug = result("failed", f"it {ending}", ending=str(ending))
    assert with_debug_run(result("passed"), debug).outcome == "failed"


def test_likely_reasons_follow_the_cause_however_many_problems_there_are():
    export = result("failed", "ERROR: a", "ERROR: b")
    judged = with_editor_run(export, result("passed"), [Problem("reason")], debug_is_green=False)
    assert [problem.text for problem in judged.problems] == ["ERROR: a", "reason", "ERROR: b"]


@pytest.mark.parametrize("debug_is_green", [True, False])
def test_error_of_the_release_template_is_named_as_such(debug_is_green):
    text = "ERROR: Attempt to disconnect a nonexistent connection from 'A'. Signal: 'b', callable: ''."
    judged = with_editor_run(result("failed", text), result("passed"), [], debug_is_green=debug_is_green)
    assert ("also_allow_errors" in judged.problems[0].hint) == debug_is_green
