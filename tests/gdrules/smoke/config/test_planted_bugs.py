"""The matrix goes red when the twin's ConfigDB, or one of its schemas, goes wrong."""

import pytest

from tests.support.planted import assert_caught, bugs_in, one_then_all, run_planted

bug = bugs_in("{}.gd", row="fuzz_config")

EDGES, SCHEMAS = "config_edges", "config_schemas"
DATABASE, TABLES = "core/config_db", "data/schemas/tables"

BUGS = [
    bug(
        "lookup rounds down",
        "core/config/progress_lookup",
        "mini(points.bsearch([level, depth]), points.size() - 1)",
        "maxi(points.bsearch([level, depth + 1]) - 1, 0)",
        calls=1,
    ),
    bug(
        "duplicate blames the first row",
        "core/config/table_checks",
        '"duplicate_key", index, columns[0]',
        '"duplicate_key", first, columns[0]',
        calls=1,
    ),
    bug(
        "nan is in range",
        "core/config/table_column",
        "not (low <= item and item <= high)",
        "(item < low or item > high)",
        calls=1,
        row=EDGES,
    ),
    bug(
        "full percentage refused",
        f"{TABLES}/status_effect_table",
        "> MAX_PERCENT",
        ">= MAX_PERCENT",
        calls=1,
        row=EDGES,
    ),
    bug("warnings survive a reset", DATABASE, "\t_warned.clear()\n", "", calls=4),
    bug("reload ignores the gate", DATABASE, "\tif _gated:\n", "\tif false:\n", calls=2),
    bug(
        "failed load replaces the tables",
        DATABASE,
        "_log.add(tables.errors)\n",
        "_log.add(tables.errors)\n\t\t_tables = tables\n",
        calls=3,
    ),
    bug(
        "decay may come early",
        f"{TABLES}/settlement_table",
        "\t\t\tor segments.back() != SettlementRow.Segment.DECAY\n",
        "",
        calls=1,
        row=EDGES,
    ),
    bug("default drifts", f"{TABLES}/difficulty_row", "= 1.0", "= 2.0", calls=1, row=SCHEMAS),
    bug("range drifts", f"{TABLES}/hero_row", "(1, 999)", "(0, 999)", calls=1, row=SCHEMAS),
    bug("enum drifts", f"{TABLES}/skill_row", "CHARGE, BUFF", "BUFF, CHARGE", calls=1, row=SCHEMAS),
]


@pytest.mark.parametrize("bug", one_then_all(BUGS))
def test_is_caught_and_shrunk(bug, godot, tmp_path):
    assert_caught(bug, godot, tmp_path)


@pytest.mark.full
def test_a_game_that_runs_on_despite_bad_tables_is_red(godot, tmp_path):
    never_dies = bug(
        "it never dies",
        DATABASE,
        "and not collect_only:",
        "and collect_only:",
        calls=0,
        row="config_out_of_range",
    )
    run = run_planted(never_dies, godot, tmp_path)
    assert run.items["config_out_of_range[reference]"].outcome == "passed"
    assert run.items["config_out_of_range[godot]"].outcome == "failed"
