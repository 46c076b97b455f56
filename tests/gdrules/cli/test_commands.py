import csv
import json
import os
import subprocess
import sys

import pytest

from gdrules.cli import main
from gdsmoke import __version__
from tests.support.table_roots import SHIPPED, copy_of_shipped, edit


@pytest.fixture
def root(tmp_path):
    return copy_of_shipped(tmp_path)


@pytest.fixture
def gdrules(capsys):
    def run(*arguments):
        return (main([str(argument) for argument in arguments]), *capsys.readouterr())

    return run


def test_the_shipped_tables_are_valid(gdrules):
    assert gdrules("validate", SHIPPED) == (0, "", "14 tables, 39 rows: 0 errors\n")


def test_errors_come_in_order_of_file_and_line(gdrules, root):
    path = root / "status_effects.tres"
    lines = [
        edit(path, "magnitude = 50", "magnitued = 50"),
        edit(path, "schema_version = 2", "schema_version = 3"),
    ]
    code, out, _ = gdrules("validate", root)
    first, second = out.splitlines()
    assert code == 1
    assert first.startswith(f"{path}:{lines[0]}: type_mismatch: ")
    assert first.endswith("did you mean 'magnitude'?")
    assert second.startswith(f"{path}:{lines[1]}: schema_version: ")


def test_json_has_every_part_of_an_error(gdrules, root):
    line = edit(root / "hero.tres", "atk = 12", "atk = 0")
    (root / "meta.tres").unlink()
    code, out, _ = gdrules("validate", root, "--json")
    attack, missing = json.loads(out)["errors"]
    assert code == 1
    assert attack == {
        "file": str(root / "hero.tres"),
        "line": line,
        "table": "HeroTable",
        "row": 0,
        "field": "atk",
        "category": "out_of_range",
        "message": "must be in 1..999, not 0",
    }
    assert (missing["category"], missing["line"]) == ("file_missing", None)


def test_one_table_of_another_game_is_checked_alone(gdrules, root):
    (root / "hero.tres").write_text("their own format")
    (root / "pets.tres").write_text("their own table")
    edit(root / "status_effects.tres", "schemas/tables/status_effect_table.gd", "their/buffs.gd")
    assert gdrules("validate", root, "--table", "StatusEffectTable") == (0, "", "1 table, 4 rows: 0 errors\n")
    renamed = (root / "status_effects.tres").rename(root / "buffs.tres")
    line = edit(renamed, "max_stack = 2", "max_stack = 17")
    code, out, _ = gdrules("validate", renamed, "--table", "StatusEffectTable")
    assert (code, out.split(": ")[:2]) == (1, [f"{renamed}:{line}", "out_of_range"])


def test_with_a_project_a_missing_script_is_an_error(gdrules, root):
    (root.parent / "project.godot").touch()
    code, out, _ = gdrules("validate", root, "--project", root.parent)
    assert code == 1
    assert "res://data/schemas/tables/hero_row.gd" in out
    assert gdrules("validate", root, "--project", SHIPPED.parents[1])[0] == 0


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["validate", "nowhere"], "there is no folder nowhere"),
        (["validate", SHIPPED / "hero.tres"], "is a file; give its folder"),
        (["validate", SHIPPED, "--table", "HeroTabel"], "did you mean 'HeroTable'?"),
        (["validate", SHIPPED, "--project", SHIPPED], "there is no project.godot in"),
        (["curve", SHIPPED, "HeroTable"], "these have: BoardGenTable, EnemyTable, DifficultyTable"),
        (["curve", SHIPPED, "DifficultyTable"], "DifficultyTable has no rows"),
        (["curve", SHIPPED, "EnemyTable", "--entity", "slim"], "did you mean 'slime'?"),
        (["curve", SHIPPED, "EnemyTable", "--levels", "0"], "--levels must be at least 1, not 0"),
        (["curve", SHIPPED, "EnemyTable", "--levels", 10**30], "narrow it with --levels"),
    ],
)
def test_a_command_that_cannot_run_says_why(gdrules, arguments, cause):
    code, out, err = gdrules(*arguments)
    assert (code, out) == (2, "")
    assert cause in err


def test_the_curve_rounds_up_and_caps(gdrules):
    code, out, _ = gdrules("curve", SHIPPED, "BoardGenTable", "--levels", 9, "--max-depth", 9)
    cells = {
        (int(cell["level"]), int(cell["depth"])): (
            int(cell["level_index"]),
            int(cell["node_depth"]),
            cell["match"],
        )
        for cell in csv.DictReader(out.splitlines())
    }
    assert (code, len(cells)) == (0, 90)
    assert [cells[request] for request in [(1, 4), (1, 2), (1, 9), (2, 1), (9, 0)]] == [
        (1, 4, "exact"),
        (1, 4, "rounded"),
        (3, 0, "rounded"),
        (3, 0, "rounded"),
        (3, 5, "capped"),
    ]


def test_the_curve_takes_each_entity_in_turn(gdrules):
    cells = json.loads(gdrules("curve", SHIPPED, "EnemyTable", "--json", "--max-depth", 0)[1])
    assert [(cell["enemy_id"], cell["level"], cell["max_hp"]) for cell in cells] == [
        ("slime", 1, 12),
        ("slime", 2, 22),
        ("slime", 3, 22),
        ("golem", 1, 40),
        ("golem", 2, 40),
        ("golem", 3, 60),
    ]


def test_an_invalid_table_has_no_curve(gdrules, root):
    edit(root / "board_gen.tres", "width = 8", "width = 0")
    code, out, err = gdrules("curve", root, "BoardGenTable")
    assert (code, out) == (1, "")
    assert "out_of_range: BoardGenTable row 0 width" in err


@pytest.mark.parametrize(
    ("flag", "shown"),
    [("--version", f"gdrules {__version__}\n"), ("--help", "gdrules validate game/data/tables")],
)
def test_version_and_help(capsys, flag, shown):
    with pytest.raises(SystemExit) as ending:
        main([flag])
    assert ending.value.code == 0
    assert shown in capsys.readouterr().out


def test_a_terminal_without_the_script_of_a_key_still_gets_the_error(root):
    edit(root / "rewards.tres", '"attack_up"', '"增伤"')
    command = [sys.executable, "-m", "gdrules", "validate", root]
    run = subprocess.run(
        command, capture_output=True, env=os.environ | {"PYTHONIOENCODING": "ascii"}, timeout=60
    )
    assert run.returncode == 1
    assert rb'has no "\u589e\u4f24"' in run.stdout
