import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from gdsmoke.adoption.program import Program
from gdsmoke.adoption.proposals import propose
from gdsmoke.cli import main
from gdsmoke.manifest.load import load_manifest
from tests.support.harness import gdsmoke

SETTINGS = 'config_version=5\n[application]\nrun/main_scene="res://main.tscn"\n'
EMPTY_SCENE = '[gd_scene format=3 uid="uid://main"]\n[node name="Main" type="Node"]\n'
BODY = 'func _init():\n\tassert(true)\n\tprint("TEST_OK")\n\tquit()\n'
SMOKE = "extends SceneTree\n" + BODY
NODE_TEST = 'extends Node\nfunc _ready():\n\tassert(true)\n\tprint("SCENE_OK")\n\tget_tree().quit()\n'


def scene(script):
    return (
        f'[gd_scene format=3]\n[ext_resource type="Script" path="{script}" id="1"]\n'
        '[node name="Test" type="Node"]\nscript = ExtResource("1")\n'
    )


def write(project, files):
    for name, text in ({"project.godot": SETTINGS, "main.tscn": EMPTY_SCENE} | files).items():
        (project / name).parent.mkdir(parents=True, exist_ok=True)
        (project / name).write_bytes(text.encode())


@pytest.fixture
def init(tmp_path):
    """Gives the rows by their scripts, and the boot check under None."""

    def rows_of(files):
        write(tmp_path, files)
        assert main(["init", str(tmp_path)]) == 0
        rows = load_manifest(tmp_path / "manifest.toml").rows
        return {row.script and row.script.removeprefix("res://"): row for row in rows}

    return rows_of


def test_finds_scripts_through_every_kind_of_base(init):
    rows = init(
        {
            "tests/direct.gd": SMOKE,
            "tests/loop.gd": 'extends MainLoop\nfunc _process(_delta):\n\tprint("PASS a")\n\treturn true\n',
            "tests/base.gd": "class_name Rig extends SceneTree\n" + BODY,
            "tests/by_name.gd": "@tool\nextends Rig\n",
            "tests/by_path.gd": 'extends "res://tests/base.gd"\n',
            "tests/deep/relative.gd": "extends '../base.gd'\n",
            "tests/from_addon.gd": 'extends "res://addons/kit/runner.gd"\n',
            "addons/kit/runner.gd": SMOKE,
            "tests/unused_base.gd": "extends SceneTree\nfunc check(holds):\n\tassert(holds)\n",
            "tests/comment.gd": "# extends SceneTree\nextends Node\nclass Inner extends SceneTree:\n\tpass\n",
            "tests/cycle.gd": 'extends "cycle.gd"\n',
            "ignored/.gdignore": "",
            "ignored/smoke.gd": SMOKE,
        }
    )
    stems = ("direct", "loop", "by_name", "by_path", "deep/relative", "from_addon")
    assert rows.keys() == {None, *(f"tests/{stem}.gd" for stem in stems)}
    assert rows[None].expect.frames
    assert rows["tests/by_name.gd"].expect.success == ("^TEST_OK",)


def test_finds_scenes_that_quit_by_themselves(init):
    built_in = NODE_TEST.replace('"', '\\"')
    rows = init(
        {
            "tests/runner.tscn": scene("res://tests/runner.gd"),
            "tests/runner.gd": NODE_TEST,
            "InlineTest.tscn": f'[gd_scene]\n[sub_resource type="GDScript"]\nscript/source = "{built_in}"\n',
            "tests/fixture.tscn": EMPTY_SCENE,
            "tests/playground.tscn": scene("res://tests/playground.gd"),
            "tests/playground.gd": "extends Node\nfunc _input(_event):\n\tget_tree().quit()\n",
            "contest.tscn": scene("res://tests/runner.gd"),
        }
    )
    assert rows.keys() == {None, "tests/runner.tscn", "InlineTest.tscn"}
    assert rows["InlineTest.tscn"].expect.success == ("^SCENE_OK",)


def test_a_main_scene_that_is_a_test_gets_no_boot_check(init):
    project = SETTINGS.replace("main.tscn", "smoke.tscn")
    rows = init({"project.godot": project, "smoke.tscn": scene("res://smoke.gd"), "smoke.gd": NODE_TEST})
    assert rows.keys() == {"smoke.tscn"}


def test_tools_are_commented_out_and_work_once_uncommented(init, tmp_path, capsys):
    writes = '\tFileAccess.open("%s", FileAccess.WRITE)\n'
    doubtful = {
        "tools/generate_icons.gd": SMOKE,
        "tools/levels.gd": SMOKE + "\tResourceSaver.save(level, target)\n",
        "tools/release.gd": SMOKE + '\tOS.execute("git", ["tag"])\n',
        "tools/hello.gd": 'extends SceneTree\nfunc _init():\n\tprint("hello")\n\tquit()\n',
        "tests/golden_test.gd": SMOKE + writes % "res://golden.json",
        "tests/visual_test.gd": SMOKE + "\tawait RenderingServer.frame_post_draw\n",
        "tests/easy_smoke.gd": SMOKE,
    }
    sound = {
        "tools/economy.gd": SMOKE,
        "tests/export_test.gd": SMOKE + writes % "user://save.json",
        "tests/hard_smoke.gd": 'extends "easy_smoke.gd"\n',
    }
    assert init(doubtful | sound).keys() == {None, *sound}
    assert "res://tests/golden_test.gd: it writes res://golden.json" in capsys.readouterr().out

    manifest = tmp_path / "manifest.toml"
    manifest.write_text(re.sub(r"(?m)^# (?=\[\[|\w+ = )", "", manifest.read_text()))
    scripts = {row.script for row in load_manifest(manifest).rows}
    assert scripts == {None, *(f"res://{path}" for path in doubtful | sound)}


