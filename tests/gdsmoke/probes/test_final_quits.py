"""One harmless `quit` must not excuse what else could hide a failure. No process runs here."""

import pytest

from tests.gdsmoke.probes.test_suspects import places
from tests.support.projects import script

ANNOUNCED = 'func check():\n    print("FAIL a")\n    quit(1)'
BUILT_IN = """[gd_scene format=3]
[sub_resource type="GDScript" id="1"]
script/source = "extends Node
func f(): get_tree().quit(1)
"
"""

CASES = {
    "highest_code": ({"smoke.gd": script("quit(255)")}, []),
    "beside_an_announced_quit": ({"smoke.gd": script("quit(1)\nquit()", ANNOUNCED)}, ["smoke.gd:3"]),
    "beside_a_final_quit": ({"smoke.gd": script("if a: quit(2)\nquit(1)")}, ["smoke.gd:3", "smoke.gd:4"]),
    "part_of_a_statement": ({"smoke.gd": script("check(quit(1))")}, ["smoke.gd:3"]),
    "outside_a_function": ({"smoke.gd": script("pass", "var later = quit")}, ["smoke.gd:4"]),
    "start_of_an_inner_class": (
        {"smoke.gd": script("A.new()", "class A:\n    func _init():\n        tree.quit(1)")},
        ["smoke.gd:6"],
    ),
    "start_of_another_script": (
        {"smoke.gd": script('preload("a.gd").new()'), "a.gd": "func _init():\n\ttree.quit(1)\n"},
        ["a.gd:2"],
    ),
    "built_in_script": ({"smoke.gd": script('preload("a.tscn")'), "a.tscn": BUILT_IN}, ["a.tscn:4"]),
}


@pytest.mark.parametrize(("files", "suspects"), CASES.values(), ids=CASES)
def test_suspects(tmp_path, files, suspects):
    assert places(tmp_path, files) == suspects


def test_mute_is_suspect_whatever_exit_code_is_declared(tmp_path):
    files = {"smoke.gd": script("Engine.print_error_messages = false\nquit(1)")}
    assert places(tmp_path, files, exit=1) == ["smoke.gd:3"]
