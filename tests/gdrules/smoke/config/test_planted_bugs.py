"""The matrix goes red when the twin's ConfigDB, or one of its schemas, goes wrong."""

import pytest

from tests.support.planted import as_parameters, assert_caught, bugs_in, run_planted

bug = bugs_in("{}.gd", row="fuzz_config")

EDGES, SCHEMAS, ACCESS, TEXT = "config_edges", "config_schemas", "config_access", "fuzz_config_text"
ROWS = "core/config/plain_rows"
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
    # It is first seen as another warning in the place of the lost one, and causing that takes a call.
    bug("warnings survive a reset", DATABASE, "\t_warned.clear()\n", "", calls=5),
    bug("reload ignores the gate", DATABASE, "\tif _gated:\n", "\tif false:\n", calls=2),
    bug(
        "failed load replaces the tables",
        DATABASE,
        "_log.add(tables.errors)\n\t\treturn false\n\t_committed",
        "_log.add(tables.errors)\n\t\t_tables = tables\n\t\treturn false\n\t_committed",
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
    bug(
        "the text is not read",
        "core/config/table_set",
        "WrittenResource.read(path)",
        "WrittenResource.read('')",
        calls=1,
        row=TEXT,
    ),
    bug("a misspelling cascades", ROWS, "> columns.size():", "> 99:", calls=1, row=ACCESS),
    bug(
        "nested rows are shared",
        ROWS,
        "duplicate_deep(Resource.DEEP_DUPLICATE_ALL)",
        "duplicate()",
        calls=10,
        row=ACCESS,
    ),
    bug(
        "find shares its row",
        DATABASE,
        "PlainRows.copy(_tables.rows[table][number])",
        "_tables.rows[table][number]",
        calls=3,
    ),
    bug(
        "an override ignores its key",
        DATABASE,
        "0 if key == null else _tables.row_number(table, key)",
        "0",
        calls=2,
    ),
    bug(
        "a release has the test channel",
        DATABASE,
        "collect_only and not _debug:",
        "false:",
        calls=2,
        row="fuzz_config_release",
    ),
    bug("a failed reload is silent", DATABASE, "\t\t_log.show(tables.errors)\n", "", calls=5, row=ACCESS),
    bug(
        "each refusal warns", "core/config/diagnostic_log", "\t_shown[key] = true\n", "", calls=4, row=ACCESS
    ),
    bug(
        "diagnostics pile up",
        "core/config/diagnostic_log",
        "entries.size() > MOST_DIAGNOSTICS",
        "false",
        calls=1,
        row=ACCESS,
    ),
    bug(
        "validate passes an empty table",
        "data/schemas/data_table",
        "\tTableChecks.check_not_empty(audit)\n",
        "",
        calls=1,
        row=ACCESS,
    ),
    bug(
        "a property gives another table",
        f"{TABLES}/game_config",
        "var meta: Array[MetaRow]:\n\tget:\n\t\treturn rows(MetaTable)",
        "var meta: Array:\n\tget:\n\t\treturn rows(LevelTable)",
        calls=1,
        row=ACCESS,
    ),
    bug(
        "a catalog may dangle",
        "core/config/table_catalog",
        "return _reference_fault()",
        'return ""',
        calls=1,
        row=ACCESS,
    ),
]


@pytest.mark.parametrize("bug", as_parameters(BUGS))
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
