"""What a witness saw goes in, and the verdict on its green row comes out. No process runs here."""

import pytest

from gdsmoke.judging.transcript import Observed
from gdsmoke.judging.verdict import Verdict
from gdsmoke.judging.witness import RAN_TWICE, red_conditions_of, with_witness
from gdsmoke.manifest.baseline import Baseline
from gdsmoke.manifest.model import Expectation, Row, Script
from gdsmoke.probes.facts import Fact
from gdsmoke.probes.mentions import LoggedLine
from gdsmoke.process.ending import Ending
from gdsmoke.results import KnownError, Outcome
from tests.support.harness import why
from tests.support.output import read

STARTED, QUIT = Fact(started=True), Fact(code=1, place="res://a.gd:3")


def witnessed(facts, output="PASS a", code=0, **keys):
    expect = Expectation(**keys)
    witness = Observed("godot", Ending(code=code), read(expect, output))
    return with_witness(Verdict(Outcome.PASSED, notes=["a leak"]), expect, witness, facts)


RED = {
    "undone_quit": (
        [STARTED, QUIT],
        {},
        "res://a.gd:3: quit(1) ran, but the process exited 0: the last quit",
    ),
    "quit_256": ([STARTED, Fact(code=256)], {}, "only its remainder by 256"),
    "mute": ([STARTED, Fact(muted_by="mute()")], {}, "mute() ran, which hides errors"),
    "mute_of_unknown_origin": ([STARTED, Fact(muted_by="")], {}, "printing was switched off"),
    "other_pattern": ([STARTED, QUIT], {"allow_errors": ("other",)}, "quit(1) ran"),
    "no_probes": ([], {}, "its probes never started"),
    "red_witness": ([STARTED], {"output": "FAIL a"}, "did not finish as the row did: FAIL a"),
    "red_witness_without_probes": ([], {"output": "FAIL a"}, "did not finish as the row did: FAIL a"),
    "quit_that_held": ([STARTED, QUIT], {"code": 1}, "did not finish as the row did: expected exit 0"),
    "witness_that_only_skipped": ([STARTED], {"output": "SKIP a", "may_skip": ("a",)}, "nothing but skip"),
}


@pytest.mark.parametrize(("facts", "keys", "told"), RED.values(), ids=RED)
def test_red(facts, keys, told):
    verdict = witnessed(facts, **keys)
    assert (verdict.outcome, len(verdict.problems), told in why(verdict)) == ("failed", 1, True), why(verdict)


@pytest.mark.parametrize(
    ("facts", "keys"), [([STARTED, Fact(code=0)], {}), ([STARTED, QUIT], {"code": 1, "exit": 1})]
)
def test_green_says_that_it_ran_twice(facts, keys):
    assert witnessed(facts, **keys) == Verdict(Outcome.PASSED, notes=["a leak", RAN_TWICE])


def test_what_a_pattern_tolerates_is_shown():
    verdict = witnessed([STARTED, QUIT], allow_errors=("quit",))
    assert (verdict.outcome, "tolerated: res://a.gd:3: quit(1)" in verdict.notes[-1]) == ("passed", True)


@pytest.mark.parametrize(
    ("baseline", "is_red"),
    [
        (Baseline(), True),
        (Baseline(recording=True), False),
        (Baseline(frozenset([KnownError("res://a.gd", "f", "ERROR: b")])), False),
    ],
)
def test_pushed_error_announces_a_quit_only_if_no_error_is_tolerated(baseline, is_red):
    assert (
        red_conditions_of(Row("a", Script(), ()), baseline).is_red(LoggedLine("a", is_error=True)) == is_red
    )
