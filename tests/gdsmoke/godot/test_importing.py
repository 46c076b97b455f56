"""The import on the real engine: which changes lead to one, and that it leaves nothing stale."""

import json
import os
import shutil
import struct
import subprocess
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from gdsmoke.godot.engine import engine_version
from gdsmoke.godot.importing import Editor, content_digest, ensure_imported
from tests.support.harness import gdsmoke, why
from tests.support.importing import LEVEL_IMPORTER, LFS_POINTER, enabling, picture, plugin, program, reports
from tests.support.projects import write, write_manifest, write_project

UID, OTHER_UID = "uid://c4cp0al3ljsjv", "uid://b4cp0al3ljsjv"
SCENE = '[gd_scene format=3 uid="{}"]\n[node name="{}" type="Node"]\n'


def model(buffer):
    """A triangle whose corners lie in a file of their own."""
    accessor = {"bufferView": 0, "componentType": 5126, "count": 3, "type": "VEC3"}
    return json.dumps(
        {
            "asset": {"version": "2.0"},
            "scene": 0,
            "scenes": [{"nodes": [0]}],
            "nodes": [{"mesh": 0}],
            "meshes": [{"primitives": [{"attributes": {"POSITION": 0}}]}],
            "accessors": [accessor],
            "bufferViews": [{"buffer": 0, "byteLength": 36}],
            "buffers": [{"uri": buffer, "byteLength": 36}],
        }
    )


def corners(width):
    return struct.pack("<9f", 0, 0, 0, width, 0, 0, 0, 1, 0)


FILES = {
    **plugin("level", LEVEL_IMPORTER),
    "scale.gd": "const FACTOR = 1\n",
    "util.gd": "class_name Util\nextends RefCounted\n@export_range(0, 5) var a = 1\n",
    "plain.gd": "extends Node\nvar a = 1\n",
    "item.tres": '[gd_resource type="Resource" format=3 uid="uid://d4cp0al3ljsjv"]\n'
    '[resource]\nresource_name = "a"\n',
    "main.tscn": SCENE.format(UID, "First"),
    "other.tscn": SCENE.format(OTHER_UID, "Second"),
    "data/items.json": "[1]",
    "words.csv": "keys,en\nHELLO,Hi\n",
    "level.txt": "10",
    "untouched.txt": "7",
    "spoiled.txt": "3",
    "art/edited.svg": picture(4),
    "art/deleted.svg": picture(4),
    "art/restored.svg": LFS_POINTER,
    "art/scaled.svg": picture(4),
    "drafts/ignored.svg": picture(4),
    "art/ship.gltf": model("ship.bin"),
}
VALUES = {
    "level": 'load("res://level.txt").get_meta("hp")',
    "untouched": 'load("res://untouched.txt").get_meta("hp")',
    "spoiled": 'load("res://spoiled.txt").get_meta("hp")',
    **{
        name: f'load("res://art/{name}.svg").get_width()'
        for name in ("edited", "deleted", "restored", "scaled")
    },
    "ignored": 'load("res://drafts/ignored.svg").get_width()',
    "ship": 'int(load("res://art/ship.gltf").get_state().get_node_property_value(1, 0).get_aabb().size.x)',
    "uid": f'load("{UID}").get_state().get_node_name(0)',
    "word": 'load("res://words.en.translation").get_message("HELLO")',
    "named": "Util.new().a",
}
TARGET = {"godot": {"project": "."}}


def run_expecting(project, **values):
    rows = [{"script": f"rows/{name}.gd", "returns": {"it": value}} for name, value in values.items()]
    run = gdsmoke("run", write_manifest(project, TARGET, rows))
    return run, {result.row: why(result) for result in run.items.values() if not result.outcome.green}


def replace_in(file, old, new, *, keep_date=False):
    before = file.stat()
    assert old in file.read_text()
    file.write_text(file.read_text().replace(old, new))
    if keep_date:
        os.utime(file, ns=(before.st_atime_ns, before.st_mtime_ns))


@pytest.fixture(scope="module")
def imported(godot, tmp_path_factory):
    """A project that two runs have imported at once, and those runs."""
    rows = {f"rows/{name}.gd": reports(expression) for name, expression in VALUES.items()}
    project = write_project(tmp_path_factory.mktemp("imported"), FILES | rows, enabling("level"))
    (project / "art/ship.bin").write_bytes(corners(2))
    rows = [{"script": f"rows/{name}.gd", "returns": {"it": 4}} for name in ("edited", "restored")]
    manifest = write_manifest(project, TARGET, rows)
    with ThreadPoolExecutor() as pool:
        return project, list(pool.map(lambda _: gdsmoke("run", manifest), range(2)))


@pytest.fixture
def project(imported, tmp_path):
    return shutil.copytree(imported[0], tmp_path / "game")


