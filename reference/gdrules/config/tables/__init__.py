"""The closed list of the catalog `tables`."""

from gdrules.config.tables.adventure import ADVENTURE, DIFFICULTY, LEVELS, META, TREASURE_ITEMS
from gdrules.config.tables.board import ACTION_ECONOMY, BOARD_GEN, REWARDS, VARIATIONS
from gdrules.config.tables.combat import ENEMIES, HERO, SETTLEMENT, SKILLS
from gdrules.status.tables import STATUS_EFFECTS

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
