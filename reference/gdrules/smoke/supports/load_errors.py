"""Checks what the catalog refuses at load. Each kind also has a fixture root that dies of it."""

from gdrules.smoke.steps import DANGLING, DUPLICATE, RANGE, RowValidator
from gdrules.supports.rows import EditWindow, InventoryScope
from gdsmoke.script import Case, Suite

suite = Suite()

OUTSIDE, COMBAT = int(EditWindow.OUTSIDE_COMBAT), int(EditWindow.COMBAT)
ABSENT = None

# Each entry is a column of the table's first row, its wrong value, the error, and the field that is blamed.
MISTAKES: dict[str, tuple[tuple[str, object, str, str], ...]] = {
    "SupportTable": (
        ("counts_for_outcome", ABSENT, RANGE, "counts_for_outcome"),
        ("owner_activation_interval", ABSENT, RANGE, "owner_activation_interval"),
        ("owner_activation_interval", 0, RANGE, "owner_activation_interval"),
        ("owner_activation_interval", 10001, RANGE, "owner_activation_interval"),
        ("routine_ids", [], RANGE, "routine_ids"),
        ("routine_ids", ["offense", "offense"], DUPLICATE, "routine_ids[1]"),
        ("routine_ids", ["offense", "berserk"], DANGLING, "routine_ids[1]"),
        ("routine_ids", ["defense"], RANGE, "default_routine_id"),
        ("entity_definition_id", "golem", DANGLING, "entity_definition_id"),
    ),
    "SupportPolicyTable": (
        ("inventory_scope", ABSENT, RANGE, "inventory_scope"),
        ("inventory_scope", len(InventoryScope), RANGE, "inventory_scope"),
        ("revision_migration", 2, RANGE, "revision_migration"),
        ("edit_windows", [], RANGE, "edit_windows"),
        ("edit_windows", [OUTSIDE, OUTSIDE], DUPLICATE, "edit_windows[1]"),
        ("edit_windows", [OUTSIDE, COMBAT], RANGE, "edit_windows[1]"),
        ("support_ids", [], RANGE, "support_ids"),
        ("support_ids", ["sentinel", "sentinel"], DUPLICATE, "support_ids[1]"),
        ("support_ids", ["sentinel", "dragon"], DANGLING, "support_ids[1]"),
        ("support_ids", ["squire"], RANGE, "starting_owned_support_ids[0]"),
        ("starting_support_id", "squire", RANGE, "starting_support_id"),
    ),
    "SupportRoutineTable": (
        ("gambit_ids", [], RANGE, "gambit_ids"),
        ("gambit_ids", ["sentinel-pass", "sentinel-pass"], DUPLICATE, "gambit_ids[1]"),
        ("gambit_ids", ["flee"], DANGLING, "gambit_ids[0]"),
    ),
    "SupportModeTable": (("support_loadout_policy_id", "none", DANGLING, "support_loadout_policy_id"),),
    "SupportGambitTable": (("action_id", "fly", DANGLING, "action_id"),),
    "SupportEntityTable": (("ability_ids", ["fly"], DANGLING, "ability_ids[0]"),),
    "SupportActionTable": (("target", ABSENT, RANGE, "target"), ("target", 2, RANGE, "target")),
}


@suite.check("SUP-load.mistakes")
def each_mistake_gives_its_one_error(case: Case) -> None:
    for table, mistakes in MISTAKES.items():
        validator = RowValidator(case, table)
        for column, value, category, field in mistakes:
            validator.refuses(category, field, *validator.edited({column: value}), row=0)


@suite.check("SUP-load.bounds")
def the_bounds_of_the_interval_are_allowed(case: Case) -> None:
    validator = RowValidator(case, "SupportTable")
    for interval in (1, 10000):
        validator.accepts(*validator.edited({"owner_activation_interval": interval}))
