"""Which lines earn a script a second run. Ordinary scripts must not pay for one."""

import pytest

from gdsmoke.godot.sources import Sources
from gdsmoke.godot.tripwires import find_tripwires
from tests.support.projects import script, write_project


@pytest.mark.parametrize(
    ("body", "rest", "lines"),
    [
        ("if bad:\n    quit(1)\nquit(0)", "", [4]),
        ("for a in b:\n    if bad:\n        get_tree().quit(2)\n        break\nquit()", "", [5]),
        ("check()\nquit()", "func check():\n    quit(1)\n    return", [6]),
        ('call_deferred("quit", 1)\nquit.call_deferred(0)', "", [3]),
        ("var stop = func():\n    quit(1)\n    return\nstop.call()\nquit()", "", [4]),
        ("_test_notification()\nquit()", "func _test_notification():\n    quit(1)", [6]),
        ("quit()", "func _finalize():\n    quit(1)", []),
        ('if bad:\n    print("FAILURES: %d" % 0)\n    quit(1)\nquit(0)', "", [5]),
        ("if bad: quit(1)\nquit(0)", "", []),
        ("if bad:\n    quit(1)\n    return\nquit(0)", "", []),
        ("if bad:\n    quit(1)\nelse:\n    quit(0)", "", []),
        ('if bad:\n    print("FAIL a")\n    quit(1)\nquit(0)', "", []),
        ("quit(1 if bad else 0)", "", []),
        ("# Engine.print_error_messages = false\nEngine.print_error_messages = true", "", []),
        ('Engine.set("print_to_stdout", quiet)', "", [3]),
    ],
)
def test_suspect_lines(tmp_path, body, rest, lines):
    sources = Sources(write_project(tmp_path, {"smoke.gd": script(body, rest)}))
    assert [tripwire.line for tripwire in find_tripwires(sources, "res://smoke.gd")] == lines


def test_only_what_the_script_can_reach_is_suspect(tmp_path):
    mutes = "func f():\n    Engine.print_error_messages = false\n"
    files = {
        "smoke.gd": script("Util.new()"),
        "util.gd": "class_name Util\n" + mutes,
        "auto.gd": mutes,
        "far.gd": mutes,
    }
    files["auto.gd.uid"] = "uid://abc\n"
    sources = Sources(write_project(tmp_path, files, '[autoload]\nAuto="*uid://abc"'))
    assert {each.script for each in find_tripwires(sources, "res://smoke.gd")} == {
        "res://util.gd",
        "res://auto.gd",
    }
