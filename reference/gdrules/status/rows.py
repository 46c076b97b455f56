"""Declares the row of StatusEffectTable, which holds every figure that the status container uses."""

from dataclasses import dataclass
from enum import IntEnum
from typing import Annotated

from gdrules.config import Range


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
    """Describes a buff or debuff: its strength, how long it lasts, and what a second grant does."""

    effect_id: str = ""
    display_name: str = ""
    target_side: TargetSide = TargetSide.HERO
    magnitude: int = 0
    unit: Unit = Unit.PERCENT
    duration_settlements: Annotated[int, Range(1, 99)] = 1
    stack_policy: StackPolicy = StackPolicy.STACK
    max_stack: Annotated[int, Range(1, 16)] = 1  # Only the stack policy reads it.