@pytest.fixture(scope="module")
def would_import(godot, tmp_path_factory):
    """Says whether an import would start, without paying for one."""
    scratch = tmp_path_factory.mktemp("scratch")
    version, idle = engine_version(Path(godot), scratch, scratch), program(scratch / "idle", "")

    def ask(project):
        said = []
        ensure_imported(project, Editor(idle, version, scratch, scratch, 60, said.append))
        return bool(said)

    return ask


def test_concurrent_runs_import_once_and_both_name_the_lfs_pointer(imported):
    _, runs = imported
    assert sum("Importing" in run.out for run in runs) == 1
    for run in runs:
        assert run.items["edited[godot]"].outcome.green
        assert "res://art/restored.svg is a Git LFS pointer" in run.items["restored[godot]"].problems[0].text


def editing(name, old, new):
    return lambda project: replace_in(project / name, old, new)


def adding(name, text=""):
    return lambda project: write(project / name, text)


def removing(name):
    return lambda project: (project / name).unlink()


HARMLESS = {
    "a touch of everything": lambda project: [each.touch() for each in project.glob("[!.]*/*")],
    "a body": editing("plain.gd", "a = 1", "a = 2"),
    "a class's first member": editing("util.gd", "(0, 5)", "(0, 9)"),
    "a comment in the header": editing("util.gd", "extends", "# Why.\nextends"),
    "a resource's value": editing("item.tres", '"a"', '"b"'),
    "a scene's node": editing("main.tscn", "First", "Last"),
    "data": editing("data/items.json", "1", "2"),
    "a new script with no class name": adding("new.gd", "extends Node"),
    "a report": adding("junit.xml", "<a/>"),
    "a hidden file": adding(".notes/a.svg"),
    "an autoload": editing(
        "project.godot", "[editor_plugins]", '[autoload]\nA="*res://plain.gd"\n[editor_plugins]'
    ),
}
WEIGHTY = {
    "a class name": editing("plain.gd", "extends", "class_name Plain extends"),
    "a base": editing("util.gd", "RefCounted", "Node"),
    "a tool annotation": editing("util.gd", "class_name", "@tool\nclass_name"),
    "a moved script": lambda project: (project / "plain.gd").rename(project / "moved.gd"),
    "a deleted scene": removing("main.tscn"),
    "a uid": editing("item.tres", "d4cp", "a4cp"),
    "a new asset": adding("art/new.png"),
    "a new file for the plugin": adding("second.txt", "1"),
    "the first file of a kind that an importer mentions": adding("first.yaml"),
    "a new kind of file": adding("talk.dialogue"),
    "an extension": adding("bin/a.gdextension"),
    "a model's part": adding("art/ship.bin", "x"),
    "a deleted .import file": removing("art/edited.svg.import"),
    "a plugin's body": editing("addons/level/plugin.gd", "1.0", "2.0"),
    "what an importer reads": editing("scale.gd", "1", "2"),
    "a plugin turned off": editing("project.godot", '"res://addons/level/plugin.cfg"', ""),
    "a deleted uid cache": removing(".godot/uid_cache.bin"),
    "a changed class cache": editing(".godot/global_script_class_cache.cfg", "Util", "Tool"),
    "a deleted product": lambda project: next(project.glob(".godot/imported/edited*.ctex")).unlink(),
    "a damaged record": adding(".godot/gdsmoke-import.json", "[damaged"),
}


@pytest.mark.parametrize("change", [*HARMLESS, *WEIGHTY])
def test_what_leads_to_an_import(project, would_import, change):
    assert not would_import(project)
    (HARMLESS | WEIGHTY)[change](project)
    assert would_import(project) == (change in WEIGHTY)


def test_warm_run_sees_every_edit_as_a_fresh_checkout_would(project):
    write(project / "level.txt", "999")
    write(project / "spoiled.txt", "three")
    replace_in(project / "scale.gd", "1", "2")
    replace_in(project / "art/edited.svg", 'width="4"', 'width="8"', keep_date=True)
    replace_in(project / "art/scaled.svg.import", "svg/scale=1.0", "svg/scale=3.0", keep_date=True)
    replace_in(project / "main.tscn", UID, OTHER_UID, keep_date=True)
    replace_in(project / "other.tscn", OTHER_UID, UID, keep_date=True)
    replace_in(project / "util.gd", "Util", "Tool", keep_date=True)
    replace_in(project / "words.csv", "Hi", "Yo", keep_date=True)
    write(project / "art/restored.svg", picture(5))
    write(project / "drafts/.gdignore", "")
    (project / "art/deleted.svg").unlink()
    (project / "art/ship.bin").write_bytes(corners(6))

    new = {
        "level": 1998,
        "untouched": 14,
        "edited": 8,
        "scaled": 12,
        "restored": 5,
        "ship": 6,
        "uid": "Second",
    }
    run, reds = run_expecting(project, **new, word="Yo", deleted=4, ignored=4, named=1, spoiled=3)
    assert sorted(reds) == ["deleted", "ignored", "named", "spoiled"], run.out
    assert reds["spoiled"].startswith("res://spoiled.txt failed to import: not a number: three")
    assert '"Util" not declared' in reds["named"]
    assert "deleted.svg is gone, so delete its .import file" in run.out


