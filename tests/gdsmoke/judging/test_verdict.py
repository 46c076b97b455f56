"""Output and an ending go in, a verdict comes out. No process runs here."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from gdsmoke.judging.reader import Reader
from gdsmoke.judging.verdict import judge
from gdsmoke.manifest.model import Expectation
from gdsmoke.process.ending import Ending, Stop
from tests.support.harness import why

OK, ONE = Ending(code=0), Ending(code=1)
ABORT, HUNG = Ending(signal="SIGABRT"), Ending(stop=Stop.DEADLINE)
SCRIPT_ERROR = "SCRIPT ERROR: Parse Error: bad_data\n          at: GDScript::reload (res://bad.gd:3)\n"
PUSHED = """ERROR: {}
   at: push_error (core/variant.cpp:1)
   GDScript backtrace (most recent call first):
       [0] f (res://x.gd:9)
"""
WARNED = "WARNING: {}\n     at: push_warning (core/variant.cpp:1)\n"
TRACEBACK = (
    'Traceback (most recent call last):\n  File "a.py", line 4, in f\n    bad_data()\nValueError: bad_data\n'
)
LEAK = "ERROR: 1 resources still in use at exit\n   at: clear (core/io/resource.cpp:1)\n"
BANNER = "handle_crash: Program crashed with signal 11\n"
DIES = {"fatal": "bad_data", "exit": 1}


def read(expect, stdout, stderr=b"", chunk=65536):
    reader = Reader(expect)
    for sink, output in ((reader.stdout, stdout), (reader.stderr, stderr)):
        data = output.encode() if isinstance(output, str) else output
        for start in range(0, len(data), chunk):
            sink(data[start : start + chunk])
    return reader.finish()


def verdict(output, ending=OK, **keys):
    expect = Expectation(**keys)
    return judge(expect, ending, read(expect, output))


GREEN = {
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


def test_markers_on_one_stream_are_not_taken_for_an_errors_text_on_the_other():
    reader = Reader(Expectation())
    reader.stderr(b"WARNING: x\n")
    reader.stdout(b"FAIL a\n")
    reader.stderr(b"     at: push_warning (a.cpp:1)\n")
    assert [event.text for event in reader.finish().events] == ["FAIL a"]


@pytest.mark.parametrize("length", [256 * 1024 + 65536 - 2, 3_000_000])
def test_failure_in_an_endless_line(length):
    assert verdict("PASS a\n" + "x" * length + "FAIL b" + "x" * length).outcome == "failed"


def test_what_is_kept_is_bounded():
    output = "".join(f"PASS p{n}\nSKIP s{n}\nFAIL f{n}\nVALUE v {n}\n" for n in range(12_000))
    transcript = read(Expectation(returns={"v": 0}), output)
    assert (len(transcript.passed), len(transcript.skipped), len(transcript.events)) == (10_000, 10_000, 51)
    assert len(transcript.values["v"]) < 20
    assert len(transcript.log) < 40_000
    assert transcript.log.startswith("PASS p0\n")
    assert transcript.log.endswith("VALUE v 11999\n")


@settings(derandomize=True, max_examples=150, deadline=None, database=None)
@given(
    st.lists(st.binary(max_size=30) | st.sampled_from([SCRIPT_ERROR.encode(), b"PASS a\n", b"WARNING: x\n"])),
    st.integers(1, 40),
)
def test_a_failure_is_seen_after_any_bytes_in_any_chunks(noise, chunk):
    transcript = read(Expectation(), b"".join(noise) + "\n❌ last\n".encode(), chunk=chunk)
    assert "❌ last" in [event.text for event in transcript.events]
