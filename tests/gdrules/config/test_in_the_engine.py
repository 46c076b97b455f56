"""What only the engine does: saving tables, and the autoload as a game uses it."""

import json
import os
import re
import shutil
import subprocess
from pathlib import Path

import pytest

from gdrules.config import ConfigDB
from gdrules.config.tables.combat import SETTLEMENT, EffectPoolRow, Pool, Segment
from tests.support.planted import Copy
from tests.support.table_roots import SHIPPED, copy_of_shipped, edit

SCRIPTS = Path(__file__).with_name("engine")
SAVE_TABLES = "res://tools/save_tables.gd"

HERO_ROW = """[gd_resource type="Resource" format=3]

[ext_resource type="Script" path="res://data/schemas/tables/hero_row.gd" id="1"]

[resource]
script = ExtResource("1")
atk = 12
"""
HERO_TABLE = """[gd_resource type="Resource" format=3]

[ext_resource type="Script" path="res://data/schemas/tables/hero_table.gd" id="1"]
[ext_resource type="Resource" path="rows/hero.tres" id="2"]

[resource]
script = ExtResource("1")
rows = [ExtResource("2")]
schema_version = 2
"""
PLAY = """extends SceneTree

func _process(_delta: float) -> bool:
	var db: ConfigDatabase = root.get_node("ConfigDB")
	var before: HeroRow = db.single(HeroTable)
	var path := ConfigDatabase.option("data-root", "").path_join("rows/hero.tres")
	var text := FileAccess.get_file_as_string(path).replace("atk = 12", "atk = 13")
	FileAccess.open(path, FileAccess.WRITE).store_string(text)
	prints("RELOAD", before.atk, db.reload(), db.single(HeroTable).atk)
	for depth: int in [1, 2, 4]:
		db.resolve(BoardGenTable, 1, depth)
	return true
"""


@pytest.fixture(scope="module")
def game(godot, tmp_path_factory):
    return Copy(godot, tmp_path_factory.mktemp("project")).folder / "game"


@pytest.fixture
def engine(godot, game, tmp_path):
    def run(script, *arguments):
        start = [script] if str(script).endswith(".tscn") else ["--script", script]
        return subprocess.run(
            [godot, "--headless", "--path", game, *start, "--", *arguments],
            cwd=tmp_path,
            env=os.environ | {"PWD": str(tmp_path), "XDG_DATA_HOME": str(tmp_path / "user")},
            stdin=subprocess.DEVNULL,
            capture_output=True,
            encoding="utf-8",
            timeout=60,
        )

    return run


def test_the_shipped_tables_are_what_the_engine_saves(engine, tmp_path):
    root = copy_of_shipped(tmp_path)
    edit(root / "hero.tres", "atk = 12", "; The engine drops this.\natk=12")
    run = engine(SAVE_TABLES, "tables")
    assert (run.returncode, run.stderr) == (0, "")
    assert {path.name: path.read_bytes() for path in root.iterdir()} == {
        path.name: path.read_bytes() for path in SHIPPED.iterdir()
    }


def test_a_described_table_is_saved_and_each_bad_one_is_named(engine, tmp_path):
    settlement = {
        "segments": ["grant", 2, 1, "decay"],
        "effect_pools": [{"effect_id": "毒", "pool": "damage_taken"}],
    }
    described = {
        "new/settlement.tres": {"table": "SettlementTable", "rows": [settlement]},
        "new/hero.tres": {"table": "HeroTable", "rows": [{"attk": 1, "max_hp": 1.5}]},
        "new/pets.tres": {"table": "PetTable", "rows": []},
    }
    (tmp_path / "tables.json").write_text(json.dumps(described, ensure_ascii=False), "utf-8")
    (tmp_path / "cut.json").write_text('{\n"new/meta.tres": ]')
    run = engine(SAVE_TABLES, "tables.json", "cut.json", "absent.tres")
    assert run.returncode == 1
    for cause in (
        "row 0 attk: there is no",
        "row 0 max_hp: expected int",
        "PetTable is no",
        "cut.json:2: ",
        "absent.tres: ",
    ):
        assert cause in run.stderr
    assert [path.name for path in (tmp_path / "new").iterdir()] == ["settlement.tres"]
    db = ConfigDB(only=["SettlementTable"])
    db.load_tables(tmp_path / "new")
    assert db.single(SETTLEMENT).segments[:2] == (Segment.GRANT, Segment.ENEMY_ATTACK)
    assert db.single(SETTLEMENT).effect_pools == (EffectPoolRow("毒", Pool.DAMAGE_TAKEN),)


