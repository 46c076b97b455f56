"""Checks how a game reads, overrides and watches its tables, and what a debug build shows it.

It takes the same `--tuned` and `--broken` roots as the suite `config`.
"""

from pathlib import Path

from gdrules.smoke.config.checks import (
    BOARDS,
    ECONOMY,
    ENEMIES,
    SHIPPED_AP,
    TUNED_AP,
    action_points,
    edited_to,
)
from gdrules.smoke.status.steps import SOURCE
from gdrules.smoke.steps import DUPLICATE, RANGE, diagnosed
from gdsmoke.script import Case, Suite

suite = Suite()

EFFECTS, REWARDS = "StatusEffectTable", "RewardTable"
MISMATCH = "type_mismatch"
MOST_DIAGNOSTICS = 1000


@suite.check("text")
def a_slip_that_the_engine_would_swallow_is_one_error(case: Case) -> None:
    config = case.object("config")
    text = Path(case.data_root, "status_effects.tres").read_text("utf-8")
    for old, new, *errors in (
        ("magnitude = 50", "magnitude = 50.5", [MISMATCH, 0, "magnitude"]),
        ("magnitude = 50", "magnitud = 50", [MISMATCH, 0, "magnitud"]),
        ("magnitude = 50", "magnitude = null", [MISMATCH, 0, "magnitude"]),
        ("max_stack = 16", "max_stak = 16", [MISMATCH, 2, "max_stak"]),
        ("schema_version = 2", 'schema_version = "2"', [MISMATCH, -1, "schema_version"]),
        ('id="Row_0"]', 'id="Row_0"]\nunit = 0', ["parse_error", -1, ""]),
        ('"attack_up"', '&"attack_up" ; max_stak = null\nmetadata/note = Dictionary[int, int]({})'),
    ):
        edited = text.replace(old, new, 1)
        found = [[it["category"], it["row"], it["field"]] for it in config.validate_text(EFFECTS, edited)]
        case.equal(found, errors, f"the errors of {new!r}")


@suite.check("catalog")
def a_catalog_lists_each_table_once_with_all_that_it_refers_to(case: Case) -> None:
    for names, is_catalog in (
        ([REWARDS, EFFECTS], True),
        ([], False),
        ([EFFECTS, EFFECTS], False),
        (["SettlementTable"], False),
    ):
        case.equal(case.object("config").make_a_catalog(names), is_catalog, f"the answer for {names}")


@suite.check("read_only")
def writing_to_a_row_reaches_neither_the_tables_nor_a_granted_effect(case: Case) -> None:
    config, status = case.object("config"), case.object("status")
    status.notify_battle_start()
    status.apply_effect("attack_up", SOURCE)
    granted = status.query_active("hero")
    for table in EFFECTS, ENEMIES, "SettlementTable":
        before = config.rows(table)
        config.write_to_rows(table)
        case.equal(config.rows(table), before, f"the rows of {table}")
    case.equal(status.query_active("hero"), granted, "the granted effect")


@suite.check("properties")
def each_table_is_a_property_named_after_its_file(case: Case) -> None:
    config = case.object("config")
    case.equal(config.set_override(ECONOMY, "ap_per_round", 3), "ok", "the override")
    for table in config.tables():
        schema = config.schema(table)
        expected = config.single(table) if schema["singleton"] else config.rows(table)
        case.equal(
            config.property(schema["file"].removesuffix(".tres")), expected, f"the property of {table}"
        )


@suite.check("validate")
def a_table_validates_its_own_rows_and_leaves_references_to_the_load(case: Case) -> None:
    config = case.object("config")
    reward = {"reward_id": "gem", "weight": 1, "effect_id": "no_such_effect"}
    for rows, categories in (
        ([reward], []),
        ([], ["empty_table"]),
        ([reward, reward], [DUPLICATE]),
        ([reward | {"tier": 0}], [RANGE]),
        ([reward | {"weight": 0}], ["zero_weight_sum"]),
    ):
        errors = config.validate_alone(REWARDS, rows)
        case.equal([error["category"] for error in errors], categories, f"the errors of {rows}")


