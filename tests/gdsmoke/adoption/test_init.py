import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from gdsmoke.adoption.program import Program
from gdsmoke.adoption.proposals import propose
from gdsmoke.cli import main
from gdsmoke.manifest.load import load_manifest
from gdsource.outline import read_outline
from tests.support.harness import gdsmoke, why
from tests.support.platforms import WINDOWS
from tests.support.projects import script

SETTINGS = 'config_version=5\n[application]\nrun/main_scene="res://main.tscn"\n'
EMPTY_SCENE = '[gd_scene format=3 uid="uid://main"]\n[node name="Main" type="Node"]\n'
BODY = 'func _init():\n\tassert(true)\n\tprint("TEST_OK")\n\tquit()\n'
SMOKE = "extends SceneTree\n" + BODY
NODE_TEST = 'extends Node\nfunc _ready():\n\tassert(true)\n\tprint("SCENE_OK")\n\tget_tree().quit()\n'


def scene(path):
    return (
        f'[gd_scene format=3]\n[ext_resource type="Script" path="{path}" id="1"]\n'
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
        check, *rows = load_manifest(tmp_path / "manifest.toml").rows
        assert check.name == "check"
        return {row.kind.path and row.kind.path.removeprefix("res://"): row for row in rows}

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
            "InlineTest.tscn": (
                f'[gd_scene format=3]\n[sub_resource type="GDScript" id="1"]\nscript/source = "{built_in}"\n'
                '[node name="Test" type="Node"]\nscript = SubResource("1")\n'
            ),
            "tests/fixture.tscn": EMPTY_SCENE,
            "tests/playground.tscn": scene("res://tests/playground.gd"),
            "tests/playground.gd": "extends Node\nfunc _input(_event):\n\tget_tree().quit()\n",
            "contest.tscn": scene("res://tests/runner.gd"),
        }
    )
    assert rows.keys() == {None, "tests/runner.tscn", "InlineTest.tscn"}
    assert rows["InlineTest.tscn"].expect.success == ("^SCENE_OK",)


def test_a_scene_that_never_quits_runs_for_some_frames_or_says_why_not(init, capsys):
    checks = 'extends Node\nfunc _ready():\n%s\tif hp != 3: push_error("hp")\n\telse: print("wiring OK")\n'
    rows = init(
        {
            "tests/wiring.tscn": scene("res://tests/wiring.gd"),
            "tests/wiring.gd": checks % "",
            "tests/slow.tscn": scene("res://tests/slow.gd"),
            "tests/slow.gd": checks % "\tawait get_tree().create_timer(9).timeout\n",
            "tests/fixture.tscn": EMPTY_SCENE,
        }
    )
    assert rows.keys() == {None, "tests/wiring.tscn"}
    assert rows["tests/wiring.tscn"].expect.frames
    out = capsys.readouterr().out
    assert "res://tests/slow.tscn: commented out, as it never quits" in out
    assert "res://tests/fixture.tscn: commented out, as no GDScript in it" in out


def test_only_what_the_machine_decides_may_skip_or_is_required(init):
    guarded = script('if %s:\n    print("%s")\n    quit()\n    return\nprint("PASS a")\nquit()')
    rows = init(
        {
            "test_voices.gd": guarded % ('OS.get_environment("VOICES") == ""', "SKIP voices: no pack"),
            "test_lost.gd": guarded % ("director == null", "SKIP director: not found"),
            "test_key.gd": guarded % ('not OS.has_environment("KEY")', "no key"),
        }
    )
    del rows[None]
    assert {path: (row.expect.may_skip, row.requires, row.expect.success) for path, row in rows.items()} == {
        "test_voices.gd": (("voices",), (), ()),
        "test_lost.gd": ((), (), ()),
        "test_key.gd": ((), ("env:KEY",), ()),
    }


def test_an_exit_code_is_evidence_only_if_it_always_follows_checks(init):
    helper = "func check(holds):\n    if not holds: failures += 1"
    rows = init(
        {
            "test_computed.gd": script("check(hp == 3)\nquit(failures)", helper),
            "test_branches.gd": script("if hp != 3: failures += 1\nif failures: quit(1)\nelse: quit(0)"),
            "test_way_out.gd": script("if lost: quit()\ncheck(hp == 3)\nquit(failures)", helper),
            "test_no_checks.gd": script("quit(failures)", helper),
            "test_idle_check.gd": script("check(hp == 3)\nquit(failures)", "func check(holds): pass"),
            "test_other_count.gd": script("check(hp == 3)\nquit(errors)", helper),
            "test_empty_list.gd": script("for each in found(): check(each.run())\nquit(failures)", helper),
        }
    )
    assert {path for path, row in rows.items() if not row.expect.needs_evidence} == {
        "test_computed.gd",
        "test_branches.gd",
    }


