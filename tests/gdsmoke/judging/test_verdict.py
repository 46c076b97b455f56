"""Output and an ending go in, a verdict comes out. No process runs here."""

import pytest

from gdsmoke.judging.verdict import judge
from gdsmoke.manifest.model import Expectation
from gdsmoke.process.ending import Ending, Stop
from tests.support.harness import why
from tests.support.output import BANNER, LEAK, PUSHED, SCRIPT_ERROR, TRACEBACK, WARNED, read

OK, ONE = Ending(code=0), Ending(code=1)
ABORT, HUNG = Ending(signal="SIGABRT"), Ending(stop=Stop.DEADLINE)
DIES = {"fatal": "bad_data", "exit": 1}


def verdict(output, ending=OK, **keys):
    expect = Expectation(**keys)
    return judge(expect, ending, read(expect, output))


GREEN = {
    "tolerated_line_is_still_evidence": ("PASS a", OK, {"allow_errors": ("a",)}),
    "name_mentions_errors": (
        "PASS shows SCRIPT ERROR: x\nPASS shows Traceback (most recent call last):",
        OK,
        {},
    ),
    "printed_leak": ("PASS a\nERROR: 1 RID allocations of type 'x' were leaked at exit.", OK, {}),
    "tolerated_error_before_a_death": (
        SCRIPT_ERROR + "FATAL bad_data: x",
        ONE,
        DIES | {"allow_errors": ("Parse",)},
    ),
    "death_during_a_boot_check": ("FATAL bad_data: x", ONE, DIES | {"frames": 5}),
    "crash_message_of_a_named_signal": (
        "PASS a\nERROR: boom\n   at: crash (a.cpp:1)",
        ABORT,
        {"exit": "SIGABRT"},
    ),
    "tolerated_prose": ("PASS a\nFailed: no coins", OK, {"allow_errors": ("coins",)}),
    "pass": ("PASS a", OK, {}),
    "crlf_colour_and_bad_bytes": (b"\xff\xfe\r\n\x1b[32mPASS\x1b[0m a\r\n", OK, {"checks": ("a",)}),
    "declared_skip": ("SKIP a: why", OK, {"skips": ("a",)}),
    "id_is_first_word": ("PASS a works well\nSKIP b for now", OK, {"checks": ("a",), "skips": ("b",)}),
    "enough_checks": ("PASS a\nPASS b", OK, {"checks": 2}),
    "success": ("TEST_OK", OK, {"success": ("^TEST_OK$",)}),
    "no_evidence_needed": ("", OK, {"needs_evidence": False}),
    "values": ("VALUE a NaN\nVALUE b hello there", OK, {"returns": {"a": float("nan"), "b": "hello there"}}),
    "warning": ("PASS a\n" + WARNED.format("careful\nERROR-free"), OK, {}),
    "leak": ("PASS a\n" + LEAK, OK, {}),
    "tolerated_error": ("PASS a\n" + SCRIPT_ERROR, OK, {"allow_errors": ("bad_data",)}),
    "tolerated_mention": ("PASS a\nlink FAILED, retrying", OK, {"allow_errors": ("retrying",)}),
    "fatal_line": ("FATAL bad_data: row 4", ONE, DIES),
    "fatal_pushed": (PUSHED.format("bad_data"), ONE, DIES),
    "fatal_plain": ("cannot go on: bad_data", ONE, DIES),
    "nonzero": ("PASS a", Ending(code=7), {"exit": "nonzero"}),
    "signal": ("PASS a\n" + BANNER, ABORT, {"exit": "SIGABRT"}),
    "frames": ("\x1egdsmoke-frames 5", OK, {"frames": 5}),
}
RED = {
    "no_frame_count": ("", OK, {"frames": 1}, "failed", "ended after 0"),
    "crash_is_never_tolerated": (
        "PASS a\n" + BANNER,
        OK,
        {"allow_errors": (".",)},
        "crashed",
        "handle_crash",
    ),
    "fatal_in_a_warning": ("PASS a\n" + WARNED.format("FATAL x: y"), OK, {}, "failed", "FATAL x: y"),
    "error_after_a_printed_warning": (
        "PASS a\nWARNING: x\n" + PUSHED.format("boom"),
        OK,
        {},
        "failed",
        "boom",
    ),
    "fail_after_a_traceback": (
        TRACEBACK + "FAIL b",
        OK,
        {"allow_errors": ("ValueError",)},
        "failed",
        "FAIL b",
    ),
    "fail_after_a_crash_report": (
        BANNER + "FAIL b\n   at: f (a:1)",
        ABORT,
        {"exit": "SIGABRT"},
        "failed",
        "FAIL b",
    ),
    "syntax_error": ('  File "a.py", line 2\nSyntaxError: bad', ONE, {}, "failed", "a.py:2: SyntaxError"),
    "count_after_fail_is_never_tolerated": (
        "PASS a\nFAIL: 2",
        OK,
        {"allow_errors": (".",)},
        "failed",
        "FAIL: 2",
    ),
    "overwritten_death": (
        "FATAL bad_data: x",
        OK,
        DIES,
        "failed",
        'for "bad_data", but it exited 0 the reason was',
    ),
    "slow": ("", HUNG, {}, "timed out", "raise the row's timeout"),
    "unquoted_name": ("VALUE a.b 1", OK, {"returns": {"a": {"b": 1}}}, "failed", "needs quotes"),
    "other_last_line": (
        "Nothing was run",
        OK,
        {"success": ("DONE",)},
        "failed",
        "stdout was: Nothing was run",
    ),
    "many_missing": ("", OK, {"checks": tuple("abcdefghijklmnopqrstu")}, "failed", "s, t and 1 more"),
    "fail_inside_a_warning": ("PASS a\n" + WARNED.format("results:\nFAIL b"), OK, {}, "failed", "FAIL b"),
    "skip_in_a_warning": ("PASS a\n" + WARNED.format("SKIP b: why"), OK, {}, "failed", "SKIP: b (why)"),
    "silence": ("", OK, {}, "failed", "success = false"),
    "own_success_line": ("All 12 tests (ok)", OK, {}, "failed", r'success = "All [1-9]\\d* tests \\(ok\\)"'),
    "exit_is_no_evidence": ("", ONE, {"exit": 1}, "failed", "no evidence"),
    "wrong_exit": ("PASS a", ONE, {}, "failed", "expected exit 0, but it exited 1"),
    "zero_is_not_nonzero": ("PASS a", OK, {"exit": "nonzero"}, "failed", "expected exit nonzero"),
    "fail_after_progress": ("PASS a\n10%\rFAIL b", OK, {}, "failed", "FAIL b"),
    "fail_is_never_tolerated": ("PASS a\nFAIL b", OK, {"allow_errors": (".",)}, "failed", "FAIL b"),
    "pushed_fail_is_never_tolerated": (
        "PASS a\n" + PUSHED.format("FAIL b"),
        OK,
        {"allow_errors": (".",)},
        "failed",
        "FAIL b",
    ),
    "fail_in_warning": ("PASS a\n" + WARNED.format("FAIL b"), OK, {}, "failed", "FAIL b"),
    "fail_in_mid_warning": ("PASS a\n" + WARNED.format("check b FAILED"), OK, {}, "failed", "b FAILED"),
    "fail_after_printed_warning": ("PASS a\nWARNING: x\nFAIL b", OK, {}, "failed", "FAIL b"),
    "error_after_printed_warning": ("PASS a\nWARNING: x\n" + TRACEBACK, OK, {}, "failed", "ValueError"),
    "own_failure": ("PASS a\noops", OK, {"failure": ("^oops",)}, "failed", "oops"),
    "own_failure_in_warning": (
        "PASS a\n" + WARNED.format("oops"),
        OK,
        {"failure": ("oops",)},
        "failed",
        "oops",
    ),
    "success_missing": ("PASS a", OK, {"success": ("DONE",)}, "failed", "no line matched"),
    "success_only_in_error": (WARNED.format("DONE"), OK, {"success": ("DONE",)}, "failed", "no line matched"),
    "success_only_in_skip": (
        "SKIP a: not DONE",
        OK,
        {"success": ("DONE",), "skips": ("a",)},
        "failed",
        "no line matched",
    ),
    "new_skip": ("PASS a\nSKIP b: why", OK, {}, "failed", 'skips = ["b"]'),
    "skip_gone": ("PASS a", OK, {"skips": ("a",)}, "failed", "did not skip: a"),
    "pass_and_skip": ("PASS a\nSKIP a", OK, {"skips": ("a",)}, "failed", "both passed and skipped: a"),
    "check_gone": ("PASS a", OK, {"checks": ("a", "b")}, "failed", "did not pass: b"),
    "check_new": ("PASS a\nPASS b", OK, {"checks": ("a",)}, "failed", "not declared in checks: b"),
    "repeats_count_once": ("PASS a\nPASS a", OK, {"checks": 2}, "failed", "but 1 did"),
    "value_missing": ("PASS a", OK, {"returns": {"v": 1}}, "failed", "no VALUE line reported v"),
    "value_type": ("VALUE v true", OK, {"returns": {"v": 1}}, "failed", "was true, expected 1"),
    "value_changes": ("VALUE v 2\nVALUE v 1", OK, {"returns": {"v": 1}}, "failed", "was 2"),
    "pushed": (
        "PASS a\n" + PUSHED.format("boom") * 3,
        OK,
        {},
        "failed",
        "res://x.gd:9: ERROR: boom (3 times)",
    ),
    "glued_script_error": ("PASS a\n..." + SCRIPT_ERROR, OK, {}, "failed", "res://bad.gd:3"),
    "script_error_glued_to_pass": ("PASS a" + SCRIPT_ERROR, OK, {}, "failed", "res://bad.gd:3"),
    "pushed_text_is_no_leak": ("PASS a\n" + PUSHED.format("ammo leaked at exit"), OK, {}, "failed", "ammo"),
    "strict_leak": ("PASS a\n" + LEAK, OK, {"strict_leaks": True}, "failed", "still in use"),
    "traceback": ("PASS a\n" + TRACEBACK, OK, {}, "failed", "a.py:4: ValueError: bad_data"),
    "undeclared_fatal": ("PASS a\nFATAL x: y", OK, {}, "failed", "FATAL x: y"),
    "survived": ("FATAL bad_data: x", OK, DIES, "failed", "but it exited 0"),
    "other_death": ("FATAL other: x", ONE, DIES, "failed", "it logged FATAL other"),
    "two_deaths": ("FATAL bad_data: x\nFATAL other: x", ONE, DIES, "failed", "FATAL other"),
    "reason_in_markers": ("PASS bad_data\nVALUE bad_data 1", ONE, DIES, "failed", "no line gave the reason"),
    "reason_in_script_error": (SCRIPT_ERROR, ONE, DIES | {"allow_errors": (".",)}, "failed", "no line gave"),
    "reason_in_traceback": (TRACEBACK, ONE, DIES, "failed", "no line gave"),
    "reason_in_warning": (WARNED.format("bad_data"), ONE, DIES, "failed", "no line gave"),
    "tolerated_error_is_no_death": (
        "PASS a\n" + SCRIPT_ERROR,
        ONE,
        {"exit": 1, "allow_errors": (".",)},
        "failed",
        "never an expected",
    ),
    "crash": ("FATAL bad_data: x", ABORT, DIES | {"exit": "nonzero"}, "crashed", "died of SIGABRT"),
    "other_signal": ("PASS a", ABORT, {"exit": "SIGKILL"}, "crashed", "expected SIGKILL"),
    "crash_behind_a_shell": (
        "PASS a\n" + BANNER,
        Ending(code=139),
        {"exit": "nonzero"},
        "crashed",
        "handle_crash",
    ),
    "hang": ("FATAL bad_data: x", HUNG, DIES | {"exit": "nonzero"}, "timed out", "still running"),
    "hang_after_error": (SCRIPT_ERROR, HUNG, {}, "failed", "bad_data"),
    "few_frames": ("\x1egdsmoke-frames 4", OK, {"frames": 5}, "failed", "ended after 4"),
}


