"""Lists every table of the catalog `tables`."""

from gdrules.config.tables.adventure import ADVENTURE, DIFFICULTY, LEVELS, META, TREASURE_ITEMS
from gdrules.config.tables.board import ACTION_ECONOMY, BOARD_GEN, REWARDS, VARIATIONS
from gdrules.config.tables.combat import ENEMIES, HERO, SETTLEMENT, SKILLS
from gdrules.status.tables import STATUS_EFFECTS

__all__ = [
    "ACTION_ECONOMY",
    "ADVENTURE",
    "BOARD_GEN",
    "DIFFICULTY",
    "ENEMIES",
    "HERO",
    "LEVELS",
    "META",
    "REWARDS",
    "SETTLEMENT",
    "SKILLS",
    "STATUS_EFFECTS",
    "TABLES",
    "TREASURE_ITEMS",
    "VARIATIONS",
]

TABLES = (
    ACTION_ECONOMY,
    BOARD_GEN,
    VARIATIONS,
    ENEMIES,
    SKILLS,
    HERO,
    STATUS_EFFECTS,
    REWARDS,
    SETTLEMENT,
    TREASURE_ITEMS,
    DIFFICULTY,
    LEVELS,
    ADVENTURE,
    META,
)
