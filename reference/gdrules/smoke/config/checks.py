"""Checks what ConfigDB promises, on the shipped tables.

`--tuned` names a root in which a round has 5 action points, and `--broken` one in which it has 0.
"""

from typing import Any

from gdrules.smoke.steps import diagnosed
from gdsmoke.script import Case, Suite

suite = Suite()

ECONOMY, BOARDS, ENEMIES = "ActionEconomyTable", "BoardGenTable", "EnemyTable"
SHIPPED_AP, TUNED_AP = 8, 5
BROKEN_AP = {"category": "out_of_range", "table": ECONOMY, "row": 0, "field": "ap_per_round"}
CLOSED_LIST = (
    "ActionEconomy BoardGen Variation Enemy Skill Hero StatusEffect Reward Settlement TreasureItem "
    "Difficulty Level Adventure Meta"
)


def action_points(config: Any) -> Any:
    return config.single(ECONOMY)["ap_per_round"]


def resolved(config: Any, level: int, depth: int, table: str = BOARDS, entity: str = "") -> list[int]:
    row = config.resolve(table, level, depth, entity)
    return [row["level_index"], row["node_depth"]]


def warning(row: int, dimension: str) -> dict[str, object]:
    return {"category": "inexact_lookup", "table": BOARDS, "row": row, "field": dimension}


def edited_to(case: Case, root: str) -> Any:
    """Returns a ConfigDB that loaded the shipped tables, whose files have since become those of `root`."""
    config = case.object("config")
    config.write_copy(case.data_root)
    case.equal(config.load_copy(), [], "the errors in a copy of the shipped tables")
    config.write_copy(case.option(root, ""))
    return config


@suite.check("clean_checkout")
def the_closed_list_loads_without_a_diagnostic(case: Case) -> None:
    config = case.object("config")
    case.equal(config.tables(), [f"{stem}Table" for stem in CLOSED_LIST.split()], "the catalog")
    case.equal(config.load_tables(case.data_root, True), [], "the errors")
    case.equal(
        [table for table in config.tables() if not config.rows(table)], ["DifficultyTable"], "empty tables"
    )
    case.equal(config.diagnostics(), [], "the diagnostics")


@suite.check("locked_values")
def the_tables_hold_what_the_design_has_locked(case: Case) -> None:
    config = case.object("config")
    case.equal(action_points(config), SHIPPED_AP, "ap_per_round")
    case.equal(config.schema("HeroTable")["columns"]["atk"]["range"], [1.0, 999.0], "the range of atk")
    case.equal(config.schema(ENEMIES)["columns"]["max_count"]["range"], [1.0, 3.0], "the range of max_count")
    case.equal([row["scope"] for row in config.rows("VariationTable")], [0] * 6, "the variations' scopes")
    case.equal(sorted({row["family"] for row in config.rows("MetaTable")}), [0, 1, 2, 3, 4], "the families")
    case.equal(config.schema("TreasureItemTable")["file"], "treasure_items.tres", "the treasures' file")


@suite.check("schema_version")
def every_table_must_state_its_version(case: Case) -> None:
    config = case.object("config")
    case.equal(config.schema_version(), 2, "SCHEMA_VERSION")
    for table in config.tables():
        case.equal(config.schema(table)["default_version"], 0, f"the version of a blank {table}")


@suite.check("find")
def keys_match_exactly(case: Case) -> None:
    config = case.object("config")
    case.equal(config.find("StatusEffectTable", "weaken")["magnitude"], -65, "weaken's magnitude")
    case.equal(config.find("StatusEffectTable", "Weaken"), None, "the row of another spelling")
    case.equal(config.find(BOARDS, [1, 4]), config.rows(BOARDS)[1], "the row at (1, 4)")


@suite.check("load.atomic")
def a_failed_load_changes_no_table(case: Case) -> None:
    config = case.object("config")
    case.equal(config.load_tables(case.option("broken", ""), True), [BROKEN_AP], "the errors")
    case.equal([action_points(config), config.diagnostics()], [SHIPPED_AP, [BROKEN_AP]], "after the failure")
    config.set_reload_gate(True)
    case.equal(config.load_tables(case.option("tuned", ""), False), [], "the errors behind a closed gate")
    case.equal([action_points(config), config.diagnostics()], [TUNED_AP, []], "after the success")
    case.equal(config.notifications(), 0, "the notifications")


@suite.check("lookup.exact")
def an_exact_hit_does_not_warn(case: Case) -> None:
    config = case.object("config")
    for place in [1, 0], [1, 4], [3, 0], [3, 5]:
        case.equal(resolved(config, place[0], place[1]), place, f"the row for {place}")
    case.equal(config.diagnostics(), [], "the warnings")


@suite.check("lookup.rounds_up")
def a_gap_takes_the_next_harder_row(case: Case) -> None:
    config = case.object("config")
    found = [resolved(config, 1, 2), resolved(config, 1, 9), resolved(config, 2, 1)]
    case.equal(found, [[1, 4], [3, 0], [3, 0]], "the rows for (1, 2), (1, 9) and (2, 1)")
    case.equal(
        config.diagnostics(), [warning(1, "depth"), warning(2, "depth"), warning(2, "level")], "the warnings"
    )


