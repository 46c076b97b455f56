"""Home-made ways to pass and to fail. Each script checks `hp`, which is 3 in a passing run."""

import re
import textwrap

import pytest

from gdsmoke.adoption.program import Program
from gdsmoke.adoption.proposals import propose
from gdsource.outline import read_outline
from tests.support.harness import gdsmoke, why

# Every one of these exits 0 when it fails, so only its patterns can tell. With each: the last line of a
# passing run, and a line of a failing one.
STYLES = {
    "marker_and_helper": (
        """
        func _init():
            check(hp == 3, "hp")
            print("TEST_OK")
            quit()
        func check(holds, what):
            if not holds:
                print("SMOKE_FAIL: " + what)
        """,
        "TEST_OK",
        "SMOKE_FAIL: hp",
    ),
    "format_string": (
        """
        func _init():
            if hp != 3:
                print("hp is wrong: %d" % hp)
            print("smoke %s passed" % OS.get_name())
            quit()
        """,
        "smoke Linux passed",
        "hp is wrong: 2",
    ),
    "verdict_in_a_ternary": (
        """
        func _init():
            print("=== CI: %s ===" % ("OK" if hp == 3 else "KO"))
            quit()
        """,
        "=== CI: OK ===",
        "=== CI: KO ===",
    ),
    "verdict_in_a_variable": (
        """
        func _init():
            var status := "PASS"
            var groups := 8
            if hp != 3: status = "REJECTED"
            print("Inventory tests: ", status, " (", groups, " groups)")
            quit()
        """,
        "Inventory tests: PASS (8 groups)",
        "Inventory tests: REJECTED (8 groups)",
    ),
    "tally": (
        """
        func _init():
            var problems := int(hp != 3)
            var checks := 12
            print("\\n{0} checks, {1} problems\\n".format([checks, problems]))
            quit()
        """,
        "12 checks, 0 problems",
        "12 checks, 1 problems",
    ),
    "tally_in_russian": (
        """
        func _init():
            print("Найдено проблем: %d" % int(hp != 3))
            quit()
        """,
        "Найдено проблем: 0",
        "Найдено проблем: 1",
    ),
    "tally_in_camel_case": (
        """
        func _init():
            print("failCount=%d" % int(hp != 3))
            quit()
        """,
        "failCount=0",
        "failCount=1",
    ),
    "share": (
        """
        func _init():
            var good := 10 + int(hp == 3)
            var total := 11
            print("%d/%d passed" % [good, total]); quit()
        """,
        "11/11 passed",
        "10/11 passed",
    ),
    "flag": (
        """
        func _init():
            var ok := hp == 3
            print("all passed: " + str(ok))
            quit()
        """,
        "all passed: true",
        "all passed: false",
    ),
    "rich_text_and_constants": (
        """
        const TAG := "[save]"
        const GOOD = TAG + " all good"
        func _init():
            if hp == 3:
                print_rich("[color=green][b]", GOOD, "[/b][/color]")
            else:
                print_rich("[color=%s]%s lost[/color]" % ["red", TAG])
            quit()
        """,
        "[save] all good",
        "[save] lost",
    ),
    "logging_wrapper": (
        """
        func _initialize():
            _run.call_deferred()
        func _run():
            _log("starting")
            if hp != 3:
                _log("mismatch in hp")
            _log("finished OK")
            quit()
        func _log(text: String) -> void:
            print("[duel] " + text)
        """,
        "[duel] finished OK",
        "[duel] mismatch in hp",
    ),
    "chinese": (
        """
        var failures := []
        func _init():
            if hp != 3:
                failures.append("血量")
            if failures.is_empty():
                print("冒烟测试全部通过")
            else:
                print("冒烟测试未通过：%s" % [failures])
            quit()
        """,
        "冒烟测试全部通过",
        '冒烟测试未通过：["血量"]',
    ),
    "early_return": (
        """
        var errors := 0
        func _init():
            errors += int(hp != 3)
            if errors > 0:
                print("something is broken")
                quit()
                return
            print("Everything holds")
            quit()
        """,
        "Everything holds",
        "something is broken",
    ),
    "counted_through_a_helper": (
        """
        func _init():
            var failed := run(hp == 3, "hp")
            if failed > 0:
                printerr("%d test(s) failed" % failed)
            else:
                print("[Bindings] fine")
            quit()
        func run(ok: bool, _what: String) -> int:
            if not ok:
                printerr(hp)
            return 0 if ok else 1
        """,
        "[Bindings] fine",
        "1 test(s) failed",
    ),
    "report_that_is_given_the_counts": (
        """
        func _init():
            var counts := {passed = 4, failed = int(hp != 3)}
            report(counts)
            quit()
        func report(counts):
            if counts.failed == 0: print("%d passed" % counts.passed)
            else: print("%d passed, %d failed" % [counts.passed, counts.failed])
        """,
        "4 passed",
        "4 passed, 1 failed",
    ),
    "two_separate_checks": (
        """
        func _init():
            var hp_ok := hp == 3
            var mp_ok := true
            if hp_ok: print("hp OK")
            else: print("hp is off")
            if mp_ok: print("mp OK")
            else: print("mp is off")
            quit()
        """,
        "mp OK",
        "hp is off",
    ),
    "check_lines_only": (
        """
        func _init():
            check(true, "mp")
            check(hp == 3, "hp")
            quit()
        func check(holds, what):
            print("  [%s] %s" % ["ok" if holds else "NG", what])
        """,
        "  [ok] hp",
        "  [NG] hp",
    ),
    "ends_by_returning_true": (
        """
        func _process(_delta):
            if hp != 3:
                printerr("hp ", hp)
            print("LOOP_OK (it's over)")
            return true
        """,
        "LOOP_OK (it's over)",
        "hp 2",
    ),
}
# A failing run of these prints the last line too, and nothing that a pattern could catch.
UNTRUSTWORTHY = {
    "unread_count": 'var failures := 0\nif hp != 3: failures += 1\nprint("TEST_OK")',
    "unread_count_behind_a_guard": (
        'if hp < 0:\n\tquit(1)\n\treturn\nvar failures := 0\nif hp != 3: failures += 1\nprint("TEST_OK")'
    ),
    "complaint_without_words": 'if hp != 3: printerr(hp)\nprint("TEST_OK")',
    "complaint_in_unknown_words": 'if hp != 3: print("hmm")\nprint("TEST_OK")',
    "prints_a_comparison": 'print("hp: ", hp == 3)\nprint("done")',
    "unknown_verdict": 'print("result: %s" % ["no", "yes"][int(hp == 3)])',
    "banner": 'print("hp: ", hp)\nprint("=== Test Complete ===")',
    "banner_behind_a_guard": 'if hp < 0:\n\tquit(1)\n\treturn\nprint("hp: ", hp)\nprint("Test complete")',
    "claim_without_a_check": 'print("hp: ", hp)\nprint("All tests passed")',
    "ticks_without_a_check": 'print("✓ hp is ", hp)\nprint("✅ done")',
    "incidental_line": 'print("loaded successfully")\nif hp < 0: push_error("dead")\nprint("hp: ", hp)',
    "check_that_fails_in_silence": 'if hp == 3: print("hp OK")\nprint("SMOKE_OK")',
    "printed_flags": 'print("hp ok: ", hp == 3)\nprint("mp ok: ", hp > 0)',
    "counts_only_passes": 'var passed := 1\nif hp == 3: passed += 1\nprint("%d passed" % passed)',
}


