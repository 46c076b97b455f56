"""Rows inside real debug and release exports of one small game."""

import pytest

from gdsmoke.godot.exporting.packs import Exporter
from gdsmoke.godot.exporting.presets import choose_preset
from tests.support.harness import gdsmoke, why
from tests.support.projects import script, write, write_manifest, write_project

PRESETS = """
    [preset.0]
    name="Desktop"
    platform="Linux"
    export_filter="all_resources"
    include_filter="data/packed.txt"
    exclude_filter="tests/*, spells/*"
    [preset.0.options]
    binary_format/architecture="x86_64"
"""
ITEM = """
    [gd_resource type="Resource" format=3]
    [ext_resource type="Script" path="res://item.gd" id="1"]
    [resource]
    script = ExtResource("1")
    price = {}
"""
SCENE = """
    [gd_scene format=3]
    [ext_resource type="Script" path="{}" id="1"]
    [node name="Main" type="Node"]
    script = ExtResource("1")
"""
SHOP = """
    extends Node
    var prices := []
    func _ready():
        for name in ResourceLoader.list_directory("res://data/items"):
            prices.append(load("res://data/items/" + name).price)
        if prices.min() < 0:
            print("FATAL negative_price: ", prices.min())
            get_tree().quit(1)
"""
GAME = {
    "export_presets.cfg": PRESETS,
    "shop.gd": SHOP,
    "item.gd": "extends Resource\n@export var price := 0",
    "data/items/a.tres": ITEM.format(1),
    "data/items/b.tres": ITEM.format(2),
    "data/names.txt": "Ada",
    "data/packed.txt": "Ada",
    "data/icon.svg": '<svg xmlns="http://www.w3.org/2000/svg" width="2" height="2"/>',
    "main.tscn": SCENE.format("res://main.gd"),
    "main.gd": 'extends Node\nfunc _ready(): print("PASS main scene")',
    "spells/fire.gd": "const HEAT = 3",
    "spawner.gd": "func count():\n\tif Engine.is_editor_hint(): EditorInterface.save_scene()\n\treturn 3",
    "adapter.gd": 'func create(_name, _root): return Engine.get_main_loop().root.get_node("Shop")',
    "tests/base.gd": """
        class_name BaseTest extends SceneTree
        func check(ok):
            print("PASS a" if ok else "FAIL a")
            quit(0 if ok else 1)
    """,
    "tests/names.txt": "Ada",
    "tests/scene.tscn": SCENE.format("res://tests/scene.gd"),
    "tests/scene.gd": """
        extends Node
        func _ready():
            print("PASS ", get_tree().root.get_children().size())
            get_tree().quit()
    """,
    "tests/hidden.tscn": SCENE.format("res://tests/hidden.gd"),
    "tests/hidden.gd": """
        extends Node
        func _ready():
            print("PASS a")
            if OS.has_feature("template"): get_tree().call("quit", 1)
            get_tree().quit()
    """,
    "tests/idle.gd": "extends SceneTree",
}
FRAME = "await process_frame\n"
SCRIPTS = {
    "tree": FRAME
    + """check(root.get_children().size() == 1 and current_scene == null and get_script().resource_path
        == "res://tests/tree.gd" and ProjectSettings.get_setting("application/run/main_scene") == "res://main.tscn")""",
    "build": 'print("VALUE build ", OS.has_feature("template"), OS.is_debug_build())\ncheck(true)',
    "included": 'check(FileAccess.get_file_as_string("res://data/packed.txt") == "Ada")',
    "text": 'check(FileAccess.get_file_as_string("res://data/names.txt") == "Ada")',
    "test_data": 'check(FileAccess.file_exists("res://tests/names.txt"))',
    "spell": 'check(ResourceLoader.exists("res://spells/fire.gd"))',
    "listing": 'check("a.tres" in DirAccess.get_files_at("res://data/items"))',
    "asserting": "var gold := []\nassert(gold.resize(1) == OK)\ncheck(gold.size() == 1)",
    "editor_class": 'var spawner = load("res://spawner.gd")\ncheck(spawner.can_instantiate())',
    "bad_key": "(func(): print({}[str(1)])).call()\ncheck(true)",
    "by_zero": "(func(zero: int): print(1 / zero)).call(0)\ncheck(true)",
    "overwritten": 'print("PASS a")\nif OS.has_feature("template"): quit(1)\nquit(0)',
    "prices": FRAME + 'print("VALUE prices ", root.get_node("Shop").prices)\ncheck(true)',
    "icon": 'check(load("res://data/icon.svg").get_width() == 5)',
}
ALL, MOUNT = ["editor", "debug", "release"], {"mount": "res://data/items"}
# Each row has its keys, and what is in its problems in the editor, the debug and the release build.
ROWS = {
    "tree": ({}, "", "", ""),
    "included": ({}, "", "", ""),
    "scene": ({"script": "tests/scene.tscn", "checks": ["2"]}, "", "", ""),
    "boot": ({"script": None, "frames": 3, "checks": ["main scene"]}, "", "", ""),
    "boot_script": ({"script": "tests/idle.gd", "frames": 3}, None, "", None),
    "calls": ({"script": None, "calls": "calls.jsonl"}, None, None, ""),
    "text": ({}, None, "the pack lacks res://data/names.txt; add it to the include_filter", None),
    "test_data": ({}, None, "the pack lacks res://tests/names.txt", None),
    "spell": ({}, None, "the pack lacks res://spells/fire.gd; take it out of the exclude_filter", None),
    "listing": ({}, None, "res://tests/listing.gd:3: likely reason: in an export a folder lists", None),
    "asserting": ({}, None, "", "res://tests/asserting.gd:4: likely reason: a release build leaves out"),
    "editor_class": ({}, None, None, "res://spawner.gd:2: likely reason: an export has no editor classes"),
    "bad_key": ({}, None, None, "res://tests/bad_key.gd:3: in the debug build: SCRIPT ERROR"),
    "by_zero": ({}, None, None, "res://tests/by_zero.gd:3: in the debug build: SCRIPT ERROR: Division by"),
    "overwritten": ({"tripwires": True}, None, None, "res://tests/overwritten.gd:4: "),
    "hidden": ({"script": "tests/hidden.tscn", "tripwires": True}, None, "res://tests/hidden.gd:", None),
    "prices": (
        MOUNT | {"root": "roots/more", "remove": "b.tres", "returns": {"prices": [5, 7]}, "tripwires": True},
        "",
        "",
        "",
    ),
    "dies": (
        MOUNT | {"script": None, "frames": 5, "root": "roots/bad", "fatal": "negative_price"},
        "",
        "",
        "",
    ),
    "lives": (
        MOUNT | {"script": None, "frames": 5, "root": "roots/more", "fatal": "negative_price"},
        None,
        "exited 0",
        None,
    ),
    "mounted_text": (
        {"script": "tests/text.gd", "mount": "data", "root": "roots/text"},
        "",
        "the pack lacks",
        None,
    ),
}