def test_odd_names_give_one_row_each(init):
    names = ["a b", "冒烟", 'say "hi"', "it's", "[x]*", "x", "a/same", "b/same", "boot", "back\\slash"]
    paths = [f"tests/{name}.gd" for name in names]
    assert init(dict.fromkeys(paths, SMOKE)).keys() == {None, *paths}


def test_bom_and_crlf_change_nothing(init):
    rows = init({"smoke.gd": "\ufeff" + SMOKE.replace("\n", "\r\n")})
    assert rows["smoke.gd"].expect.success == ("^TEST_OK",)


def test_a_script_that_does_not_parse_keeps_its_row(init):
    assert "smoke.gd" in init({"smoke.gd": 'extends SceneTree\nfunc _init(:\n\tprint("x\n'})


def test_suites_of_the_two_frameworks_become_rows(init):
    rows = init(
        {
            "addons/gut/test.gd": "class_name GutTest\nextends Node\n",
            "addons/gdUnit4/src/GdUnitTestSuite.gd": "class_name GdUnitTestSuite\nextends Node\n",
            "test/test_a.gd": "extends GutTest\n",
            "test/unit/test_b.gd": "extends GutTest\n",
            "spec/a_test.gd": "extends GdUnitTestSuite\n",
        }
    )
    assert "-gdir=res://test/" in rows["addons/gut/gut_cmdln.gd"].engine_args
    gdunit = rows["addons/gdUnit4/bin/GdUnitCmdTool.gd"]
    assert gdunit.engine_args[:2] == ("--add", "res://spec/")
    summary = "Overall Summary: {} test cases | 0 errors | 0 failures | 0 flaky | {} skipped | 0 orphans |"
    seen = [bool(re.search(*gdunit.expect.success, summary.format(*n))) for n in ((2, 0), (0, 0), (12, 10))]
    assert seen == [True, False, False]


@pytest.mark.parametrize(
    ("files", "folder", "sentence"),
    [
        ({"manifest.toml": "mine"}, ".", "exists already"),
        ({"project.godot": "config_version=4\n"}, ".", "is a Godot 3 project"),
        ({"project.godot": "config_version=5\n"}, ".", "has no main scene, smoke script or test scene"),
        ({}, "nowhere", "there is no project.godot in"),
        ({"repo/game/project.godot": SETTINGS}, "repo", "try `gdsmoke init"),
    ],
)
def test_refusals_are_one_sentence_and_change_nothing(files, folder, sentence, tmp_path, capsys):
    def contents():
        return {path: path.read_bytes() for path in tmp_path.rglob("*") if path.is_file()}

    write(tmp_path, files)
    before = contents()
    assert main(["init", str(tmp_path / folder)]) == 2
    (line,) = capsys.readouterr().err.splitlines()
    assert sentence in line
    assert contents() == before


PIECES = [
    *(
        "\n",
        "\n\t",
        "\n\t\t",
        "(",
        ")",
        "[",
        "]",
        ",",
        ":",
        ";",
        " % ",
        " + ",
        '"',
        "\\",
        "x",
        " if ok else ",
    ),
    *("func _init():", "func f(x):", "if failed:", "else:", "for x in y:", "return", "quit()", "quit(1)"),
    *("print(", "print_rich(", "f(", "var x = ", '"OK"', '"%d/%d FAIL %s"', '"\\u0000"', '"{0}".format('),
]


@settings(derandomize=True, max_examples=300, deadline=None, database=None)
@given(st.lists(st.sampled_from(PIECES), max_size=30))
def test_any_text_gives_patterns_that_prove_something(pieces):
    proposal = propose(Program(["func _init():\n\t" + "".join(pieces) + "\n\tquit()"]))
    assert not any(re.search(pattern, "") for pattern in proposal.success + proposal.failure)


def test_a_project_is_adopted_with_two_commands(godot, tmp_path):
    broken = (
        'extends SceneTree\nfunc _init():\n\tif true: print("hp is wrong")\n\tprint("TEST_OK")\n\tquit()\n'
    )
    files = {"tests/好 [1].gd": SMOKE, "tests/broken.gd": broken, "tests/node.gd": NODE_TEST}
    write(tmp_path, files | {"tests/scene.tscn": scene("res://tests/node.gd")})
    assert gdsmoke("init", cwd=tmp_path, env={"GODOT": "none"}).code == 0
    assert not (tmp_path / ".godot").exists()

    run = gdsmoke("run", cwd=tmp_path, env={"GODOT": godot})
    outcomes = {item.removesuffix("[godot]"): result.outcome for item, result in run.items.items()}
    assert outcomes == {"boot": "passed", "好 [1]": "passed", "scene": "passed", "broken": "failed"}
