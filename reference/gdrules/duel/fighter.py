"""Holds one seat of a match: a character, and all that has happened to it."""

from collections.abc import Mapping

from gdrules.duel.cards import Card, Hand
from gdrules.duel.rows import DuelCharacterRow, DuelRulesRow, DuelSkillRow, Tier
from gdrules.results import Plain

HIDDEN = "???"


class Fighter:
    """It keeps the rows that it began with, so new tables never change a match under way."""

    def __init__(
        self,
        seat: int,
        character: DuelCharacterRow,
        skills: Mapping[Tier, DuelSkillRow],
        rules: DuelRulesRow,
        hand: Hand,
    ) -> None:
        self.seat = seat
        self.character = character
        self.skills = skills
        self.hand = hand
        self.hp = character.max_hp
        self.energy = rules.start_energy
        self.attack: Card | None = None  # This card stays committed until the round ends.
        self.near_death = False
        self.liberation_used = False
        self.revealed = False
        self._rules = rules

    def skill_for(self, card: Card) -> DuelSkillRow:
        """The card's points decide the tier. No caller can ask for one."""
        return self.skills[Tier.ENHANCED if card.points >= self._rules.enhanced_points else Tier.NORMAL]

    def heal(self, amount: int) -> None:
        self.hp = min(self.hp + amount, self.character.max_hp)

    def gain_energy(self, amount: int) -> None:
        self.energy = min(self.energy + amount, self._rules.max_energy)

    def modify_outgoing(self, points: int) -> int:
        """Adds the attacker's bonus, which skills never get."""
        return points + self.character.attack_bonus

    def modify_incoming(self, damage: int) -> int:
        """Reduces damage of every kind. The floor limits the reduction, and never raises the damage."""
        return max(damage - self.character.damage_reduction, min(damage, self._rules.min_damage))

    def can_intercept(self) -> bool:
        return self.character.intercepts_death and not self.liberation_used

    def public_view(self) -> Plain:
        """Returns all that the opponent may know."""
        return {
            "character": self.character.character_id if self.revealed else HIDDEN,
            "hp": self.hp,
            "energy": self.energy,
            "near_death": self.near_death,
            "liberation_used": self.liberation_used,
            "hand_count": self.hand.count(),
        }

    def own_view(self) -> Plain:
        return self.public_view() | {
            "character": self.character.character_id,
            "max_hp": self.character.max_hp,
            "revealed": self.revealed,
            "hand": self.hand.view(),
            "attack": self.attack.view() if self.attack else None,
        }
