import pytest

from gdsmoke.judging.guesses import classify
from gdsmoke.judging.markers import Marker, read_exact
from tests.support.harness import gdsmoke
from tests.support.projects import PYTHON, fake, write_manifest

PASSES = [
    *("✅ 5 passed, ❌ 0 failed, all good", "PASSED 3 FAILED 0", "PASS 3/5 jump"),
    *(
        "PASS a",
        "  PASS: a",
        "[PASS] a",
        "[ pass ] a",
        "✅ a",
        "✅ PASS a",
        "- PASSED a",
        "[smoke] PASS a",
        "PASS",
    ),
    *(
        "PASS reports ERROR: text and FAIL words",
        "PASS retry: 3 failed",
        'PASS prints "FAIL x: y"',
        "\ufeffPASS a",
    ),
    *(
        "PASS: 12, FAIL: 0",
        "PASS=3 FAIL=0",
        "PASS 0",
        "PASS: 3 enemies spawn",
        "✅ 5 passed, 0 failed",
        "PASS: 8",
    ),
]
FAILURES = [
    "PASS 3 checks, 2 failed",
    *("PASS load... [FAIL] save", "PASSED 3 FAILED 2", "PASS 3 / FAIL 2", "✅ load ❌ save", "PASSED: false"),
    *("2 of 5 tests failed", "Failed tests: 2", "Ran 5 tests: 1 failure(s)", "Test failed: hp was 3"),
    *("Assertion failed: hp", "not ok - hp", "FAILURES:", "✅ 0/5 tests passed", "PASSED 0 of 5 tests"),
    *("Result: 4/5 passed", "2/5 failed", "3 passed / 2 failed", "2 tests failed:"),
    *(
        "FAIL a: wrong",
        "  FAILED: a",
        "[FAIL] a",
        "❌ a",
        "✗ a",
        "Failed: expected 3",
        "not ok 2 - a",
        "FAIL",
    ),
    *(
        "FAIL 0: wrong",
        "FAIL: 0 items found",
        "FAIL: 2",
        "[smoke] FAIL a",
        "✅ FAIL a",
        "FAIL a: 3 passed, 0 failed",
    ),
    *("checking... FAIL b: wrong", "checkingFAIL b", "PASS aFAIL b: wrong", "PASS a FAIL b: wrong", "a ❌"),
    *("SMOKE_FAIL: a", "test 0 FAILED", "case 10 FAILED: x", "Results: 5 passed, 2 failed", "Failures: 3"),
    *(
        "PASS: 3, FAIL: 1",
        "PASS=3 FAIL=10",
        "10 failed",
        "PASS: 3, FAIL: 1 (0.3s)",
        "❌ 3 tests",
        "=== 3 passed 1 failed ===",
        "✅ 5 passed, 1 failed",
    ),
    *(
        "FAILED (0 failed)",
        "❌ save (0 failed)",
        "FAIL: 0/3 enemies spawned",
        "FAIL: 0 == 1",
        "FAIL: 0 - expected 3",
    ),
    *("SKIP aFAIL b: wrong", "VALUE x 1FAIL b: wrong", "Failed: 0 of 3 saves were written"),
]
HARMLESS = [
    "⚠ low on disk",
    *("Failed: 0/12", "FAILED: 0 of 12", "Failed: 0 (0.0%)", "FAIL count: 0", "SKIPPED: 0 (none)"),
    *("0 of 5 tests failed", "0/5 failed", "Result: 5/5 passed", "PASS: 0/0", "FAILURES: 0", "0 failure(s)"),
    *(
        "0 failed",
        "Results: ✅ 5 passed, ❌ 0 failed",
        "Summary: PASS=3 FAIL=0",
        "5 passed, 0 failed",
        "Failed: 0",
        "FAILED: 0",
        "❌ Failed: 0",
        "❌ 0 failed",
        "=== 3 PASSED, 0 FAILED ===",
    ),
    *(
        "Passed: 3 | Failed: 0 | Skipped: 0",
        "failures=0 errors=0",
        "PASS: 0, FAIL: 0",
        "PASSED: 0",
        "SKIPPED: 0",
    ),
    *(
        "Failed to connect, retrying",
        "retry: 3 failed attempts",
        "ERR_FAIL_COND",
        "XFAIL a",
        "PASSWORD x",
        "PASS_COUNT 3",
    ),
    *("bypass PASS a", "pass the ball", "NON-FATAL: x", "it did not PASS", "Total: 3  PASS: 3  FAIL: 0"),
]