def test_a_node_without_a_scene_and_a_wrapper_of_a_framework_are_named(init, capsys):
    rows = init(
        {
            "tests/test_alone.gd": "class_name Alone\n" + NODE_TEST,
            "tests/test_held.gd": NODE_TEST,
            "tests/held.tscn": scene("res://tests/test_held.gd"),
            "tests/test_loaded.gd": NODE_TEST,
            "tests/run.gd": SMOKE + '\troot.add_child(load("res://tests/test_loaded.gd").new())\n',
            "tests/run_gut.gd": script('root.add_child(load("res://addons/gut/gut.gd").new())'),
            "addons/gut/gut.gd": "extends Node\n",
        }
    )
    assert rows.keys() == {None, "tests/held.tscn", "tests/run.gd"}
    assert re.findall(
        r"res://tests/(\S+): commented out, as it (is a node|starts a)", capsys.readouterr().out
    ) == [
        ("run_gut.gd", "starts a"),
        ("test_alone.gd", "is a node"),
    ]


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
    assert (
        "res://tests/golden_test.gd: commented out, as it writes res://golden.json" in capsys.readouterr().out
    )

    manifest = tmp_path / "manifest.toml"
    manifest.write_text(re.sub(r"(?m)^# (?=\[\[|\w+ = )", "", manifest.read_text()))
    scripts = {row.kind.path for row in load_manifest(manifest).rows[1:]}
    assert scripts == {None, *(f"res://{path}" for path in doubtful | sound)}


def test_odd_names_give_one_row_each(init):
    names = ["a b", "冒烟", "it's", "[x]", "x", "a/same", "b/same", "boot"]
    names += [] if WINDOWS else ['say "hi"', "[x]*", "back\\slash"]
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
            "addons/gut/gut_cmdln.gd": "",
            "addons/gdUnit4/bin/GdUnitCmdTool.gd": "",
            "test/test_a.gd": "extends GutTest\nfunc test_a(): pass\n",
            "test/unit/b_test.gd": "extends GutTest\nfunc test_b(): pass\n",
            "spec/a_test.gd": "extends GdUnitTestSuite\nfunc test_a(): pass\n",
        }
    )
    assert "-gdir=res://test/" in rows["addons/gut/gut_cmdln.gd"].process.engine_args
    assert "-gtest=res://test/unit/b_test.gd" in rows["addons/gut/gut_cmdln.gd"].process.engine_args
    gdunit = rows["addons/gdUnit4/bin/GdUnitCmdTool.gd"]
    assert gdunit.process.engine_args[:2] == ("--add", "res://spec/")
    assert gdunit.expect.junit == ("user://reports/*/results.xml",)
    assert rows["addons/gut/gut_cmdln.gd"].expect.junit == ("user://junit*.xml",)


@pytest.mark.parametrize(
    ("files", "folder", "sentence"),
    [
        ({"manifest.toml": "mine"}, ".", "exists already"),
        ({"project.godot": "config_version=4\n"}, ".", "is a Godot 3 project"),
        ({"empty/project.godot": "config_version=5\n"}, "empty", "has no script, scene or resource"),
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
    proposal = propose(
        Program([read_outline("func _init():\n\tassert(x)\n\t" + "".join(pieces) + "\n\tquit()")])
    )
    assert not any(re.search(pattern, "") for pattern in [proposal.success or "x", *proposal.failure])


@pytest.mark.full
def test_a_project_is_adopted_with_two_commands(godot, tmp_path):
    brake = """
        if true: pass_test("PASS: Fail-safe brake holds.")
        else: fail("FAIL: it rolled away.")
        quit()
        """
    helpers = "func pass_test(text): print(text)\nfunc fail(text): print(text)"
    green = {
        "好 [1]": SMOKE,
        "brake": script(brake, helpers),
        "form": script('if true: print("✓ Missing name is refused")\nelse: print("✗ accepted")\nquit()'),
    }
    red = {
        "broken": script('if true: print("hp is wrong")\nprint("TEST_OK")\nquit()'),
        "banner": script('print("coins: ", -40)\nprint("=== Test Complete ===")\nquit()'),
        "chatter": script('await process_frame\nprint("crates=", 1)\nquit()'),
    }
    files = {
        "boss.gd": "extends Node\nvar hp =\n",
        "project.godot": SETTINGS + '[autoload]\nRadio="*res://radio.gd"\n',
        "radio.gd": 'extends Node\nfunc _ready():\n\tprint("✅ radio warmed up")\n',
        "tests/scene.tscn": scene("res://tests/node.gd"),
        "tests/node.gd": NODE_TEST,
        "tests/wiring.tscn": scene("res://tests/wiring.gd"),
        "tests/wiring.gd": 'extends Node\nfunc _ready():\n\tif true: push_error("no Ledger")\n',
    }
    write(tmp_path, files | {f"tests/{name}.gd": text for name, text in (green | red).items()})
    assert gdsmoke("init", cwd=tmp_path, env={"GODOT": "none"}).code == 0
    assert not (tmp_path / ".godot").exists()

    run = gdsmoke("run", cwd=tmp_path, env={"GODOT": godot})
    outcomes = {item.removesuffix("[godot]"): result.outcome for item, result in run.items.items()}
    assert outcomes == dict.fromkeys([*green, "boot", "scene"], "passed") | dict.fromkeys(
        [*red, "wiring", "check"], "failed"
    )
    assert "no evidence" in why(run.items["chatter[godot]"])


def test_project_with_nothing_to_run_still_gets_its_check(tmp_path):
    write(tmp_path, {"project.godot": "config_version=5\n", "item.gd": "extends Resource"})
    assert main(["init", str(tmp_path)]) == 0
    assert [row.name for row in load_manifest(tmp_path / "manifest.toml").rows] == ["check"]


def test_folders_of_tests_are_left_out_of_coverage(tmp_path):
    write(tmp_path, dict.fromkeys(["Tests/a.gd", "contest/b.gd", "src/tests.gd"], "extends Node"))
    assert main(["init", str(tmp_path)]) == 0
    assert list(load_manifest(tmp_path / "manifest.toml").targets["godot"].cov_omit) == ["Tests"]
