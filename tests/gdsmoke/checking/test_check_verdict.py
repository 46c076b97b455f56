"""Findings and a baseline go in, and the verdict on a check comes out. No process runs here."""

from dataclasses import replace

import pytest

from gdsmoke.checking.findings import Category, Finding, Note
from gdsmoke.checking.verdict import findings_only, is_finding, judge_check
from gdsmoke.manifest.baseline import Baseline
from gdsmoke.results import KnownError, Outcome, Problem, Result

BLANK = Result("check", "godot", Outcome.NOT_RUN, command="godot")
FILES = ["res://a.tres", "res://b.tres"]
FINDING = Finding("res://a.tres", 7, Category.OUT_OF_RANGE, "too high", "Sword")
ENTRY = KnownError("res://a.tres", "Sword", "out_of_range: too high")
KNOWN, RECORDING = Baseline(frozenset([ENTRY])), Baseline(recording=True)


@pytest.mark.parametrize(
    ("files", "findings", "baseline", "outcome", "sound"),
    [
        (FILES, [], Baseline(), "passed", 2),
        (FILES, [FINDING], Baseline(), "failed", 1),
        ([], [], Baseline(), "not run", 0),
        ([], [FINDING], Baseline(), "failed", 0),
        (FILES, [replace(FINDING, line=9)], KNOWN, "passed", 1),
        (FILES, [FINDING, replace(FINDING, subject="Axe")], KNOWN, "failed", 1),
        (FILES, [FINDING], RECORDING, "passed", 1),
        (FILES, [replace(FINDING, category=Category.CRASH)], RECORDING, "failed", 1),
        (FILES, [replace(FINDING, category=Category.HANG)], RECORDING, "failed", 1),
    ],
)
def test_outcome(files, findings, baseline, outcome, sound):
    result = judge_check(BLANK, files, findings, [], baseline)
    assert (result.outcome, result.passes, result.target_absent) == (outcome, sound, outcome == "not run")


def test_findings_notes_and_what_was_tolerated_are_all_shown():
    findings = [FINDING, FINDING, replace(FINDING, message="too low")]
    result = judge_check(BLANK, FILES, findings, [Note("not checked", "res://b.tres:1")], KNOWN)
    assert list(map(str, result.problems)) == ["res://a.tres:7: out_of_range: too low"]
    assert [(each.by.error, each.count) for each in result.tolerated] == [(ENTRY, 2)]
    assert result.notes == ["not checked: res://b.tres:1"]


def test_command_has_no_verdict_if_the_check_could_not_be_made():
    red = replace(BLANK, outcome=Outcome.FAILED, problems=[Problem("too old", hint="update")], notes=["a"])
    unmade = findings_only(replace(red, command=""))
    assert (unmade.outcome, unmade.notes) == (
        "not run",
        ["the check could not be made: too old; update", "a"],
    )
    assert findings_only(red) == red
    assert findings_only(replace(BLANK, outcome=Outcome.PASSED, command="")).outcome == "passed"


def test_entry_for_a_logged_error_is_no_finding():
    assert (is_finding(ENTRY), is_finding(replace(ENTRY, message="ERROR: too high"))) == (True, False)
