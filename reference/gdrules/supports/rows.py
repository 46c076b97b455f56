"""Declares the rows of the catalog `supports`: one revision of everything that a run may use."""

from dataclasses import dataclass
from enum import IntEnum
from typing import Annotated

from gdrules.config import Distinct, Range, References, Required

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
    """This is not a bool, because the engine never saves a default, and the choice must be made."""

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
    ALLY = 2
    ALLY_OR_SELF = 3


class Targeting(IntEnum):
    """Says how other sides may aim at an entity. Its own side always may."""

    OPEN = 0
    SPARED = 1  # An AI picks it only if the action has no other target.
    IMMUNE = 2


@dataclass(frozen=True)
class SupportRevisionRow:
    """Gives the number that runs pin. Raise it with every change to the catalog."""

    revision: Annotated[int, Range(1)] = 1
    pins_content: bool = False  # Saves record this revision's content, and refuse any other under its number.


@dataclass(frozen=True)
class SupportModeRow:
    mode_id: str = ""
    support_loadout_policy_id: Annotated[str, References("SupportPolicyTable")] = ""


@dataclass(frozen=True)
class SupportPolicyRow:
    """Says which supports a mode offers, who owns them, and when equipment may change."""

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
    """Describes anything that fights. `gambit_ids` serve an AI controller that brings none of its own."""

    entity_id: str = ""
    max_hp: Annotated[int, Range(1, 9999)] = 1
    ability_ids: Annotated[tuple[str, ...], Distinct, References("SupportActionTable")] = ()
    gambit_ids: Annotated[tuple[str, ...], Distinct, References("SupportGambitTable")] = ()
    targeting: Targeting = Targeting.OPEN


@dataclass(frozen=True)
class SupportActionRow:
    action_id: str = ""
    effect: Effect = Effect.NONE
    target: Target = Target.SELF
    amount: Annotated[int, Range(0, 9999)] = 0