def script(body, hp=3):
    return f"extends SceneTree\nvar hp := {hp}\n{textwrap.dedent(body)}"


def init_function(body):
    return "func _init():\n" + textwrap.indent(body + "\nquit()\n", "\t")


def proposed(*sources):
    return propose(Program([read_outline(source) for source in sources]))


def matches(patterns, line):
    return any(
        re.search(pattern, line) for pattern in ([patterns] if isinstance(patterns, str) else patterns)
    )


@pytest.mark.parametrize(("body", "passing", "failing"), STYLES.values(), ids=STYLES)
def test_patterns_tell_the_two_runs_apart(body, passing, failing):
    proposal = proposed(script(body))
    assert proposal.success
    assert matches(proposal.success, passing)
    assert not matches(proposal.failure, passing)
    assert not matches(proposal.success, failing)


@pytest.mark.parametrize(
    "style",
    ["format_string", "logging_wrapper", "two_separate_checks", "check_lines_only"],
)
def test_a_success_line_that_always_prints_comes_with_a_failure_pattern(style):
    body, _, failing = STYLES[style]
    assert matches(proposed(script(body)).failure, failing)


@pytest.mark.parametrize("body", UNTRUSTWORTHY.values(), ids=UNTRUSTWORTHY)
def test_no_success_pattern_where_a_failure_would_go_unseen(body):
    assert proposed(script(init_function(body))).success is None


