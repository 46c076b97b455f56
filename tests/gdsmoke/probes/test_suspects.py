"""Which rows need a witness. An honest script must not pay for one, and doubt must always get one."""

import pytest

from gdsmoke.judging.witness import red_conditions_of
from gdsmoke.manifest.baseline import Baseline
from gdsmoke.manifest.model import Expectation, ProcessSettings, Row, Script
from gdsmoke.probes.suspects import Suspects
from tests.support.projects import script, write_project

QUITS = "extends Node\nfunc f():\n\tget_tree().quit(1)\n"


def places(folder, files, settings="", engine_args=(), **expect):
    row = Row("a", Script(), (), ProcessSettings(engine_args=engine_args), Expectation(**expect))
    suspects = Suspects(write_project(folder, files, settings)).of(
        "res://smoke.gd", red_conditions_of(row, Baseline())
    )
    return [each.place.removeprefix("res://") for each in suspects]


@pytest.mark.parametrize(
    ("body", "rest"),
    [
        ("quit()\nquit(0)\nquit(OK)\nquit.call_deferred(0)\ncall_deferred('quit')", ""),
        ('if bad:\n    print("FAIL a")\n    quit(1)\n    return\nquit(0)', ""),
        ("check()\nquit()", 'func check():\n    printerr("FAIL %s: %d" % [a, b])\n    if x: quit(code)'),
        ("check()\nquit()", 'func check():\n    print("FAIL: " + why); quit.call_deferred(1)'),
        ("check()\nquit()", 'func check():\n    prints("[FAIL]", why)\n    quit(1)'),
        ("check()\nquit()", "func check():\n    push_error(why)\n    quit(1)"),
        ("if bad:\n    quit(1)\n    return\nquit(0)", ""),
        ("if bad:\n    quit(1)\nelif worse: quit(2)\nelse:\n    quit(0)", ""),
        ("match a:\n    1: quit(1)\n    _: quit()", ""),
        ("await process_frame\nquit(1 if failures > 0 else 0)", ""),
        ('# quit(1)\nprint("Press Q to quit.", Engine.get_process_frames())\nquit()', ""),
    ],
)
def test_honest_script_needs_no_witness(tmp_path, body, rest):
    assert places(tmp_path, {"smoke.gd": script(body, rest)}) == []


@pytest.mark.parametrize(
    ("body", "rest", "line"),
    [
        ("if bad: quit(1)\nquit(0)", "", 3),
        ("quit(failures)", "", 3),
        ("quit(256)", "", 3),
        ("for a in b:\n    quit(0 if a else 1)", "", 4),
        ("while a:\n    if b:\n        quit(1)\n    else:\n        quit(0)", "", 5),
        ("quit(0 if a else 1)", "func _finalize():\n    quit()", 3),
        ("quit.call_deferred(0)\nquit(1)", "", 4),
        ("var later = func(): quit()\nquit(1)", "", 4),
        ("quit(0 if a else 1)", "func _init():\n    _initialize()", 3),
        ("pass", "func _process(_d):\n    quit(0 if a else 1)", 5),
        ('if a:\n    print("FAIL a")\nquit(1)\nquit()', "", 5),
        ('if a:\n    print("FAIL a")\nelse:\n    quit(1)\nquit()', "", 6),
        ('quit(1)\nprint("FAIL a")\nquit()', "", 3),
        ('print("FAIL a" if bad else "fine")\nquit(1)\nquit()', "", 4),
        ('print("FAIL" + " a" if bad else "fine")\nquit(1)\nquit()', "", 4),
        ('print("FAIL a".to_lower())\nquit(1)\nquit()', "", 4),
        ('print("FAILURES: %d" % 0)\nquit(1)\nquit()', "", 4),
        ('print("FAILURES: ", count)\nquit(1)\nquit()', "", 4),
        ('print_verbose("FAIL a")\nquit(1)\nquit()', "", 4),
        ('logger.print("FAIL a")\nquit(1)\nquit()', "", 4),
        ("done.connect(quit)", "", 3),
        ('Callable(self, &"quit").call(1)', "", 3),
        ("Engine[name] = false", "", 3),
        ("var e = Engine\ne.set_print_error_messages(false)", "", 4),
        ("Engine.set(name, false)", "", 3),
        ('print("FAIL a")\nEngine.print_to_stdout = false', "", 4),
    ],
)
def test_doubt_needs_a_witness(tmp_path, body, rest, line):
    assert places(tmp_path, {"smoke.gd": script(body, rest)}) == [f"smoke.gd:{line}"]


@pytest.mark.parametrize(
    ("logs", "row", "is_suspect"),
    [
        ('push_error("a")', {"allow_errors": ("b",)}, True),
        ('print("FAIL a")', {"allow_errors": ("a",)}, False),
        ('print("a FAILED")', {"allow_errors": ("b",)}, True),
        ('print("FATAL a")', {"fatal": "b"}, True),
        ("pass", {"exit": 1}, False),
    ],
)
def test_what_the_row_declares_decides_which_lines_are_red(tmp_path, logs, row, is_suspect):
    assert bool(places(tmp_path, {"smoke.gd": script(f"{logs}\nquit(1)\nquit(0)")}, **row)) == is_suspect


@pytest.mark.parametrize(
    ("body", "reached"),
    [
        ("pass", ""),
        ('load("res://plain.gd")\nload(PLAIN)\nconfig.load(path)', ""),
        ("Util.new()", "util"),
        ('preload(".ci/hidden.gd")', "hidden"),
        ('load("res://level.tscn")', "addon"),
        ('load("res://" + name)', "util hidden addon"),
        ("paths.map(load)", "util hidden addon"),
        ("ResourceLoader.load(path)", "util hidden addon"),
        ("change_scene_to_file.call_deferred(path)", "util hidden addon"),
        ('preload("binary.scn")', "util hidden addon"),
    ],
)
def test_only_what_the_process_can_reach_is_suspect(tmp_path, body, reached):
    files = {
        "smoke.gd": script(f"{body}\nquit()", 'const PLAIN := "res://plain.gd"'),
        "plain.gd": "",
        "binary.scn": "RSCC",
        "util.gd": "class_name Util " + QUITS,
        ".ci/hidden.gd": QUITS,
        "addons/addon.gd": QUITS,
        "level.tscn": '[gd_scene format=3]\n[ext_resource type="Script" path="res://addons/addon.gd" id="1"]',
        "auto.gd": QUITS,
        "auto.gd.uid": "uid://abc\n",
    }
    found = places(tmp_path, files, '[autoload]\nAuto="*uid://abc"')
    assert {each.rpartition("/")[2] for each in found} == {
        f"{name}.gd:3" for name in ("auto", *reached.split())
    }


def test_script_outside_the_project_cannot_be_probed_and_so_has_no_witness(tmp_path):
    suspects = Suspects(write_project(tmp_path / "game", {"util.gd": QUITS}))
    conditions = red_conditions_of(Row("a", Script(), ()), Baseline())
    assert (suspects.of("res://../smoke.gd", conditions), len(suspects.of("res://util.gd", conditions))) == (
        [],
        1,
    )