def test_the_autoload_rereads_a_row_in_its_own_file_and_pushes_a_warning_once(engine, tmp_path):
    root = copy_of_shipped(tmp_path)
    (root / "rows").mkdir()
    (root / "rows/hero.tres").write_text(HERO_ROW)
    (root / "hero.tres").write_text(HERO_TABLE)
    (tmp_path / "play.gd").write_text(PLAY)
    run = engine(tmp_path / "play.gd", f"--data-root={root}")
    assert "RELOAD 12 ok 13\n" in run.stdout, run.stderr
    assert [line for line in run.stderr.splitlines() if not line.startswith(" ")] == [
        "WARNING: inexact_lookup: BoardGenTable row 1 depth: no row at (1, 1), so using (1, 4)"
    ]
    assert ConfigDB().load_tables(root) == []


def test_bad_tables_stop_the_main_scene_before_it_enters_the_tree(engine, tmp_path):
    root = copy_of_shipped(tmp_path)
    good = engine(SCRIPTS / "main.tscn", f"--data-root={root}")
    assert re.findall("RAN (.*)", good.stdout) == ["_init", "_enter_tree 12", "_ready", "signal", "_process"]
    edit(root / "hero.tres", "atk = 12", "atk = 12.9")
    bad = engine(SCRIPTS / "main.tscn", f"--data-root={root}")
    assert (bad.returncode, re.findall("RAN (.*)", bad.stdout)) == (1, ["_init"])
    assert bad.stderr == "FATAL type_mismatch: HeroTable row 0 atk: expected int, found 12.9\n"


def test_a_fatal_in_ready_stops_the_first_frame(engine):
    run = engine(SCRIPTS / "main.tscn", "--die-in-ready")
    assert (run.returncode, "RAN _ready" in run.stdout, "RAN _process" in run.stdout) == (1, True, False)


def test_a_watching_game_shows_a_bad_edit_takes_a_good_one_and_warns_of_a_refusal(engine, tmp_path):
    run = engine(SCRIPTS / "watch.gd", f"--data-root={copy_of_shipped(tmp_path)}", "--watch-tables")
    assert "RELOADED 13\n" in run.stdout, run.stderr
    assert [line for line in run.stderr.splitlines() if not line.startswith(" ")] == [
        "WARNING: type_mismatch: HeroTable row 0 attk: there is no such field",
        'WARNING: battle_closed: "weaken" was granted outside a battle',
    ]


def test_a_script_lists_a_games_own_catalog(engine, tmp_path):
    shutil.copy(SHIPPED / "hero.tres", tmp_path)
    listings = {
        "good": "HeroTable",
        "twice": "HeroTable, HeroTable",
        "row": "HeroRow",
        "dangling": "RewardTable",
    }
    for name, listed in listings.items():
        text = f"static func tables() -> Array[Script]:\n\treturn [{listed}]\n"
        (tmp_path / f"{name}.gd").write_text(text)
    run = engine(SCRIPTS / "catalogs.gd", f"--catalog={tmp_path}/good.gd")
    assert "HERO 12 12\n" in run.stdout, run.stderr
    causes = [
        "lists HeroTable or hero.tres twice",
        "must list DataTable",
        "no table StatusEffectTable",
        "not one of",
    ]
    for line, cause in zip(run.stderr.splitlines(), causes, strict=True):
        assert cause in line


# Each edit of the hero's file comes with the rows and fields that are to blame.
TEXTS = [
    ("atk = 12", "atk = 12.9", [[0, "atk"]]),
    ("atk = 12", "atk = null", [[0, "atk"]]),
    ("atk = 12", "# note\natk = 12", [[0, "#noteatk"]]),
    ("armor_class = 1", 'armor_class = "HEAVY"', [[0, "armor_class"]]),
    ("schema_version = 2", 'schema_version = "2"', [[-1, "schema_version"]]),
    ("schema_version = 2", "schema_verson = 2", [[-1, "schema_verson"]]),
    ("rows = ", "row = ", [[-1, "row"]]),
    ('script = ExtResource("1_4uxhv")', 'atk = 5\nscript = ExtResource("1_4uxhv")', [[-1, ""]]),
    ('script = ExtResource("1_4uxhv")', 'script = ExtResource("2_31e33")', [[0, ""]]),
    ("\n", "\r\n", []),
    ("atk = 12", '; "attk = null [sub_resource]\n  atk=12 ; SubResource(', []),
    ("atk = 12", 'atk = 12\nresource_name = "英雄\n[sub_resource id=\\"x\\"]\nattk = null"', []),
    ("atk = 12", 'atk = 12\nmetadata/notes = Dictionary[String, int]({"a": 1})', []),
    ("Row_0", "a_b", []),
]


def test_the_game_reads_a_tables_text_as_people_type_it(engine, tmp_path):
    hero = (SHIPPED / "hero.tres").read_text("utf-8")
    assert all(old in hero for old, _, _ in TEXTS)
    (tmp_path / "texts.json").write_text(json.dumps([hero.replace(old, new) for old, new, _ in TEXTS]))
    run = engine(SCRIPTS / "texts.gd", tmp_path / "texts.json")
    blamed = [json.loads(line) for line in re.findall("BLAMED (.*)", run.stdout)]
    assert blamed == [fields for _, _, fields in TEXTS], run.stderr
    assert "SCRIPT ERROR" not in run.stderr