def test_content_digest_ignores_the_import_line_endings_and_results(project):
    before = content_digest(project)
    shutil.rmtree(project / ".godot")
    for file in [*project.rglob("*.uid"), *project.glob("art/*.import")]:
        file.unlink()
    for file in (project / "util.gd", project / "art/edited.svg"):
        file.write_bytes(file.read_bytes().replace(b"\n", b"\r\n"))
    shutil.copy(Path(__file__).parents[1] / "reports/format_1.json", project / "shard-1.json")
    write(project / "smoke.log", "")
    digests = [content_digest(project)]
    assert digests == [before]
    for name in ("util.gd", "art/edited.svg", "data/items.json"):
        write(project / name, "changed")
        digests.append(content_digest(project))
    assert len(set(digests)) == len(digests)


@pytest.mark.full
def test_rows_stay_green_while_another_run_imports(project):
    rows = [{"name": f"r{number}", "script": "rows/edited.gd", "returns": {"it": 4}} for number in range(40)]
    manifest = write_manifest(project, TARGET, rows)
    begin = 'FileAccess.open("res://.begun", FileAccess.WRITE)'
    replace_in(project / "rows/edited.gd", "    report()", f"    {begin}\n    report()")
    with ThreadPoolExecutor() as pool:
        first = pool.submit(gdsmoke, "run", manifest, "-j1")
        while not (project / ".begun").exists() and not first.done():
            time.sleep(0.05)
        write(project / "art/edited.svg", picture(4) + "\n")
        second = gdsmoke("run", manifest, "--row", "r1")
    assert ("Importing" in second.out, second.code, first.result().code) == (True, 0, 0), first.result().out


@pytest.mark.full
def test_asset_that_an_editor_imported_and_git_put_back_is_imported_again(godot, project, tmp_path):
    write(project / "art/edited.svg", picture(9))
    home = dict.fromkeys(("XDG_CONFIG_HOME", "XDG_DATA_HOME"), str(tmp_path))
    command = [godot, "--headless", "--path", project, "--import"]
    subprocess.run(command, env=os.environ | home, capture_output=True, timeout=300, check=True)
    write(project / "art/edited.svg", picture(4))
    assert run_expecting(project, edited=4)[1] == {}


@pytest.mark.full
def test_data_folder_that_is_not_hidden(godot, tmp_path):
    files = {"util.gd": FILES["util.gd"], "rows/named.gd": reports(VALUES["named"])}
    project = write_project(tmp_path, files, "config/use_hidden_project_data_directory=false")
    runs = [run_expecting(project, named=1)[0] for _ in range(2)]
    shutil.rmtree(project / "godot")
    runs.append(run_expecting(project, named=1)[0])
    assert [(run.code, "Importing" in run.out) for run in runs] == [(0, True), (0, False), (0, True)]
    assert not (project / ".godot").exists()


GENERATOR = """
func _enter_tree():
    var name = FileAccess.get_file_as_string("res://name.cfg").strip_edges()
    var code = "class_name %s\\nconst A = 1\\n" % name
    FileAccess.open("res://made.gd", FileAccess.WRITE).store_string(code)
"""


@pytest.mark.full
def test_plugins_that_need_a_second_pass_get_it(godot, tmp_path):
    """One writes a class, and the other cannot load until its icon has been imported."""
    files = {
        **plugin("maker", GENERATOR),
        **plugin("level", 'const ICON = preload("res://icon.svg")\n' + LEVEL_IMPORTER),
        "icon.svg": picture(4),
        "name.cfg": "Made",
        "level.txt": "10",
        "scale.gd": FILES["scale.gd"],
        "rows/level.gd": reports(VALUES["level"]),
        "rows/made.gd": reports("Made.A"),
    }
    project = write_project(tmp_path, files, enabling("maker", "level"))
    run, reds = run_expecting(project, level=10, made=1)
    assert (reds, run.out.count("another pass")) == ({}, 1), run.out
    write(project / "name.cfg", "Other")
    assert list(run_expecting(project, level=10, made=1)[1]) == ["made"]


