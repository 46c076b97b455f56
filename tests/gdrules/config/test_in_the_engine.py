"""What only the engine does: saving tables, and the autoload as a game uses it."""

import json
import os
import subprocess

import pytest

from gdrules.config import ConfigDB
from gdrules.config.tables.combat import SETTLEMENT, EffectPoolRow, Pool, Segment
from tests.support.planted import Copy
from tests.support.table_roots import SHIPPED, copy_of_shipped, edit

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
        return subprocess.run(
            [godot, "--headless", "--path", game, "--script", script, "--", *arguments],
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
