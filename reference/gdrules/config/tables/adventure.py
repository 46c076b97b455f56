"""Declares the tables that span battles."""

from dataclasses import dataclass
from enum import IntEnum
from typing import Annotated

from gdrules.config import ProgressRow, Range, Required, Table


@dataclass(frozen=True)
class TreasureItemRow:
    item_id: str = ""
    display_name: str = ""


@dataclass(frozen=True)
class DifficultyRow(ProgressRow):
    """Gives the factor on enemy figures at one point of the adventure."""

    multiplier: Annotated[float, Range(0, 99)] = 1.0


@dataclass(frozen=True)
class LevelRow:
    """Gives a level's name and the shape of its map."""

    level_index: Annotated[int, Range(1)] = 1
    layer_name: str = ""
    nodes_per_depth: Annotated[tuple[Annotated[int, Range(1, 9)], ...], Required] = ()


@dataclass(frozen=True)
class AdventureRow:
    """Says what finishing a level earns."""

    level_rewards: tuple[str, ...] = ()
    keystones_per_level: Annotated[int, Range(0, 99)] = 0


class Family(IntEnum):
    FORGING = 0
    BOSS_KEYSTONE = 1
    WORKSHOP_THRESHOLD = 2
    EXCHANGE_RATE = 3
    ATTUNEMENT_UPGRADE = 4


@dataclass(frozen=True)
class MetaRow:
    """Gives one figure of the progress that outlasts an adventure."""

    meta_id: str = ""
    family: Family = Family.FORGING
    value: Annotated[int, Range(0, 9999)] = 0


TREASURE_ITEMS = Table("TreasureItemTable", "treasure_items.tres", TreasureItemRow, key=("item_id",))
DIFFICULTY = Table("DifficultyTable", "difficulty.tres", DifficultyRow, may_be_empty=True)
LEVELS = Table("LevelTable", "levels.tres", LevelRow, key=("level_index",))
ADVENTURE = Table("AdventureTable", "adventure.tres", AdventureRow, singleton=True)
META = Table("MetaTable", "meta.tres", MetaRow, key=("meta_id",))
