"""Manifest keys and ways to hide a failure that only the real engine can show."""

import pytest

from tests.support.harness import gdsmoke, why
from tests.support.projects import class_cache, is_running, script, write_manifest, write_project

SCENE = """
[gd_scene format=3 {uid}]
[ext_resource type="Script" path="res://{name}.gd" id="1"]
[node name="Main" type="Node"]
script = ExtResource("1")
"""
FILES = {
    "main.tscn": SCENE.format(name="main", uid=""),
    "main.gd": "extends Node\nfunc _ready():\n\tassert(get_tree().current_scene == self)\n\tGame.hello()\n",
    "game.gd": "extends Node\nfunc hello():\n    pass\n",
    "quitter.tscn": SCENE.format(name="quitter", uid=""),
    "quitter.gd": 'extends Node\nfunc _ready():\n    print("PASS scene")\n    get_tree().quit()\n',
    "late.tscn": SCENE.format(name="late", uid=""),
    "late.gd": "extends Node\nfunc _process(_d):\n    assert(Engine.get_process_frames() != 5)\n",
    "idle.gd": script("pass"),
    "quits.gd": script("quit()"),
    "repeats.gd": script("pass", "func _process(_d):\n    var n = null\n    n.foo()"),
    "leak.gd": script('Node.new()\nprint("PASS a")\nquit()'),
    "noise.gd": script('push_error("known noise")\nprint("PASS a")\nquit()'),
    "dies.gd": script('push_error("bad table\\nrow 4")\nquit(1)'),
    "crashes.gd": script('OS.crash("bad table")'),
    "engine_error.gd": script('load("res://bad table.tres")\nquit(1)'),
    "values.gd": script('print("VALUE i ", 1)\nprint("VALUE f ", 1.0)\nprint("VALUE a ", [1, "x"])\nquit()'),
    "user.gd": script("""
        assert(not FileAccess.file_exists("user://save"))
        FileAccess.open("user://save", FileAccess.WRITE).store_string("x")
        print("VALUE args ", JSON.stringify(OS.get_cmdline_user_args()))
        print("VALUE env ", OS.get_environment("MODE"))
        quit()
    """),
    "child.gd": script('print("SKIP child: ", OS.create_process("sleep", ["300"]))\nquit()'),
    "helper_quits.gd": script(
        'check(false)\nprint("PASS a")\nquit(0)', "func check(ok):\n    if not ok:\n        quit(1)"
    ),
    "helper_holds.gd": script(
        'check(true)\nprint("PASS a")\nquit(0)', "func check(ok):\n    if not ok:\n        quit(1)"
    ),
    "mute lib.gd": "static func hush():\n    Engine.set_print_error_messages(false)\n",
    "mutes_far_away.gd": script('preload("mute lib.gd").hush()\nprint("PASS a")\nquit()'),
    "never_mutes.gd": script('var _lib = preload("mute lib.gd")\nprint("PASS a")\nquit()'),
    "测试 one.gd": script('print("✅ 好")\nquit()'),
}
CASES = {
    "xfail_of_a_misspelt_script": ({"script": "none.gd", "xfail": "known"}, "failed", "there is no"),
    "boots": ({"frames": 10}, "passed", ""),
    "boot_ends_early": ({"frames": 10, "script": "quitter.tscn"}, "failed", "expected 10 frames"),
    "boot_error": ({"frames": 10, "script": "late.tscn"}, "failed", "res://late.gd:3"),
    "script_boots": ({"frames": 10, "script": "idle.gd"}, "passed", ""),
    "script_ends_early": ({"frames": 10, "script": "quits.gd"}, "failed", "expected 10 frames"),
    "scene": ({"script": "quitter.tscn"}, "passed", ""),
    "quiet_success": ({"script": "quits.gd", "success": False}, "passed", ""),
    "error_every_frame": ({"script": "repeats.gd"}, "failed", "fallen silent"),
    "strict_leak": ({"script": "leak.gd", "strict_leaks": True}, "failed", "leaked at exit"),
    "allowed": ({"script": "noise.gd", "allow_errors": ["known"]}, "passed", ""),
    "other_allowed": ({"script": "noise.gd", "allow_errors": ["unknown noise"]}, "failed", "known noise"),
    "reason_on_second_line": ({"script": "dies.gd", "fatal": "row 4"}, "passed", ""),
    "backtrace_is_no_reason": ({"script": "dies.gd", "fatal": "_initialize"}, "failed", "no line gave"),
    "engine_error_is_no_reason": ({"script": "engine_error.gd", "fatal": "bad table"}, "failed", "ERROR"),
    "crash_named": ({"script": "crashes.gd", "exit": "SIGABRT", "fatal": "bad table"}, "passed", ""),
    "crash_is_not_nonzero": (
        {"script": "crashes.gd", "exit": "nonzero", "fatal": "bad table"},
        "crashed",
        "",
    ),
    "values": ({"script": "values.gd", "returns": {"i": 1, "f": 1.0, "a": [1, "x"]}}, "passed", ""),
    "value_type": ({"script": "values.gd", "returns": {"f": 1}}, "failed", "f was 1.0, expected 1"),
    **{
        f"own_user_folder_{number}": (
            {
                "script": "user.gd",
                "args": ["a b"],
                "env": {"MODE": "é"},
                "returns": {"args": ["a b"], "env": "é"},
            },
            "passed",
            "",
        )
        for number in (1, 2, 3)
    },
    "child": ({"script": "child.gd", "skips": ["child"]}, "passed", ""),
    "helper_quits": ({"script": "helper_quits.gd"}, "failed", "res://helper_quits.gd:8: quit(1) ran"),
    "helper_holds": ({"script": "helper_holds.gd"}, "passed", ""),
    "mutes_far_away": ({"script": "mutes_far_away.gd"}, "failed", "res://mute lib.gd:2"),
    "mutes_on_purpose": ({"script": "mutes_far_away.gd", "tripwires": False}, "passed", ""),
    "never_mutes": ({"script": "never_mutes.gd"}, "passed", ""),
    "other_script": ({"script": "res://测试 one.gd"}, "passed", ""),
}


