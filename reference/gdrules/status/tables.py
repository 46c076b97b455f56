"""StatusEffectTable: every figure that the status container uses."""

from dataclasses import dataclass
from enum import IntEnum
from typing import Annotated

from gdrules.config import Range, Table, TableAudit

MAX_PERCENT = 100


class TargetSide(IntEnum):
    HERO = 0
    ENEMY = 1


class Unit(IntEnum):
    PERCENT = 0
    FLAT = 1


class StackPolicy(IntEnum):
    STACK = 0
    REFRESH = 1
    INDEPENDENT = 2


@dataclass(frozen=True)
class StatusEffectRow:
    """A buff or debuff: its strength, how long it lasts, and what a second grant does."""

    effect_id: str = ""
    display_name: str = ""
    target_side: TargetSide = TargetSide.HERO
    magnitude: int = 0
    unit: Unit = Unit.PERCENT
    duration_settlements: Annotated[int, Range(1, 99)] = 1
    stack_policy: StackPolicy = StackPolicy.STACK
    max_stack: Annotated[int, Range(1, 16)] = 1  # Only the stack policy reads it.


def magnitude_fits_unit(table: TableAudit[StatusEffectRow]) -> None:
    for index, row in table.sound_rows("magnitude", "unit"):
        if row.unit is Unit.FLAT:
            if row.magnitude < 1:
                message = f"a flat amount must be at least 1, not {row.magnitude}"
                table.error("out_of_range", index, "magnitude", message)
        elif row.magnitude == 0 or abs(row.magnitude) > MAX_PERCENT:
            message = (
                f"a percentage must be from -{MAX_PERCENT} to {MAX_PERCENT} and not 0, but is {row.magnitude}"
            )
            table.error("out_of_range", index, "magnitude", message)


STATUS_EFFECTS = Table(
    "StatusEffectTable",
    "status_effects.tres",
    StatusEffectRow,
    key=("effect_id",),
    rules=[magnitude_fits_unit],
)
