"""The catalog `supports`: one revision of everything that a run may use."""

from dataclasses import dataclass
from enum import IntEnum
from typing import Annotated, Any

from gdrules.config import Distinct, Range, References, Required, Table, TableAudit

MAX_INTERVAL = 10000


class InventoryScope(IntEnum):
    UNSET = 0
    ACTOR = 1
    RUN = 2


class EditWindow(IntEnum):
    OUTSIDE_COMBAT = 0
    PREPARATION = 1
    COMBAT = 2


class RevisionMigration(IntEnum):
    REJECT = 0
    REBIND_COMPATIBLE = 1


class CountsForOutcome(IntEnum):
    """Not a bool, because the engine saves nothing of a default, and this must be authored."""

    UNSET = 0
    NO = 1
    YES = 2


class Effect(IntEnum):
    NONE = 0
    DAMAGE = 1
    BLOCK = 2


class Target(IntEnum):
    SELF = 0
    HOSTILE = 1


@dataclass(frozen=True)
class SupportRevisionRow:
    """The number that runs pin. Raise it with every change to the catalog."""

    revision: Annotated[int, Range(1)] = 1


@dataclass(frozen=True)
class SupportModeRow:
    mode_id: str = ""
    support_loadout_policy_id: Annotated[str, References("SupportPolicyTable")] = ""


@dataclass(frozen=True)
class SupportPolicyRow:
    """Which supports a mode offers, who owns them, and when equipment may change."""

    policy_id: str = ""
    inventory_scope: Annotated[InventoryScope, Required] = InventoryScope.UNSET
    edit_windows: Annotated[tuple[EditWindow, ...], Required, Distinct] = ()
    support_ids: Annotated[tuple[str, ...], Required, Distinct, References("SupportTable")] = ()
    starting_owned_support_ids: Annotated[tuple[str, ...], Distinct, References("SupportTable")] = ()
    starting_support_id: Annotated[str, References("SupportTable")] = ""
    revision_migration: RevisionMigration = RevisionMigration.REJECT


@dataclass(frozen=True)
class SupportRow:
    support_id: str = ""
    entity_definition_id: Annotated[str, Required, References("SupportEntityTable")] = ""
    owner_activation_interval: Annotated[int, Required, Range(1, MAX_INTERVAL)] = 0
    counts_for_outcome: Annotated[CountsForOutcome, Required] = CountsForOutcome.UNSET
    routine_ids: Annotated[tuple[str, ...], Required, Distinct, References("SupportRoutineTable")] = ()
    default_routine_id: Annotated[str, Required, References("SupportRoutineTable")] = ""


@dataclass(frozen=True)
class SupportRoutineRow:
    routine_id: str = ""
    gambit_ids: Annotated[tuple[str, ...], Required, Distinct, References("SupportGambitTable")] = ()


@dataclass(frozen=True)
class SupportGambitRow:
    gambit_id: str = ""
    priority: int = 0
    action_id: Annotated[str, Required, References("SupportActionTable")] = ""


@dataclass(frozen=True)
class SupportEntityRow:
    """Anything that fights. `gambit_ids` serve an AI controller that brings none of its own."""

    entity_id: str = ""
    max_hp: Annotated[int, Range(1, 9999)] = 1
    ability_ids: Annotated[tuple[str, ...], Distinct, References("SupportActionTable")] = ()
    gambit_ids: Annotated[tuple[str, ...], Distinct, References("SupportGambitTable")] = ()


@dataclass(frozen=True)
class SupportActionRow:
    action_id: str = ""
    effect: Effect = Effect.NONE
    target: Target = Target.SELF
    amount: Annotated[int, Range(0, 9999)] = 0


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

TABLES: tuple[Table[Any], ...] = (REVISION, MODES, POLICIES, SUPPORTS, ROUTINES, GAMBITS, ENTITIES, ACTIONS)