@pytest.fixture(scope="module")
def results(godot, tmp_path_factory):
    folder = tmp_path_factory.mktemp("scripts") / "我的 game"
    write_project(
        folder,
        FILES,
        'run/main_scene="res://main.tscn"\nconfig/features=PackedStringArray("4.99")\n[autoload]\nGame="*res://game.gd"',
    )
    rows = [{"name": name, **keys} for name, (keys, _, _) in CASES.items()]
    manifest = write_manifest(folder, {"godot": {"project": ".", "import": False}}, rows)
    before = sorted(folder.rglob("*"))
    run = gdsmoke("run", manifest)
    assert sorted(folder.rglob("*")) == before
    return {result.row: result for result in run.items.values()}


@pytest.mark.parametrize("name", CASES)
def test_verdict(results, name):
    _, outcome, cause = CASES[name]
    assert results[name].outcome == outcome, why(results[name])
    assert cause in why(results[name])


def test_child_that_left_the_group_is_ended(results):
    assert not is_running(results["child"].skips["child"])


def test_error_points_at_the_file_on_disk(results):
    problem = results["boot_error"].problems[0]
    assert (problem.file.endswith("我的 game/late.gd"), problem.line) == (True, 3)


def test_peak_memory_is_the_engines(results):
    assert 50 * 2**20 < results["boots"].peak_memory < 2**30


def test_red_row_of_a_newer_project_names_both_versions(results):
    assert "made with Godot 4.99, and this engine is 4." in results["boot_error"].notes[0]
    assert results["boots"].notes == []


def test_boot_check_finds_a_scene_by_uid_and_keeps_the_projects_own_main_loop(godot, tmp_path):
    files = {
        "main.tscn": SCENE.format(name="main", uid='uid="uid://b1xq3c4d5e6f7"'),
        "main.gd": 'extends Node\nfunc _ready():\n\tprint("VALUE loop ", get_tree().kind)\n',
        "loop.gd": 'class_name GameLoop\nextends SceneTree\nvar kind = "own"\n',
        ".godot/global_script_class_cache.cfg": class_cache("GameLoop", "SceneTree", "res://loop.gd"),
    }
    write_project(tmp_path, files, 'run/main_scene="uid://b1xq3c4d5e6f7"\nrun/main_loop_type="GameLoop"')
    row = {"name": "boot", "frames": 3, "returns": {"loop": "own"}}
    run = gdsmoke("run", write_manifest(tmp_path, {"godot": {"project": ".", "import": False}}, [row]))
    assert run.code == 0, run.out
