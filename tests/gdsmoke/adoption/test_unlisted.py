"""Tests that were added after the manifest was written, at `gdsmoke run` and at `gdsmoke init --update`."""

import subprocess
import sys

import pytest

from gdsmoke.adoption.frameworks import GDUNIT, GUT
from gdsmoke.adoption.unlisted import unlisted_tests
from gdsmoke.cli import main
from gdsmoke.manifest.load import load_manifest
from gdsource.project import Project
from tests.support.harness import REPO, environment, gdsmoke
from tests.support.projects import script, write, write_manifest, write_project

PASSING = script('print("PASS oven")\nquit()')
FAILING = script('print("FAIL kettle: cold")\nquit(1)')
SUITE = "extends GutTest\nfunc test_it():\n\tpass\n"
SCENE = (
    '[gd_scene format=3]\n[ext_resource type="Script" path="res://tests/node.gd" id="1"]\n'
    '[node name="A" type="Node"]\nscript = ExtResource("1")\n'
)
# The row runs on the command, so that these runs need no engine.
TARGETS = '[targets.godot]\nproject = "."\n[targets.fake]\ncommand = ["{python}", "-c"]\n'
ROWS = "".join(
    f'[[smoke]]\nname = "{name}"\ntargets = ["fake"]\nargs = ["print(\'PASS a\')"]\n' for name in "ab"
)


@pytest.fixture
def project(tmp_path):
    write_project(
        tmp_path, {"tests/test_oven.gd": PASSING, "addons/gut/gut_cmdln.gd": "", "test/test_a.gd": SUITE}
    )
    assert main(["init", str(tmp_path)]) == 0
    return tmp_path


def unlisted(folder):
    found = unlisted_tests(load_manifest(folder / "manifest.toml"), Project(folder))
    return [path.removeprefix("res://") for path in found]


def append(folder, text):
    with (folder / "manifest.toml").open("a", encoding="utf-8") as file:
        file.write(text)


@pytest.mark.parametrize(
    "files",
    [
        {"tests/test_kettle.gd": FAILING},
        {"tests/deep/kettle.gd": FAILING},
        {"kettle_smoke.gd": FAILING},
        {"tests/kettle.gd": 'extends "test_oven.gd"\n'},
        {"tests/kettle.tscn": SCENE, "tests/node.gd": "extends Node\nfunc _ready():\n\tget_tree().quit(1)\n"},
        {"tests/kettle.tscn": SCENE, "tests/node.gd": "extends Node\nfunc _ready():\n\tassert(false)\n"},
        {"spec/test_kettle.gd": SUITE},
        {"test/kettle_test.gd": SUITE},
        {
            "test/test_kettle.gd": SUITE.replace("GutTest", "GdUnitTestSuite"),
            GDUNIT.removeprefix("res://"): "",
        },
    ],
)
def test_a_new_test_is_unlisted_until_the_update(project, files):
    assert unlisted(project) == []
    for name, text in files.items():
        write(project / name, text)
    assert unlisted(project) == [next(iter(files))]
    before = len(load_manifest(project / "manifest.toml").rows)
    assert main(["init", "--update", str(project)]) == 0
    assert unlisted(project) == []
    assert len(load_manifest(project / "manifest.toml").rows) == before + 1


def test_helpers_fixtures_tools_and_suites_in_a_listed_folder_are_no_new_tests(project):
    files = {
        "tests/helper.gd": "extends RefCounted\nfunc check(holds):\n\tassert(holds)\n",
        "tests/base.gd": "extends SceneTree\nfunc check(holds):\n\tassert(holds)\n",
        "tests/fixture.tscn": '[gd_scene format=3]\n[node name="A" type="Node"]\n',
        "tests/generate_maps.gd": script("quit()"),
        "test/unit/test_b.gd": SUITE,
        "addons/other/test_theirs.gd": FAILING,
    }
    for name, text in files.items():
        write(project / name, text)
    assert unlisted(project) == []


@pytest.mark.parametrize(
    "text",
    [
        '# [[smoke]]\n# script = "tests/new/test_kettle.gd"\n',
        "# It is too slow: res://tests/new/test_kettle.gd.\n",
        "# These are run by hand: res://tests/new/*\n",
        '[[smoke]]\nscript = "res://tests/new/*.gd"\nexclude = "test_kettle.gd"\n',
    ],
)
def test_a_comment_or_an_exclusion_leaves_a_test_out_on_purpose(project, text):
    write(project / "tests/new/test_kettle.gd", FAILING)
    write(project / "tests/new/test_pot.gd", PASSING)
    append(project, text)
    assert "tests/new/test_kettle.gd" not in unlisted(project)


def test_the_sample_has_no_unlisted_test():
    assert unlisted_tests(load_manifest(REPO / "manifest.toml"), Project(REPO / "game")) == []


