"""The matrix goes red when the twin's ConfigDB, or one of its schemas, goes wrong."""

import pytest

from tests.support.planted import Bug, assert_caught, one_then_all, run_planted

FUZZ, EDGES, SCHEMAS = "fuzz_config", "config_edges", "config_schemas"
DATABASE, TABLES = "core/config_db.gd", "data/schemas/tables"

BUGS = [
    Bug(
        "lookup_rounds_down",
        "core/config/progress_lookup.gd",
        "mini(stops.bsearch([level, depth]), stops.size() - 1)",
        "maxi(stops.bsearch([level, depth + 1]) - 1, 0)",
        calls=1,
        row=FUZZ,
    ),
    Bug(
        "duplicate_blames_the_first_row",
        "core/config/table_checks.gd",
        '"duplicate_key", index, columns[0]',
        '"duplicate_key", first, columns[0]',
        calls=1,
        row=FUZZ,
    ),
    Bug(
        "nan_is_in_range",
        "core/config/table_column.gd",
        "not (low <= item and item <= high)",
        "(item < low or item > high)",
        calls=1,
        row=EDGES,
    ),
    Bug(
        "full_percentage_refused",
        f"{TABLES}/status_effect_table.gd",
        "> MAX_PERCENT",
        ">= MAX_PERCENT",
        calls=1,
        row=EDGES,
    ),
    Bug("warnings_survive_a_reset", DATABASE, "\t_warned.clear()\n", "", calls=4, row=FUZZ),
    Bug("reload_ignores_the_gate", DATABASE, "\tif _gated:\n", "\tif false:\n", calls=2, row=FUZZ),
    Bug(
        "failed_load_replaces_the_tables",
        DATABASE,
        "_diagnostics.append_array(tables.errors)\n",
        "_diagnostics.append_array(tables.errors)\n\t\t_tables = tables\n",
        calls=3,
        row=FUZZ,
    ),
    Bug(
        "decay_may_come_early",
        f"{TABLES}/settlement_table.gd",
        "\t\t\tor segments.back() != SettlementRow.Segment.DECAY\n",
        "",
        calls=1,
        row=EDGES,
    ),
    Bug("default_drifts", f"{TABLES}/difficulty_row.gd", "= 1.0", "= 2.0", calls=1, row=SCHEMAS),
    Bug("range_drifts", f"{TABLES}/hero_row.gd", "(1, 999)", "(0, 999)", calls=1, row=SCHEMAS),
    Bug("enum_drifts", f"{TABLES}/skill_row.gd", "CHARGE, BUFF", "BUFF, CHARGE", calls=1, row=SCHEMAS),
]


@pytest.mark.parametrize("bug", one_then_all(BUGS))
def test_a_planted_bug_is_caught_and_shrunk(bug, godot, tmp_path):
    assert_caught(bug, godot, tmp_path)


@pytest.mark.full
def test_a_game_that_runs_on_despite_bad_tables_is_red(godot, tmp_path):
    bug = Bug("never_dies", DATABASE, "and not collect_only:", "and collect_only:", calls=0)
    run = run_planted(bug, godot, tmp_path, "config_out_of_range")
    assert run.items["config_out_of_range[reference]"].outcome == "passed"
    assert run.items["config_out_of_range[godot]"].outcome == "failed"
