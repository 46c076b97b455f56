"""Declares the tables for digging a board."""

from dataclasses import dataclass
from enum import IntEnum
from typing import Annotated

from gdrules.config import ProgressRow, Range, References, Table, TableAudit


@dataclass(frozen=True)
class ActionEconomyRow:
    """Gives the action points of a round, and what they buy."""

    ap_per_round: Annotated[int, Range(1, 99)] = 1
    dig_cost: Annotated[int, Range(0, 99)] = 0
    flag_cost: Annotated[int, Range(0, 99)] = 0
    stop_threshold: Annotated[int, Range(0, 99)] = 0
    refresh_threshold: Annotated[int, Range(0, 99)] = 0


@dataclass(frozen=True)
class BoardGenRow(ProgressRow):
    """Says how boards are generated at one point of the adventure."""

    width: Annotated[int, Range(1, 99)] = 1
    height: Annotated[int, Range(1, 99)] = 1
    mine_density: Annotated[float, Range(0, 1)] = 0.0
    deducible_rate: Annotated[float, Range(0, 1)] = 0.0


class Scope(IntEnum):
    REGION = 0
    GLOBAL = 1


@dataclass(frozen=True)
class VariationRow:
    """Describes a change of terrain that a level's boards can have."""

    variation_id: str = ""
    scope: Scope = Scope.REGION
    axis: str = ""
    level_index: Annotated[int, Range(1)] = 1


class RewardCategory(IntEnum):
    CELL = 0
    CLEAR = 1


@dataclass(frozen=True)
class RewardRow:
    """Describes a reward, which is drawn by weight among those of its category."""

    reward_id: str = ""
    category: RewardCategory = RewardCategory.CELL
    weight: Annotated[int, Range(0, 9999)] = 0
    tier: Annotated[int, Range(1, 9)] = 1
    effect_id: Annotated[str, References("StatusEffectTable")] = ""


def every_category_can_be_drawn(table: TableAudit[RewardRow]) -> None:
    if not table.is_sound("category", "weight"):
        return
    for category in RewardCategory:
        weights = {index: row.weight for index, row in enumerate(table.rows) if row.category is category}
        if weights and sum(weights.values()) == 0:
            message = f"the weights of the category {category.name.lower()} add up to 0"
            table.error("zero_weight_sum", min(weights), "weight", message)


ACTION_ECONOMY = Table("ActionEconomyTable", "action_economy.tres", ActionEconomyRow, singleton=True)
BOARD_GEN = Table("BoardGenTable", "board_gen.tres", BoardGenRow)
VARIATIONS = Table(
    "VariationTable", "variations.tres", VariationRow, key=("variation_id",), may_be_empty=True
)
REWARDS = Table(
    "RewardTable", "rewards.tres", RewardRow, key=("reward_id",), rules=[every_category_can_be_drawn]
)
