"""What the catalog refuses at load. Each kind also has a fixture root that dies of it."""

from gdrules.supports.tables import EditWindow, InventoryScope
from gdsmoke.script import Case, Suite

suite = Suite()

RANGE, REPEAT, DANGLING = "out_of_range", "duplicate_key", "dangling_ref"
OUTSIDE, COMBAT = int(EditWindow.OUTSIDE_COMBAT), int(EditWindow.COMBAT)
ABSENT = object()

# A column of the table's first row, its wrong value, the error, and the field that is blamed.
MISTAKES: dict[str, tuple[tuple[str, object, str, str], ...]] = {
    "SupportTable": (
        ("counts_for_outcome", ABSENT, RANGE, "counts_for_outcome"),
        ("owner_activation_interval", ABSENT, RANGE, "owner_activation_interval"),
        ("owner_activation_interval", 0, RANGE, "owner_activation_interval"),
        ("owner_activation_interval", 10001, RANGE, "owner_activation_interval"),
        ("routine_ids", [], RANGE, "routine_ids"),
        ("routine_ids", ["offense", "offense"], REPEAT, "routine_ids[1]"),
        ("routine_ids", ["offense", "berserk"], DANGLING, "routine_ids[1]"),
        ("routine_ids", ["defense"], RANGE, "default_routine_id"),
        ("entity_definition_id", "golem", DANGLING, "entity_definition_id"),
    ),
    "SupportPolicyTable": (
        ("inventory_scope", ABSENT, RANGE, "inventory_scope"),
        ("inventory_scope", len(InventoryScope), RANGE, "inventory_scope"),
        ("revision_migration", 2, RANGE, "revision_migration"),
        ("edit_windows", [], RANGE, "edit_windows"),
        ("edit_windows", [OUTSIDE, OUTSIDE], REPEAT, "edit_windows[1]"),
        ("edit_windows", [OUTSIDE, COMBAT], RANGE, "edit_windows[1]"),
        ("support_ids", [], RANGE, "support_ids"),
        ("support_ids", ["sentinel", "sentinel"], REPEAT, "support_ids[1]"),
        ("support_ids", ["sentinel", "dragon"], DANGLING, "support_ids[1]"),
        ("support_ids", ["squire"], RANGE, "starting_owned_support_ids[0]"),
        ("starting_support_id", "squire", RANGE, "starting_support_id"),
    ),
    "SupportRoutineTable": (
        ("gambit_ids", [], RANGE, "gambit_ids"),
        ("gambit_ids", ["sentinel-pass", "sentinel-pass"], REPEAT, "gambit_ids[1]"),
        ("gambit_ids", ["flee"], DANGLING, "gambit_ids[0]"),
    ),
    "SupportModeTable": (("support_loadout_policy_id", "none", DANGLING, "support_loadout_policy_id"),),
    "SupportGambitTable": (("action_id", "fly", DANGLING, "action_id"),),
    "SupportEntityTable": (("ability_ids", ["fly"], DANGLING, "ability_ids[0]"),),
    "SupportActionTable": (("target", ABSENT, RANGE, "target"),),
}


@suite.check("SUP-load")
def each_mistake_gives_its_one_error(case: Case) -> None:
    config = case.object("config")
    for table, mistakes in MISTAKES.items():
        first, *others = config.rows(table)
        for column, value, category, field in mistakes:
            row = {name: held for name, held in (first | {column: value}).items() if held is not ABSENT}
            error = {"category": category, "table": table, "row": 0, "field": field}
            case.equal(config.validate_rows(table, [row, *others]), [error], f"the errors of {row}")


@suite.check("SUP-load.bounds")
def the_bounds_of_the_interval_are_allowed(case: Case) -> None:
    config = case.object("config")
    first, *others = config.rows("SupportTable")
    for interval in (1, 10000):
        row = first | {"owner_activation_interval": interval}
        case.equal(config.validate_rows("SupportTable", [row, *others]), [], f"the errors of {interval}")