def manifest(folder, rows, **keys):
    editor = {"project": "game", "adapter": "adapter.gd"}
    targets = {"editor": editor} | {build: editor | {"export": build} | keys for build in ALL[1:]}
    return write_manifest(folder, targets, rows, {"tripwires": False})


@pytest.fixture(scope="module")
def folder(templates, tmp_path_factory):
    folder = tmp_path_factory.mktemp("exports")
    tests = {
        f"tests/{name}.gd": script(body).replace("SceneTree", "BaseTest") for name, body in SCRIPTS.items()
    }
    write_project(
        folder / "game", GAME | tests, 'run/main_scene="res://main.tscn"\n[autoload]\nShop="*res://shop.gd"'
    )
    for name, price in {"more/a": 5, "more/c": 7, "bad/b": -1}.items():
        write(folder / f"roots/{name}.tres", ITEM.format(price))
    write(folder / "roots/text/names.txt", "Ada")
    write(folder / "roots/icon/icon.svg", GAME["data/icon.svg"].replace('"2"', '"5"'))
    write(folder / "calls.jsonl", '{"format": 2}\n{"get": "shop.prices", "returns": [1, 2]}')
    return folder


@pytest.fixture(scope="module")
def run(folder):
    rows = [
        {
            "name": name,
            "script": f"tests/{name}.gd",
            "targets": [each for each, text in zip(ALL, texts, strict=True) if text is not None],
        }
        | keys
        for name, (keys, *texts) in ROWS.items()
    ]
    rows += [
        {"name": build, "script": "tests/build.gd", "targets": [build], "returns": {"build": f"true{text}"}}
        for build, text in (("debug", "true"), ("release", "false"))
    ]
    return gdsmoke(
        "run",
        manifest(folder, [{key: value for key, value in row.items() if value is not None} for row in rows]),
        "-j2",
    )