@pytest.mark.parametrize(("output", "ending", "keys"), GREEN.values(), ids=GREEN)
def test_green(output, ending, keys):
    found = verdict(output, ending, **keys)
    assert (found.outcome, found.problems) == ("passed", [])


@pytest.mark.parametrize(("output", "ending", "keys", "outcome", "cause"), RED.values(), ids=RED)
def test_red(output, ending, keys, outcome, cause):
    found = verdict(output, ending, **keys)
    assert found.outcome == outcome
    assert cause in why(found)


def test_first_error_is_the_cause():
    assert verdict(SCRIPT_ERROR + PUSHED.format("later"), ONE).problems[0].place == "res://bad.gd:3"


@pytest.mark.parametrize("ending", [HUNG, ABORT, Ending(start_error="x: not found")])
def test_process_that_was_cut_short_is_not_also_blamed_for_what_is_missing(ending):
    assert len(verdict("", ending, checks=("a",)).problems) == 1


@pytest.mark.parametrize(
    ("output", "ending", "keys", "problems"),
    [
        ("FATAL x: y", OK, {}, ["FATAL x: y"]),
        ("FATAL bad_data: x\nFAIL a", ONE, DIES, ["FAIL a"]),
        ("PASS a", ONE, {}, ["expected exit 0, but it exited 1"]),
        ("bad_data", OK, DIES, ['expected exit 1 for "bad_data", but it exited 0']),
        ("", OK, {"checks": ("a",)}, ["declared in checks, but did not pass: a"]),
    ],
)
def test_nothing_but_the_cause_is_said(output, ending, keys, problems):
    assert why(verdict(output, ending, **keys)).splitlines() == problems


@pytest.mark.parametrize("output", ["", "Godot Engine v4.6.3"])
def test_banner_is_never_proposed_as_success(output):
    assert "its last line" not in why(verdict(output))


def test_leak_is_noted_once_unless_it_is_red():
    output = "PASS a\n" + LEAK + "WARNING: ObjectDB instances leaked at exit\n"
    (note,) = verdict(output).notes
    assert "still in use" in note
    assert verdict(output, strict_leaks=True).notes == []


def test_a_guess_is_doubted_only_if_the_exit_code_does_not_bear_it_out():
    assert "only reads like" in verdict("UICHECK FAIL", OK).problems[0].hint
    assert verdict("UICHECK FAIL", ONE).problems[0].hint == ""
