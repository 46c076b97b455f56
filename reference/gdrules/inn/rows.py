"""Declares the rows of the catalog `inn`: its states, tags and buffs, and every figure that the rules use."""

from dataclasses import dataclass
from enum import IntEnum
from typing import Annotated

from gdrules.config import Distinct, Range, References, Required

INN = "inn"  # This is the one target of an inn buff.
MUL_SCALE = 1000
# Up to here, a float is far closer to its thousandths than two of them are to each other.
MAX_VALUE = 1000000
PERCENT_SCALE = 100


class TargetType(IntEnum):
    INN = 0
    STAFF = 1
    ZONE = 2


class Category(IntEnum):
    ENVIRONMENT = 0
    SECURITY = 1
    FINANCE = 2
    MOOD = 3
    REPUTATION = 4
    INGREDIENTS = 5
    OPINION = 6
    FACTION = 7


class DurationType(IntEnum):
    TIME = 0
    CONDITIONAL = 1
    INFINITE = 2


class ConflictRule(IntEnum):
    ADD = 0
    OVERRIDE = 1


class ProjectionRule(IntEnum):
    ANY = 0
    ALL = 1
    WEIGHTED = 2


class Operation(IntEnum):
    ADD = 0
    MUL = 1


class Comparison(IntEnum):
    BELOW = 0
    ABOVE = 1


@dataclass(frozen=True)
class InnHoursRow:
    """Gives the hours in minutes from midnight. Play starts at the opening."""

    opens_at: Annotated[int, Range(0, 99999)] = 0
    closes_at: Annotated[int, Range(1, 99999)] = 1
    day_minutes: Annotated[int, Range(1, 99999)] = 1
    follow_reloads: bool = False  # Running inns change over to these tables once they are loaded.


@dataclass(frozen=True)
class InnValueRow:
    """Describes a value that the game sets and conditions watch."""

    value_id: str = ""
    minimum: int = 0
    maximum: int = 0
    start: int = 0


@dataclass(frozen=True)
class InnAttributeRow:
    """Describes a figure that buffs modify and the game reads."""

    attribute_id: str = ""
    base: int = 0
    fractional: bool = False  # It is computed in thousandths, and not in whole numbers.
    per_target: bool = False  # A modifier on staff or a zone reaches the inn only if its buff projects it.


@dataclass(frozen=True)
class InnStaffRow:
    staff_id: str = ""
    display_name: str = ""
    weight: Annotated[int, Range(1, 999)] = 1


@dataclass(frozen=True)
class InnZoneRow:
    zone_id: str = ""
    display_name: str = ""
    keeps_tags: bool = False  # The tags of its buffs do not reach the inn.


@dataclass(frozen=True)
class InnModifierRow:
    """Gives its figure either as `value` or as `amount`."""

    attribute_id: Annotated[str, Required, References("InnAttributeTable")] = ""
    operation: Operation = Operation.ADD
    amount: int = 0  # The amount of a Mul is in thousandths.
    value: Annotated[float, Range(-MAX_VALUE, MAX_VALUE)] = 0.0  # It has at most three decimals.

    def value_in_thousandths(self) -> int:
        """Rounding undoes the float's error, in which the engine's parser and Python's may differ."""
        return round(self.value * MUL_SCALE)


@dataclass(frozen=True)
class InnConditionRow:
    """Names a value with its two thresholds, a member of staff on duty, or clauses to combine."""

    value_id: Annotated[str, References("InnValueTable")] = ""
    mount_below: int = 0
    unmount_at: int = 0
    on_duty: Annotated[str, References("InnStaffTable")] = ""
    target: str = INN  # This target holds the buff while the condition is met.
    comparison: Comparison = Comparison.BELOW
    mount_above: int = 0
    all_of: Annotated[tuple[str, ...], Distinct] = ()
    any_of: Annotated[tuple[str, ...], Distinct] = ()
    negated: bool = False
    clause_id: str = ""  # Only a clause has one, and a clause has no use for `target`.


@dataclass(frozen=True)
class InnBuffRow:
    buff_id: str = ""
    display_name: str = ""
    target_type: TargetType = TargetType.INN
    category: Category = Category.ENVIRONMENT
    tags: Annotated[tuple[str, ...], Distinct] = ()
    modifiers: tuple[InnModifierRow, ...] = ()
    duration_type: DurationType = DurationType.TIME
    duration_minutes: int = 0  # Only a Time buff reads it.
    condition: InnConditionRow | None = None
    conflict_group: str = ""
    conflict_rule: ConflictRule = ConflictRule.ADD
    priority: int = 0  # Only Override reads it.
    projection: ProjectionRule = ProjectionRule.ANY  # Only a staff buff reads it.
    projection_percent: Annotated[int, Range(1, 100)] = 100  # Only Weighted reads it.
    # The condition combines these, and each may combine earlier ones.
    clauses: tuple[InnConditionRow, ...] = ()
    projects_modifiers: bool = False
    # Suspension stops only the modifiers of these attributes. Without any, it stops all, and the tags.
    suspension_stops: Annotated[tuple[str, ...], Distinct, References("InnAttributeTable")] = ()
    repair_only: bool = False  # Only an event unmounts it.


@dataclass(frozen=True)
class InnPlacementRow:
    buff_id: Annotated[str, Required, References("InnBuffTable")] = ""
    target: str = INN


@dataclass(frozen=True)
class InnEventRow:
    event_id: str = ""
    unmounts: tuple[InnPlacementRow, ...] = ()
    mounts: tuple[InnPlacementRow, ...] = ()


@dataclass(frozen=True)
class InnStateRow:
    """Any one of its tags selects a state, unless one of a higher priority is selected too."""

    state_id: str = ""
    priority: int = 0
    tags: Annotated[tuple[str, ...], Distinct] = ()