@suite.check("lookup.capped")
def beyond_the_last_row_takes_the_last(case: Case) -> None:
    config = case.object("config")
    case.equal(
        [resolved(config, 9, 0), resolved(config, 3, 6)], [[3, 5], [3, 5]], "the rows for (9, 0) and (3, 6)"
    )
    case.equal(config.diagnostics(), [warning(3, "level"), warning(3, "depth")], "the warnings")


@suite.check("lookup.warns_once")
def a_warning_returns_only_after_a_reset_or_a_load(case: Case) -> None:
    config = case.object("config")
    for forget in config.reset_diagnostics, lambda: config.load_tables(case.data_root), config.reload:
        for depth in 1, 2, 3, 1:
            resolved(config, 1, depth)
        case.equal(config.diagnostics(), [warning(1, "depth")], "the warnings")
        forget()
        case.equal(config.diagnostics(), [], "the warnings afterwards")


@suite.check("lookup.entity")
def an_entity_sees_only_its_own_rows(case: Case) -> None:
    config = case.object("config")
    case.equal(resolved(config, 1, 0, ENEMIES, "golem"), [2, 0], "the golem's row for (1, 0)")
    case.equal(resolved(config, 3, 0, ENEMIES, "slime"), [2, 0], "the slime's row for (3, 0)")


@suite.check("reload.ok")
def a_reload_reads_the_files_again_and_notifies_once(case: Case) -> None:
    config = edited_to(case, "tuned")
    case.equal(action_points(config), SHIPPED_AP, "ap_per_round before the reload")
    case.equal(
        [config.reload(), action_points(config), config.notifications()], ["ok", TUNED_AP, 1], "the reload"
    )
    case.equal([config.reload(), config.notifications()], ["ok", 2], "a reload of unchanged files")


@suite.check("reload.gated")
def a_battle_refuses_reloads_and_queues_none(case: Case) -> None:
    config = edited_to(case, "tuned")
    config.set_reload_gate(True)
    case.equal(config.reload(), "gated", "the reload in battle")
    config.set_reload_gate(False)
    case.equal([action_points(config), config.notifications()], [SHIPPED_AP, 0], "the state after the battle")
    case.equal([config.reload(), action_points(config)], ["ok", TUNED_AP], "the reload after the battle")


@suite.check("reload.invalid")
def a_bad_edit_leaves_the_old_tables_readable(case: Case) -> None:
    config = edited_to(case, "broken")
    case.equal([config.reload(), config.diagnostics()], ["invalid", [BROKEN_AP]], "the reload")
    case.equal([action_points(config), config.notifications()], [SHIPPED_AP, 0], "the state afterwards")
    config.write_copy(case.option("tuned", ""))
    case.equal([config.reload(), action_points(config)], ["ok", TUNED_AP], "the reload once mended")


@suite.check("reload.leaves_rng")
def no_reload_touches_the_seed_or_the_counter(case: Case) -> None:
    config, rng = edited_to(case, "broken"), case.object("rng")
    rng.set_master_seed(42)
    rng.take("board_gen")
    for outcome in "invalid", "ok":
        case.equal(config.reload(), outcome, "the reload")
        case.equal(rng.snapshot(), {"master_seed": 42, "counter": 1}, f"the random state after {outcome}")
        config.write_copy(case.data_root)


@suite.check("override")
def an_override_lasts_until_the_next_load_and_is_never_written(case: Case) -> None:
    config = case.object("config")
    for forget in config.clear_overrides, config.reload, lambda: config.load_tables(case.data_root):
        case.equal(config.set_override(ECONOMY, "ap_per_round", 3), "ok", "the override")
        case.equal(config.set_override(ECONOMY, "dig_cost", 2), "ok", "a second override")
        case.equal([action_points(config), config.rows(ECONOMY)[0]["dig_cost"]], [3, 2], "the values read")
        forget()
        case.equal(action_points(config), SHIPPED_AP, "ap_per_round afterwards")


@suite.check("override.validated")
def a_bad_override_is_refused(case: Case) -> None:
    config = case.object("config")
    case.equal(config.set_override(BOARDS, "width", 5), "not_singleton", "overriding a progress table")
    for field, value in ("ap_per_round", 0), ("ap_per_round", "3"), ("ap", 3):
        case.equal(config.set_override(ECONOMY, field, value), "invalid", f"{field} = {value!r}")
    case.equal(diagnosed(case), ["out_of_range", "type_mismatch", "type_mismatch"], "the reasons")
    case.equal(action_points(config), SHIPPED_AP, "ap_per_round")


@suite.check("release")
def the_debug_channels_are_absent_from_a_release(case: Case) -> None:
    config = case.object("config")
    for debug, points, answer in (True, TUNED_AP, "ok"), (False, SHIPPED_AP, "not_debug"):
        config.renew(debug)
        config.boot(case.data_root, case.option("tuned", ""))
        case.equal(
            config.set_override(ECONOMY, "ap_per_round", 3), answer, f"an override, with debug {debug}"
        )
        case.equal(config.reload(), answer, f"a reload, with debug {debug}")
        case.equal(action_points(config), points, f"ap_per_round, with debug {debug}")
        config.diagnose("refused")
        case.equal(len(config.diagnostics()), int(debug), f"the notes kept, with debug {debug}")