@pytest.mark.parametrize("line", PASSES)
def test_pass(line):
    assert classify(line)[0] is Marker.PASS


@pytest.mark.parametrize("line", FAILURES)
def test_failure(line):
    assert classify(line)[0] in (Marker.FAIL, Marker.LIKELY_FAIL)


@pytest.mark.parametrize("line", HARMLESS)
def test_neither_evidence_nor_failure(line):
    assert classify(line)[0] is None


@pytest.mark.parametrize(
    ("line", "marker", "text"),
    [
        ("SKIP AC-8: needs a display", Marker.SKIP, "AC-8: needs a display"),
        ("FAIL aSKIP b", Marker.FAIL, "aSKIP b"),
        ("❌ FATAL x: y", Marker.FATAL, "x: y"),
        ("VALUE 3 failed", Marker.VALUE, "3 failed"),
        ("SKIP false", Marker.SKIP, "false"),
        ("PASS: retry, 3 failed", Marker.PASS, "retry, 3 failed"),
        ("[SKIP] a", Marker.SKIP, "a"),
        ("checking... SKIP a: b", Marker.SKIP, "a: b"),
        ("PASS aSKIP b: c", Marker.SKIP, "b: c"),
        ("VALUE a.b -1", Marker.VALUE, "a.b -1"),
        ("FATAL duplicate_key: row 4", Marker.FATAL, "duplicate_key: row 4"),
        ("loading... FATAL: bad", Marker.FATAL, "loading... FATAL: bad"),
    ],
)
def test_other_markers(line, marker, text):
    assert classify(line) == (marker, text)


@pytest.mark.parametrize(
    "line",
    [
        *("PASS x FAIL: y", "PASS x FAILED: y", "PASS x [FAIL] y", "[PASS] x [FAILED] y", "PASS x FAIL: 2"),
        *("PASS x FAIL saves load: y", "PASS x FAILED save: y", "SKIP x FAIL: y", "PASS x FAIL: 0 != 1"),
    ],
)
def test_a_failure_marker_after_another_marker_counts(line):
    assert classify(line)[0] is Marker.LIKELY_FAIL


@pytest.mark.parametrize(
    "line",
    ["PASS smoke (FAIL: 0)", "PASS smoke, 0 FAILED: all good", 'PASS prints "FAIL: y"', "PASS ON_FAIL: y"],
)
def test_a_zero_count_or_a_quoted_marker_leaves_a_pass(line):
    assert classify(line)[0] is Marker.PASS


@pytest.mark.parametrize("line", ["hp FAIL: 0 != 1", "hp FAIL: 0 == 1"])
def test_a_comparison_with_zero_is_no_count(line):
    assert classify(line)[0] is Marker.LIKELY_FAIL


@pytest.mark.parametrize(
    ("line", "marker", "text"),
    [
        ("PASS a: 2 failed", Marker.PASS, "a: 2 failed"),
        ("  FAIL a: b", Marker.FAIL, "a: b"),
        ("FAIL: a", Marker.FAIL, "a"),
        ("SKIP", Marker.SKIP, ""),
        ("\ufeffVALUE a 1", Marker.VALUE, "a 1"),
        ("FATAL a: b", Marker.FATAL, "a: b"),
        *(
            (line, None, line)
            for line in ("PASS: 3, FAIL: 2", "PASSED a", "✅ a", "❌ a", "a FAIL b: c", "FAILED")
        ),
    ],
)
def test_exact_markers(line, marker, text):
    assert read_exact(line) == (marker, text)


def test_a_row_with_exact_markers_guesses_nothing(tmp_path):
    printed = {
        "chatter": ["PASS a", "MISSION FAILED", "❌ no mana", "2 failed", "[SKIP] intro"],
        "tick": ["✅ radio warmed up"],
        "fail": ["PASS a", "FAIL b: wrong"],
        "own_pattern": ["PASS a", "oops"],
        "error": ["PASS a", "ERROR: no texture"],
    }
    rows = [fake(name, f"print(*{lines!a}, sep=chr(10))") for name, lines in printed.items()]
    rows.append(fake("guessed", "print('PASS a'); print('MISSION FAILED')", markers="guessed"))
    defaults = {"markers": "exact", "failure": "^oops", "env": {"PYTHONUTF8": "1"}}
    items = gdsmoke("run", "-j1", write_manifest(tmp_path, PYTHON, rows, defaults)).items
    assert len(items) == len(rows)
    assert [item for item, result in items.items() if result.outcome != "failed"] == ["chatter[fake]"]
