"""Plays one seat of a generated match. It steers by its own view, as a client would."""

from random import Random
from typing import Any, NamedTuple

from gdrules.config import ConfigDB
from gdrules.duel.cards import CARD_TYPES
from gdrules.duel.rows import Tier
from gdrules.duel.tables import CHARACTERS, RULES, SKILLS
from gdrules.results import Plain


class Style(NamedTuple):
    script_length: int  # At most this many cards are scripted, and the rest are random.
    type_weights: tuple[int, int, int] = (1, 1, 1)  # These weigh the attack, skill and energy cards.
    move_rate: float = 1.0  # The player moves in this share of the rounds.
    saves_up: bool = False  # The player keeps its energy for a liberation.
    only_attacks: bool = False


UNSCRIPTED = Style(0)
MOSTLY_IDLE = Style(12, move_rate=0.15)
ATTACKER = Style(100, (1, 0, 0), only_attacks=True)
CASTER = Style(60, (2, 2, 4))
SAVER = Style(60, (2, 1, 8), saves_up=True)

# Equal players make long matches, so most are one-sided: that gives more deaths for the same number of calls.
MATCHUPS = (
    (ATTACKER, MOSTLY_IDLE),
    (ATTACKER, ATTACKER),
    (CASTER, MOSTLY_IDLE),
    (SAVER, MOSTLY_IDLE),
    (SAVER, MOSTLY_IDLE),
    (SAVER, ATTACKER),
    (CASTER, SAVER),
    (UNSCRIPTED, ATTACKER),
)


class DuelPlayer:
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
        length = self.random.randint(self.style.script_length // 2, self.style.script_length)
        kinds = self.random.choices(CARD_TYPES, self.style.type_weights, k=length)
        return [{"type": kind, "points": self._points(kind)} for kind in kinds]

    def take_turn(self) -> bool:
        """Makes the moves of one round, and returns whether they ended the match."""
        if self.random.random() >= self.style.move_rate:
            return False
        self.read_view()
        self.attack()
        for step in (
            () if self.style.only_attacks else (self.play_energy, self.liberate, self.cast, self.use_any_slot)
        ):
            if not self.is_over:
                step()
        return self.is_over

    def read_view(self) -> None:
        self.me = self.duel.view(self.seat)["me"]
        if self.random.random() < 0.15:
            self.duel.legal_moves(self.seat)

    def attack(self) -> None:
        """Attacks mostly with the best card, and now and then with one card after another."""
        attacks = self._holding("attack")
        best = sorted(attacks, key=lambda held: held[1]["points"])[-1:]
        for slot, _ in best if self.random.random() < 0.93 else attacks[:2]:
            self.duel.play_card(self.seat, slot)

    def play_energy(self) -> None:
        for slot, card in self._holding("energy"):
            if self.me["energy"] < self.rules.max_energy or self.random.random() < 0.2:
                self.duel.play_card(self.seat, slot)
                self.me["energy"] += card["points"]

    def liberate(self) -> None:
        """Tries to liberate, also with one energy too little, and now and then when it cannot at all."""
        threshold = self._threshold()
        if (threshold and self.me["energy"] >= threshold - 1) or self.random.random() < 0.06:
            self._take_result(self.duel.liberate(self.seat))

    def cast(self) -> None:
        """Tries its skills, also with one energy too little."""
        if self.style.saves_up and self._threshold():
            return
        skills = self._holding("skill")
        for slot, card in self.random.sample(skills, min(len(skills), 2)):
            tier = Tier.ENHANCED if card["points"] >= self.rules.enhanced_points else Tier.NORMAL
            skill = self.config.find(SKILLS, (self.me["character"], tier))
            if skill and self.me["energy"] >= skill.energy_cost - 1 and not self.is_over:
                self._take_result(self.duel.use_skill(self.seat, slot))

    def use_any_slot(self) -> None:
        """Now and then makes either call on any slot, whatever it holds."""
        if self.random.random() < 0.2:
            move = self.random.choice((self.duel.play_card, self.duel.use_skill))
            self._take_result(move(self.seat, self.random.randint(1, self.rules.hand_slots)))

    def _take_result(self, result: Plain) -> None:
        self.is_over = ends_the_match(result)
        if result["events"]:
            self.read_view()

    def _points(self, kind: str) -> int:
        """High attack and energy cards keep a match short."""
        is_any = kind == "skill" or self.random.random() < 0.25
        return self.random.randint(1, self.rules.max_points) if is_any else self.rules.max_points

    def _holding(self, kind: str) -> list[tuple[int, Plain]]:
        return [(slot, card) for slot, card in enumerate(self.me["hand"], 1) if card and card["type"] == kind]

    def _threshold(self) -> int:
        """Returns the cost of the liberation, or 0 if there is none left to pay for."""
        row = self.config.find(CHARACTERS, self.me["character"])
        is_open = row and row.manual_liberation and not self.me["liberation_used"]
        return row.liberation_threshold if row and is_open else 0


def ends_the_match(result: Plain) -> bool:
    return any(event["type"] == "game_over" for event in result["events"])
