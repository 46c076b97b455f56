"""Declares the rows of the catalog `duel`: every figure of a match, of its characters and of their skills."""

from dataclasses import dataclass
from enum import IntEnum
from typing import Annotated

from gdrules.config import Range, References, Required

Amount = Annotated[int, Range(0, 9999)]
Positive = Annotated[int, Range(1, 9999)]
Count = Annotated[int, Range(1, 99)]


class Tier(IntEnum):
    UNSET = 0
    NORMAL = 1
    ENHANCED = 2
    LIBERATION = 3


TIERS = (Tier.NORMAL, Tier.ENHANCED, Tier.LIBERATION)


@dataclass(frozen=True)
class DuelRulesRow:
    """Gives the figures that are the same for every character."""

    start_energy: Amount = 0
    max_energy: Positive = 1
    hand_slots: Count = 1
    safe_slots: Count = 1  # This many of the lowest slots keep their cards between rounds.
    max_points: Count = 1
    enhanced_points: Count = 1  # A skill card with at least this many casts the enhanced skill.
    min_damage: Amount = 0
    revival_hp: Positive = 1
    near_death_drain: Amount = 0
    bonus_without_card: bool = False  # The attack bonus hurts in a round without an attack card too.
    dead_still_strike: bool = False  # Seat 1 attacks though it has just died, so it wins a double knockout.
    phase_events: bool = False


@dataclass(frozen=True)
class DuelCharacterRow:
    """A character either liberates by hand, for its threshold in energy, or intercepts its second death."""

    character_id: str = ""
    display_name: str = ""
    max_hp: Positive = 1
    attack_bonus: Amount = 0
    damage_reduction: Amount = 0
    manual_liberation: bool = False
    liberation_threshold: Amount = 0
    intercepts_death: bool = False


@dataclass(frozen=True)
class DuelSkillRow:
    """Says what one tier of a character's skill costs and does. An effect of 0 is absent."""

    character_id: Annotated[str, References("DuelCharacterTable")] = ""
    tier: Annotated[Tier, Required] = Tier.UNSET
    energy_cost: Amount = 0
    heal: Amount = 0
    energy: Amount = 0
    cards: Amount = 0
    damage: Amount = 0
    description: str = ""  # The event of the skill carries it, unless it is empty.
