"""One seat of a generated match. It steers by its own view, as a client would."""

from random import Random
from typing import Any, NamedTuple

from gdrules.config import ConfigDB
from gdrules.duel.cards import CARD_TYPES
from gdrules.duel.tables import CHARACTERS, RULES, SKILLS, Tier
from gdrules.smoke.duel.bout import Plain


class Style(NamedTuple):
    script_length: int  # At most. The rest of the deck is random.
    type_weights: tuple[int, int, int]  # Of the scripted attack, skill and energy cards.
    saves_up: bool  # Whether it keeps its energy for a liberation.


STYLES = (
    Style(0, (1, 1, 1), saves_up=False),
    Style(12, (1, 1, 1), saves_up=False),
    Style(60, (1, 2, 4), saves_up=False),
    Style(60, (1, 2, 4), saves_up=False),
    Style(60, (1, 1, 6), saves_up=True),
    Style(60, (1, 1, 6), saves_up=True),
)


class Player:
    def __init__(self, duel: Any, random: Random, config: ConfigDB, seat: int, style: Style) -> None:
        self.duel = duel
        self.random = random
        self.config = config
        self.rules = config.single(RULES)
        self.seat = seat
        self.style = style
        self.me: Plain = {}
        self.is_over = False

    def script(self) -> list[Plain]:
        """Mostly high cards, which keep a match short."""
        random, top = self.random, self.rules.max_points
        length = random.randint(self.style.script_length // 2, self.style.script_length)
        return [
            {"type": kind, "points": random.choice((top, top, random.randint(1, top)))}
            if kind != "skill"
            else {"type": kind, "points": random.randint(1, top)}
            for kind in random.choices(CARD_TYPES, self.style.type_weights, k=length)
        ]

    def take_turn(self) -> bool:
        """Whether it ended the match."""
        self.look()
        for step in (self.cash_energy, self.attack, self.liberate, self.cast, self.fumble):
            step()
            if self.is_over:
                return True
        return False

    def look(self) -> None:
        self.me = self.duel.view(self.seat)["me"]

    def cash_energy(self) -> None:
        for slot, card in self._holding("energy"):
            if self.me["energy"] < self.rules.max_energy or self.random.random() < 0.2:
                self.duel.play_card(self.seat, slot)
                self.me["energy"] += card["points"]

    def attack(self) -> None:
        """With the best card, which sometimes replaces another."""
        by_points = sorted(self._holding("attack"), key=lambda held: held[1]["points"])
        played = (
            by_points[-1:] if self.random.random() < 0.85 else self.random.sample(by_points, len(by_points))
        )
        for slot, _ in played:
            self.duel.play_card(self.seat, slot)

    def liberate(self) -> None:
        """Also when it is just short, or has liberated already."""
        threshold = self._threshold()
        is_due = threshold and self.me["energy"] >= threshold - 1 and not self.me["liberation_used"]
        if is_due or self.random.random() < 0.05:
            self._watch(self.duel.liberate(self.seat))

    def cast(self) -> None:
        """Also when it is one short."""
        if self.style.saves_up and self._threshold() and not self.me["liberation_used"]:
            return
        for slot, card in self._holding("skill"):
            tier = Tier.ENHANCED if card["points"] >= self.rules.enhanced_points else Tier.NORMAL
            skill = self.config.find(SKILLS, (self.me["character"], tier))
            if skill and self.me["energy"] >= skill.energy_cost - 1 and not self.is_over:
                self._watch(self.duel.use_skill(self.seat, slot))

    def fumble(self) -> None:
        """Any call on any slot, whatever it holds."""
        if self.random.random() < 0.15:
            move = self.random.choice((self.duel.play_card, self.duel.use_skill))
            self._watch(move(self.seat, self.random.randint(1, self.rules.hand_slots)))

    def _watch(self, result: Plain) -> None:
        self.is_over = any(event["type"] == "game_over" for event in result["events"])
        if result["events"]:
            self.look()

    def _holding(self, kind: str) -> list[tuple[int, Plain]]:
        return [(slot, card) for slot, card in enumerate(self.me["hand"], 1) if card and card["type"] == kind]

    def _threshold(self) -> int:
        """0 if it cannot liberate by hand."""
        row = self.config.find(CHARACTERS, self.me["character"])
        return row.liberation_threshold if row and row.manual_liberation else 0
