"""Declares the tables of the catalog `supports`, and what their rows must keep to."""

from gdrules.config import Table, TableAudit
from gdrules.supports.rows import (
    EditWindow,
    Effect,
    SupportActionRow,
    SupportEntityRow,
    SupportGambitRow,
    SupportModeRow,
    SupportPolicyRow,
    SupportRevisionRow,
    SupportRoutineRow,
    SupportRow,
    Target,
)


def no_editing_in_combat(table: TableAudit[SupportPolicyRow]) -> None:
    for index, row in table.sound_rows("edit_windows"):
        if EditWindow.COMBAT in row.edit_windows:
            field = f"edit_windows[{row.edit_windows.index(EditWindow.COMBAT)}]"
            table.error("out_of_range", index, field, "equipment cannot be edited in combat")


def owned_supports_are_eligible(table: TableAudit[SupportPolicyRow]) -> None:
    for index, row in table.sound_rows("support_ids", "starting_owned_support_ids"):
        for at, owned in enumerate(row.starting_owned_support_ids):
            if owned not in row.support_ids:
                field = f"starting_owned_support_ids[{at}]"
                table.error("out_of_range", index, field, f'"{owned}" is not among support_ids')


def starting_support_is_owned(table: TableAudit[SupportPolicyRow]) -> None:
    for index, row in table.sound_rows("starting_owned_support_ids", "starting_support_id"):
        if row.starting_support_id and row.starting_support_id not in row.starting_owned_support_ids:
            message = f'"{row.starting_support_id}" is not among starting_owned_support_ids'
            table.error("out_of_range", index, "starting_support_id", message)


def default_routine_is_listed(table: TableAudit[SupportRow]) -> None:
    for index, row in table.sound_rows("routine_ids", "default_routine_id"):
        if row.default_routine_id not in row.routine_ids:
            message = f'"{row.default_routine_id}" is not among routine_ids'
            table.error("out_of_range", index, "default_routine_id", message)


def damage_is_hostile(table: TableAudit[SupportActionRow]) -> None:
    """Nobody falls by their own action, so an encounter never ends in a draw."""
    for index, row in table.sound_rows("effect", "target"):
        if row.effect is Effect.DAMAGE and row.target is not Target.HOSTILE:
            table.error("out_of_range", index, "target", "damage needs a hostile target")


REVISION = Table("SupportRevisionTable", "revision.tres", SupportRevisionRow, singleton=True)
MODES = Table("SupportModeTable", "modes.tres", SupportModeRow, key=("mode_id",))
POLICIES = Table(
    "SupportPolicyTable",
    "policies.tres",
    SupportPolicyRow,
    key=("policy_id",),
    rules=[no_editing_in_combat, owned_supports_are_eligible, starting_support_is_owned],
)
SUPPORTS = Table(
    "SupportTable", "supports.tres", SupportRow, key=("support_id",), rules=[default_routine_is_listed]
)
ROUTINES = Table("SupportRoutineTable", "routines.tres", SupportRoutineRow, key=("routine_id",))
GAMBITS = Table("SupportGambitTable", "gambits.tres", SupportGambitRow, key=("gambit_id",))
ENTITIES = Table("SupportEntityTable", "entities.tres", SupportEntityRow, key=("entity_id",))
ACTIONS = Table(
    "SupportActionTable", "actions.tres", SupportActionRow, key=("action_id",), rules=[damage_is_hostile]
)

TABLES = (REVISION, MODES, POLICIES, SUPPORTS, ROUTINES, GAMBITS, ENTITIES, ACTIONS)
