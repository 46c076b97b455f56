"""The row `check = true`, on projects that need no import."""

import subprocess

import pytest
import yaml

from gdsmoke.cli.check import check_manifest
from gdsmoke.cli.parser import build_parser
from tests.gdsmoke.checking.projects import ext, resource, scene, write
from tests.support.harness import REPO, gdsmoke, why
from tests.support.importing import program
from tests.support.projects import PYTHON, write_manifest

SETTINGS = "config_version=5\n"
BROKEN = "extends Node\nvar hp: int = = 3\n"


def check(folder, files, defaults=None, **keys):
    write(folder, {"project.godot": SETTINGS} | files)
    targets = {"godot": {"project": ".", "import": False}} | PYTHON
    return gdsmoke("run", write_manifest(folder, targets, [{"check": True, **keys}], defaults))


def places(result):
    return [
        (problem.place.removeprefix("res://"), problem.text.partition(":")[0]) for problem in result.problems
    ]


def on_load(code):
    return f"extends Node\nstatic func _static_init() -> void:\n\t{code}\n"


def test_a_file_that_kills_the_engine_is_named_and_the_rest_are_checked(godot, tmp_path):
    files = {
        "a_user.gd": 'extends Node\nconst Crash := preload("res://crash.gd")\n',
        "a_user.tscn": scene(ext(1, "crash.gd"), '[node name="A" type="Node"]\nscript = ExtResource("1")'),
        "crash.gd": on_load("OS.kill(OS.get_process_id())"),
        "hang.gd": on_load("while true: OS.delay_msec(50)"),
        "quits.gd": on_load("Engine.print_error_messages = false; Engine.get_main_loop().quit()"),
        "z.gd": BROKEN,
        "z.tscn": scene('[node name="A" type="Node"]\nnope = 1'),
    }
    result = check(tmp_path, files, timeout=8).only
    assert places(result) == [
        ("crash.gd:1", "crash"),
        ("hang.gd:1", "hang"),
        ("z.gd:2", "compile_error"),
        ("z.tscn:3", "unknown_property"),
    ]
    assert result.problems[0].hint == "this also breaks res://a_user.gd, res://a_user.tscn"


def test_every_warning_may_be_an_error_and_stderr_may_be_off(godot, tmp_path):
    listing = "extends SceneTree\nfunc _init():\n\tfor each in ProjectSettings.get_property_list():\n"
    listing += "\t\tif each.type == TYPE_INT: print(each.name)\n\tquit()\n"
    write(tmp_path, {".listing.gd": listing})
    command = [godot, "--headless", "--path", tmp_path, "--script", "res://.listing.gd"]
    names = subprocess.run(
        command, stdin=subprocess.DEVNULL, capture_output=True, text=True, timeout=120
    ).stdout.split()
    warnings = [f"{name}=2\n" for name in names if name.startswith("debug/gdscript/warnings/")]
    assert len(warnings) > 30
    files = {
        "project.godot": "".join(
            [SETTINGS, *warnings, 'application/run/disable_stderr=true\nautoload/A="*res://a.gd"\n']
        ),
        "a.gd": "extends Node\n",
        "untyped.gd": "extends Node\nvar hp = 3\n",
    }
    assert places(check(tmp_path, files).only) == [("untyped.gd:2", "compile_error")]


def test_files_as_windows_saves_them_in_any_script(godot, tmp_path):
    script = "\ufeffextends Resource\r\n@export_range(0, 9) var 血量 := 0\r\n"
    table = resource(ext(1, "敌 人.gd"), '[resource]\nscript = ExtResource("1")\n"血量" = 10').replace(
        "\n", "\r\n"
    )
    result = check(tmp_path, {"敌 人.gd": script, "表.tres": table, "empty.gd": "", "empty.tscn": ""}).only
    assert places(result) == [("empty.tscn:1", "parse_error"), ("表.tres:5", "out_of_range")]


def test_a_binary_scene_that_has_lost_a_file(godot, tmp_path):
    saving = """extends SceneTree
func _init():
	var node := Node.new()
	node.set_script(load("res://gone.gd"))
	var scene := PackedScene.new()
	scene.pack(node)
	ResourceSaver.save(scene, "res://a.scn", ResourceSaver.FLAG_COMPRESS)
	quit()
"""
    write(tmp_path, {"project.godot": SETTINGS, "gone.gd": "extends Node\n", ".save.gd": saving})
    command = [godot, "--headless", "--path", tmp_path, "--script", "res://.save.gd"]
    subprocess.run(command, stdin=subprocess.DEVNULL, capture_output=True, timeout=120, check=True)
    (tmp_path / "gone.gd").unlink()
    assert places(check(tmp_path, {}).only) == [("a.scn:1", "file_missing")]