@pytest.mark.parametrize("start", [b"", b"\xef\xbb\xbf"])
@pytest.mark.parametrize(
    ("newline", "ending"), [(b"\n", b"\n"), (b"\r\n", b"\r\n"), (b"\n", b"# no line break")]
)
def test_the_update_only_appends(project, start, newline, ending):
    manifest = project / "manifest.toml"
    old = start + (manifest.read_bytes() + "#   mine,  é \n".encode()).replace(b"\n", newline) + ending
    manifest.write_bytes(old)
    write(project / "more/test_oven.gd", FAILING)
    write(project / "tools/generate [é].gd", PASSING)
    assert main(["init", "--update", str(manifest)]) == 0
    new = manifest.read_bytes()
    assert new.startswith(old)
    assert new.count(b"\n") == new.count(newline)
    assert load_manifest(manifest).rows[-1].kind.path == "res://more/test_oven.gd"
    assert main(["init", "--update", str(project)]) == 0
    assert manifest.read_bytes() == new


def test_an_update_that_would_spoil_the_manifest_is_refused(project, capsys):
    text = 'smoke = [{ script = "tests/test_oven.gd" }]\n[targets.godot]\nproject = "."\n'
    write(project / "manifest.toml", text)
    assert main(["init", "--update", str(project)]) == 2
    assert "is unchanged" in capsys.readouterr().err
    assert (project / "manifest.toml").read_text() == text


@pytest.mark.parametrize(
    ("key", "options", "code", "is_told"),
    [
        ('unlisted_tests = "red"', [], 1, True),
        ('unlisted_tests = "red"', ["-k", "a[fake]"], 0, True),
        ("", [], 0, True),
        ('unlisted_tests = "ignore"', [], 0, False),
    ],
)
def test_a_run_says_what_has_no_row(tmp_path, key, options, code, is_told):
    write_project(tmp_path, {"tests/test_kettle.gd": FAILING, "manifest.toml": f"{key}\n{TARGETS}{ROWS}"})
    run = gdsmoke("run", "-j1", *options, cwd=tmp_path)
    assert (run.code, "res://tests/test_kettle.gd" in run.out, "init --update" in run.out) == (
        code,
        is_told,
        is_told,
    )


def test_shards_say_it_once_and_so_does_plain_pytest(tmp_path):
    manifest = f'unlisted_tests = "red"\n{TARGETS}{ROWS}'
    write_project(tmp_path, {"tests/test_kettle.gd": FAILING, "manifest.toml": manifest})
    for shard in (1, 2):
        gdsmoke("run", "-j1", f"--shard={shard}/2", "--json", f"{shard}.json", cwd=tmp_path)
    merged = gdsmoke("report", "1.json", "2.json", cwd=tmp_path)
    assert (merged.code, merged.out.count("test_kettle.gd")) == (1, 1)

    command = [sys.executable, "-m", "pytest", "manifest.toml"]
    done = subprocess.run(command, cwd=tmp_path, env=environment(), capture_output=True, text=True)
    assert (done.returncode, "test_kettle.gd" in done.stdout) == (1, True)


@pytest.mark.parametrize(
    ("arguments", "settings", "missed"),
    [
        (["-gdir=res://test"], None, "test/b_test.gd test/deep/test_c.gd"),
        (["-gdir", "test", "-ginclude_subdirs"], None, "test/b_test.gd"),
        (["-gdir=res://test", "-gprefix=", "-gsuffix=_test.gd"], None, "test/deep/test_c.gd test/test_a.gd"),
        (["-gdir=res://test", "-gdir=res://test/deep", "-gtest=test/b_test.gd"], None, ""),
        ([], '{"dirs": ["res://test/"], "include_subdirs": true}', "test/b_test.gd"),
        (
            ["-gdir=res://test/deep"],
            '{"dirs": ["res://test/"], "prefix": ""}',
            "test/b_test.gd test/test_a.gd",
        ),
        (["-gconfig="], '{"dirs": ["res://test/"]}', "test/b_test.gd test/deep/test_c.gd test/test_a.gd"),
        ([], '{"dirs": 3', "test/b_test.gd test/deep/test_c.gd test/test_a.gd"),
    ],
)
def test_a_suite_counts_as_run_only_where_gut_looks(tmp_path, arguments, settings, missed):
    files = dict.fromkeys(["test/test_a.gd", "test/b_test.gd", "test/deep/test_c.gd"], SUITE)
    write_project(
        tmp_path,
        files | {"addons/gut/gut_cmdln.gd": ""} | ({".gutconfig.json": settings} if settings else {}),
    )
    write_manifest(tmp_path, {"godot": {"project": "."}}, [{"script": GUT, "engine_args": arguments}])
    assert unlisted(tmp_path) == missed.split()
    assert main(["init", "--update", str(tmp_path)]) == 0
    assert unlisted(tmp_path) == []


def test_init_names_the_suites_that_guts_settings_pass_over(tmp_path, capsys):
    files = {"test/test_a.gd": SUITE, "samples/test_b.gd": SUITE, "addons/gut/gut_cmdln.gd": ""}
    write_project(tmp_path, files | {".gutconfig.json": '{"dirs": ["res://test"]}'})
    assert main(["init", str(tmp_path)]) == 0
    assert "res://samples/test_b.gd" in (tmp_path / "manifest.toml").read_text()
    write(tmp_path / "samples/test_c.gd", SUITE)
    assert unlisted(tmp_path) == ["samples/test_c.gd"]