@pytest.mark.full
def test_plugins_errors_alone_lead_to_a_second_pass(godot, tmp_path):
    """No file changes during the first pass, which would be a reason of its own."""
    files = {
        **plugin("level", 'const ICON = preload("res://icon.svg")\n' + LEVEL_IMPORTER),
        "icon.svg": picture(4),
        "level.txt": "10",
        "scale.gd": FILES["scale.gd"],
        "rows/level.gd": reports(VALUES["level"]),
    }
    run, reds = run_expecting(write_project(tmp_path, files, enabling("level")), level=10)
    assert (reds, run.out.count("another pass")) == ({}, 1), run.out


@pytest.mark.full
def test_plugin_that_does_not_compile_is_named_on_the_row_that_needs_it(godot, tmp_path):
    files = {**plugin("level", LEVEL_IMPORTER), "level.txt": "10", "rows/level.gd": reports(VALUES["level"])}
    project = write_project(tmp_path, files, enabling("level"))
    run, _ = run_expecting(project, level=10)
    assert "res://scale.gd" in run.only.notes[0]
    assert "res://addons/level/plugin.gd:" in run.only.notes[0]
    write(project / "scale.gd", FILES["scale.gd"])
    assert run_expecting(project, level=10)[1] == {}


@pytest.mark.full
def test_first_import_of_an_extension_is_green(godot, tmp_path):
    if not shutil.which("cc"):
        pytest.skip("needs a C compiler")
    library = '[libraries]\nlinux = "res://libkiln.so"\nmacos = "res://libkiln.so"'
    configuration = '[configuration]\nentry_symbol = "kiln_start"\ncompatibility_minimum = "4.4"'
    files = {
        "kiln.gdextension": f"{configuration}\n{library}",
        "rows/kiln.gd": reports('int(ClassDB.class_exists("Kiln"))'),
    }
    project, source = write_project(tmp_path, files), Path(__file__).with_name("kiln.c")
    subprocess.run(["cc", "-shared", "-fPIC", "-o", project / "libkiln.so", source], check=True)
    assert run_expecting(project, kiln=1)[1] == {}


@pytest.mark.full
def test_blend_file_needs_the_users_blender(godot, tmp_path, monkeypatch):
    files = {
        "crate.blend": "BLENDER-v300",
        "art/edited.svg": picture(4),
        "rows/edited.gd": reports(VALUES["edited"]),
    }
    project = write_project(tmp_path / "game", files)
    monkeypatch.setenv("XDG_CONFIG_HOME", str(tmp_path / "config"))
    assert "Blender path is invalid or not set" in run_expecting(project, edited=4)[1]["edited"]

    blender = program(tmp_path / "my blender/blender", "echo Blender 4.2.0")
    setting = f'filesystem/import/blender/blender_path = "{blender}"'
    settings = f'[gd_resource type="EditorSettings" format=3]\n[resource]\n{setting}\n'
    file = write(tmp_path / "config/godot/editor_settings-4.3.tres", settings)
    run, reds = run_expecting(project, edited=4)
    assert (reds, file.read_text()) == ({}, settings), run.out


@pytest.mark.full
def test_second_engine_of_a_run_imports_in_a_copy(godot, project, tmp_path):
    other = program(
        tmp_path / "other", f'case "$*" in *--version*) echo 4.99.dev;; *) exec "{godot}" "$@";; esac'
    )
    targets = {**TARGET, "next": {"project": ".", "binary": str(other)}}
    manifest = write_manifest(project, targets, [{"script": "rows/edited.gd", "returns": {"it": 4}}])
    runs = [gdsmoke("run", manifest) for _ in range(2)]
    assert [(run.code, run.out.count("Importing")) for run in runs] == [(0, 1), (0, 0)], runs[1].out
    assert f"Importing a private copy of {project} ..." in runs[0].out


@pytest.mark.full
def test_long_log_does_not_stall_the_import(godot, tmp_path):
    """Thousands of assets log as much. With the editor's default limit, this takes many minutes."""
    chatter = plugin("chatter", "func _enter_tree():\n    for line in 60000:\n        print(line)\n")
    project = write_project(tmp_path, {**chatter, "rows/one.gd": reports("1")}, enabling("chatter"))
    assert run_expecting(project, one=1)[1] == {}


@pytest.mark.parametrize(
    ("name", "is_content"),
    [
        ("obj/items.json", True),
        ("target/dummy.json", True),
        ("obj/project.assets.json", False),
        ("obj/Game.csproj.nuget.dgspec.json", False),
        ("target/debug/build/a/out/api.json", False),
    ],
)
def test_content_digest_tells_the_games_data_from_a_build_in_the_same_folder(tmp_path, name, is_content):
    before = content_digest(write_project(tmp_path, {}))
    write(tmp_path / name, "{}")
    assert (content_digest(tmp_path) != before) == is_content