@pytest.mark.parametrize(
    ("style", "line"),
    [
        ("tally", "0 checks, 0 problems"),
        ("tally", "12 checks, 10 problems"),
        ("share", "0/0 passed"),
        ("share", "1/11 passed"),
        ("share", "11/1 passed"),
        ("verdict_in_a_variable", "Inventory tests: PASS (0 groups)"),
    ],
)
def test_counts_must_show_that_something_ran_and_all_of_it_passed(style, line):
    assert not matches(proposed(script(STYLES[style][0])).success, line)


def test_small_print_behind_a_verdict_does_not_undo_it():
    source = script(init_function('assert(hp == 3)\nprint("TOAST_OK error=shown hp=", hp)'))
    assert proposed(source).success == r"^TOAST_OK\b"


def test_a_banner_closes_a_run_of_assertions():
    assert (
        proposed(script(init_function('assert(hp == 3)\nprint("Test complete")'))).success == "^Test complete"
    )


@pytest.mark.parametrize(
    "report",
    [
        "PASS: Fail-safe brake holds",
        "✓ Missing name is refused",
        "missing name is refused",
        "bad input: error shown",
    ],
)
@pytest.mark.parametrize(
    "form",
    [
        'if hp == 3: print("%s")\nelse: print("✗ accepted")',
        'if not accepts(hp): print("%s")\nelse: quit(1)',
        'if load(hp) != OK: print("%s")\nelse: push_error("loaded")',
        'if hp == 3: pass_test("%s")\nelse: fail("it rolled")',
    ],
)
def test_a_line_of_a_passing_run_is_no_failure_pattern(form, report):
    helpers = "func pass_test(text): print(text)\nfunc fail(text): print(text)\n"
    assert not matches(proposed(script(init_function(form % report) + helpers)).failure, report)


def test_what_explains_a_warning_is_no_failure_pattern():
    body = (
        'if hp == 3: print("✓ voices")\nelse:\n\tprint("⚠ no voices")\n\tprint("This is usual on a server")'
    )
    assert proposed(script(init_function(body))).failure == []


def test_a_doubt_quotes_the_line():
    source = script(init_function('assert(hp)\nif hp < 3: print("hp is wrong: ", hp)\nprint("TEST_OK")'))
    proposal = proposed(source)
    assert (proposal.success, proposal.failure) == (None, [])
    assert "hp is wrong: …" in proposal.doubt


def test_a_report_on_each_round_is_no_summary():
    report = 'func report():\n\tprint("%d/%d won" % [wins, games])\n'
    assert proposed(script(init_function("for i in 3: report()") + report)).success is None


def test_ordinary_talk_of_failure_is_no_failure_pattern():
    body = (
        'print("Testing error handling")\nif hp == 3: print("failed as expected")\nassert(hp)\nprint("X_OK")'
    )
    proposal = proposed(script(init_function(body)))
    assert (proposal.success, proposal.failure) == ("^X_OK", [])


def test_a_base_class_prints_for_its_subclass():
    base = """
        func _init():
            run()
            finish()
        func title(): return "base"
        func fail(why): print("<<", why)
        func finish():
            print("%s smoke passed" % title())
            quit()
        """
    own = 'extends Base\nfunc title(): return "inn"\nfunc run():\n\tif hp != 3: fail("hp")\n'
    proposal = proposed(own, script(base))
    assert (proposal.success, proposal.failure) == (" smoke passed", ["^<<hp"])


@pytest.mark.full
def test_every_style_gets_its_verdict_on_the_engine(godot, tmp_path):
    (tmp_path / "project.godot").write_text("config_version=5\n")
    bodies = {name: body for name, (body, _, _) in STYLES.items()}
    for name, body in (bodies | {name: init_function(body) for name, body in UNTRUSTWORTHY.items()}).items():
        for hp in (3, 2) if name in STYLES else (2,):
            (tmp_path / f"test_{name}_{hp}.gd").write_text(script(body, hp), encoding="utf-8")
    assert gdsmoke("init", tmp_path).code == 0

    items = gdsmoke("run", tmp_path / "manifest.toml", env={"GODOT": godot}).items
    del items["check[godot]"]
    assert len(items) == 2 * len(STYLES) + len(UNTRUSTWORTHY)
    for item, result in items.items():
        assert result.outcome == ("passed" if "_3[" in item else "failed"), f"{item}: {why(result)}"
        assert "SCRIPT ERROR" not in why(result)