@pytest.mark.parametrize(
    ("item", "text"),
    [
        (f"{name}[{target}]", text)
        for name, (_, *texts) in ROWS.items()
        for target, text in zip(ALL, texts, strict=True)
        if text is not None
    ]
    + [("debug[debug]", ""), ("release[release]", "")],
)
def test_verdict(run, item, text):
    result = run.items[item]
    assert (result.outcome.red, text in why(result)) == (bool(text), True), why(result) + result.log


def test_says_when_only_the_export_is_red(run):
    said = {item: "\n".join(result.notes) for item, result in run.items.items()}
    assert "green in the editor, and red only in this export" in said["text[debug]"]
    assert "green in the editor and on the debug template" in said["asserting[release]"]
    assert "green in the editor" not in said["lives[debug]"]


def test_exports_once_and_leaves_the_project_alone(run, folder):
    assert run.out.count("Exporting") == 1
    assert not (folder / "game/.godot/exported").exists()
    assert (folder / "game/data/items/a.tres").read_text().endswith("price = 1\n")
    write(folder / "game/report.xml", "")
    again = gdsmoke("run", folder / "manifest.toml", "-k", "tree[debug]")
    assert (again.code, "Exporting" in again.out) == (0, False), again.out


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        ({"template": "roots"}, "there is no debug export template in"),
        ({"template": "old"}, "is of Godot 4.1.stable, and the engine is"),
        ({"preset": "Desktp"}, 'has no preset "Desktp" (did you mean "Desktop"?)'),
    ],
)
def test_missing_template_or_preset_is_named(run, folder, tmp_path, keys, message):
    (tmp_path / "game").symlink_to(folder / "game")
    (tmp_path / "roots").mkdir()
    write(tmp_path / "old", "#!/bin/sh\necho 4.1.stable").chmod(0o755)
    rows = [{"script": "tests/tree.gd", "targets": ALL[:2]}]
    refused = gdsmoke("run", manifest(tmp_path, rows, **keys))
    assert (refused.code, message in refused.out) == (2, True), refused.out
    if "template" in keys:
        excused = gdsmoke("run", manifest(tmp_path, rows, optional=True, **keys), "-j1")
        assert (excused.code, excused.items["tree[debug]"].outcome) == (0, "not run")


@pytest.mark.full
def test_mounted_asset_is_imported_and_exported(folder):
    row = {"script": "tests/icon.gd", "mount": "data", "root": "roots/icon", "targets": ALL[:2]}
    done = gdsmoke("run", manifest(folder, [row]))
    assert done.code == 0, done.out


@pytest.mark.full
def test_default_preset_follows_edits_and_ignores_the_ban_on_overrides(templates, tmp_path):
    """With its `exported` folder kept, the engine would drop the scene's 5 and give the new default."""
    files = {
        "main.tscn": SCENE.format("res://main.gd") + "    hp = 5\n",
        "main.gd": "extends Node\n@export var hp := 5",
        "hp.gd": script(
            'print("VALUE hp ", [load("res://main.tscn").instantiate().hp, load("res://main.gd").new().hp])\nquit()'
        ),
    }
    game = write_project(tmp_path / "game", files, "config/disable_project_settings_override=true")
    for default in (5, 6):
        write(game / "main.gd", f"extends Node\n@export var hp := {default}")
        row = {"script": "hp.gd", "targets": ["release"], "returns": {"hp": [5, default]}}
        done = gdsmoke("run", manifest(tmp_path, [row]))
        assert done.code == 0, done.out


@pytest.mark.parametrize(
    ("name", "is_stale"),
    [
        ("obj/items.json", True),
        ("obj/project.assets.json", True),
        ("node_modules/a/data.json", True),
        ("words.en.translation", True),
        ("log.txt", False),
        ("results.json", False),
    ],
)
def test_pack_is_made_again_for_any_file_that_it_may_hold(tmp_path, name, is_stale):
    game = write_project(tmp_path / "game", {})
    exporter = Exporter(tmp_path, "4.6", 1, tmp_path, tmp_path, print)
    start = '{"format": 1, "manifest": ' if name == "results.json" else ""
    digests = set()
    for text in ("1", "22"):
        write(game / name, start + text)
        digests.add(exporter._digest(game, choose_preset(game, None)))
    assert (len(digests) == 2) == is_stale