def test_a_scene_is_not_judged_by_a_script_whose_base_is_broken(godot, tmp_path):
    files = {
        "base.gd": "extends Node\nfunc f():\n\tnope()\n",
        "heir.gd": 'extends "base.gd"\n@export var hp := 1\nfunc ring():\n\tpass\n',
        "heir.tscn": scene(
            ext(1, "heir.gd"),
            '[node name="A" type="Node"]\nscript = ExtResource("1")\nhp = 2',
            '[connection signal="ready" from="." to="." method="ring"]',
        ),
    }
    assert places(check(tmp_path, files).only) == [("base.gd:3", "compile_error")]


def test_scenes_that_hold_each_other_are_refused(godot, tmp_path):
    files = {
        f"{one}.tscn": scene(
            ext(1, f"{other}.tscn", "PackedScene"), '[node name="A" instance=ExtResource("1")]'
        )
        for one, other in ("ab", "ba")
    }
    assert [category for _, category in places(check(tmp_path, files).only)] == ["load_error"]


def test_what_this_engine_cannot_know_is_noted_and_green(godot, tmp_path):
    files = {
        "project.godot": SETTINGS + '[application]\nconfig/features=PackedStringArray("4.99")\n',
        "new.tscn": scene(
            '[node name="A" type="Node"]\nof_the_future = 1', '[node name="B" type="Future" parent="."]'
        ),
        "Player.cs": "",
        "own.gd": 'extends Resource\nconst DEFAULT := preload("own.tres")\n',
        "own.tres": resource(ext(1, "own.gd"), '[resource]\nscript = ExtResource("1")'),
        "player.tscn": scene(
            ext(1, "Player.cs"), '[node name="A" type="Node"]\nscript = ExtResource("1")\nSpeed = 1'
        ),
        "user.gd": "extends Node\nvar player: Player\n",
    }
    result = check(tmp_path, files).only
    assert result.outcome == "passed", why(result)
    assert [note for note in result.notes if "newer Godot" in note and "new.tscn:3" in note]
    assert [note for note in result.notes if "C#" in note and "user.gd" in note]
    assert [note for note in result.notes if "loaded first" in note and "own.tres" in note]


def test_the_defaults_of_scripts_do_not_concern_it(godot, tmp_path):
    defaults = {"success": "DONE", "args": ["x"], "allow_errors": "Parse Error"}
    run = check(tmp_path, {"a.gd": BROKEN, "b/c.gd": BROKEN}, defaults, exclude="b/")
    assert (run.only.id, places(run.only)) == ("check[godot]", [("a.gd:2", "compile_error")])
    assert "inspector.gd" in gdsmoke("list", cwd=tmp_path).out


def test_checking_nothing_is_no_pass(godot, tmp_path):
    run = check(tmp_path, {"addons/a.gd": "extends Node\n"})
    assert (run.code, run.only.outcome) == (2, "not run")


@pytest.mark.parametrize(
    ("keys", "cause"),
    [
        ({"script": "a.gd"}, "key script: a check row cannot have it"),
        ({"targets": ["fake"]}, "key check: it needs a target with a Godot project"),
        ({"check": False, "frames": 1, "name": "a", "addons": True}, "key addons: it needs check = true"),
    ],
)
def test_a_mistaken_row_is_refused(tmp_path, keys, cause):
    run = check(tmp_path, {}, **keys)
    assert run.code == 2
    assert cause in run.out


def test_a_folder_without_a_project_is_refused(tmp_path):
    run = gdsmoke("check", tmp_path)
    assert (run.code, run.out.strip()) == (2, f"gdsmoke: there is no project.godot in {tmp_path}")


def test_the_hook_runs_the_command_once_for_any_number_of_files(tmp_path):
    [hook] = yaml.safe_load((REPO / ".pre-commit-hooks.yaml").read_text(encoding="utf-8"))
    program, *arguments = hook["entry"].split()
    assert (program, hook["pass_filenames"]) == ("gdsmoke", False)
    assert "there is no project.godot" in gdsmoke(*arguments, cwd=tmp_path).out


def test_the_main_scene_is_not_run_by_an_engine_that_ignores_our_script(godot, tmp_path):
    settings = '[application]\nconfig/disable_project_settings_override=true\nrun/main_scene="res://a.tscn"\n'
    files = {"project.godot": SETTINGS + settings, "a.tscn": scene('[node name="A" type="Node"]')}
    assert "disable_project_settings_override" in why(check(tmp_path, files, timeout=3).only)


def test_a_check_that_could_not_be_made_has_no_verdict_and_no_finding(tmp_path):
    engine = program(tmp_path / "engine", "echo 4.6.stable")
    write(tmp_path / "game", {"project.godot": SETTINGS, "a.gd": ""})
    run = gdsmoke("check", tmp_path / "game", env={"GODOT": engine})
    assert (run.code, "NO VERDICT: 0 findings" in run.out, "exited 0" in run.out) == (2, True, True), run.out


def test_the_command_to_run_it_again_keeps_a_changed_timeout(tmp_path):
    write(tmp_path, {"project.godot": SETTINGS})
    options = build_parser().parse_args(["check", "--timeout", "0.5", "--addons"])
    (row,) = check_manifest(tmp_path, options).rows
    assert (row.process.timeout, row.kind.command[3:]) == (0.5, ("--addons", "--timeout=0.5"))