@suite.check("override.by_key")
def an_override_changes_one_field_of_one_row(case: Case) -> None:
    config = case.object("config")
    for table, key, field, value in (
        (EFFECTS, "weaken", "magnitude", -80),
        (ENEMIES, ["slime", 2, 0], "max_hp", 80),
        ("LevelTable", 2, "nodes_per_depth", [1, 9]),
    ):
        rows, row, generation = config.rows(table), config.find(table, key), config.generation()
        case.equal(config.set_override(table, field, value, key), "ok", f"overriding {key}")
        expected = [other | {field: value} if other == row else other for other in rows]
        case.equal(config.rows(table), expected, f"the rows of {table}")
        case.that(config.generation() != generation, "an override starts a new generation")
        config.clear_overrides()
        case.equal(config.rows(table), rows, f"the rows of {table} afterwards")


@suite.check("override.against_other_rows")
def an_override_may_break_neither_a_key_nor_a_reference(case: Case) -> None:
    config = case.object("config")
    rows = config.rows(EFFECTS)
    case.equal(config.set_override(EFFECTS, "magnitude", 1, "Weaken"), "unknown_row", "an unknown key")
    case.equal(config.set_override(BOARDS, "node_depth", 0, [1, 4]), "invalid", "repeating a key")
    case.equal(config.set_override(EFFECTS, "effect_id", "trap", "ambush"), "invalid", "renaming an effect")
    case.equal([diagnosed(case), config.warnings()], [[DUPLICATE, "dangling_ref"]] * 2, "the reasons")
    case.equal(config.rows(EFFECTS), rows, "the effects")


@suite.check("watch")
def a_changed_file_is_reloaded_once_and_never_in_battle(case: Case) -> None:
    config = edited_to(case, "tuned")
    config.write_copy(case.data_root)
    config.watch()
    case.equal(config.poll(), "unchanged", "a poll before any edit")
    config.write_copy(case.option("broken", ""))
    case.equal([config.poll(), config.poll()], ["invalid", "unchanged"], "the polls after a bad edit")
    config.write_copy(case.option("tuned", ""))
    config.set_reload_gate(True)
    case.equal([config.poll(), action_points(config)], ["gated", SHIPPED_AP], "a poll in battle")
    config.set_reload_gate(False)
    case.equal([config.poll(), config.poll()], ["ok", "unchanged"], "the polls after the battle")
    case.equal([action_points(config), config.notifications()], [TUNED_AP, 1], "the state afterwards")


@suite.check("shown.reload")
def each_failed_reload_shows_its_errors(case: Case) -> None:
    config = edited_to(case, "broken")
    case.equal([config.reload(), config.reload()], ["invalid"] * 2, "the reloads")
    config.load_tables(case.option("broken", ""), True)
    case.equal(config.warnings(), [RANGE] * 2, "the warnings, to which the test channel adds none")


@suite.check("shown.refusal")
def a_refused_grant_warns_once(case: Case) -> None:
    config, status = case.object("config"), case.object("status")
    status.notify_battle_start()
    case.equal(config.warnings(), [], "the warnings before any grant")
    for effect_id in "haste", "haste", "slow":
        status.apply_effect(effect_id, SOURCE)
    case.equal([len(diagnosed(case)), config.warnings()], [3, ["unknown_effect"] * 2], "notes and warnings")
    config.reset_diagnostics()
    status.apply_effect("haste", SOURCE)
    case.equal(len(config.warnings()), 3, "the number of warnings after a reset")


@suite.check("diagnostics.bounded")
def only_the_latest_diagnostics_are_kept(case: Case) -> None:
    kept = case.object("config").flood(MOST_DIAGNOSTICS + 2)
    case.equal(kept, ["2", str(MOST_DIAGNOSTICS + 1)], "the oldest and the newest")


@suite.check("release.test_channel")
def a_release_loads_nothing_through_the_test_channel_and_shows_no_refusal(case: Case) -> None:
    config = case.object("config")
    config.renew(False)
    config.boot(case.data_root, "")
    answer = config.load_tables(case.option("tuned", ""), True)
    case.equal([entry["category"] for entry in answer], ["not_debug"], "the answer")
    config.diagnose("refused")
    case.equal([action_points(config), config.warnings()], [SHIPPED_AP, []], "the state afterwards")
