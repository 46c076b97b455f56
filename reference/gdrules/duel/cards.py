"""Defines a card, the endless deck that it comes from, and the hand that holds it."""

from collections.abc import Iterable
from typing import NamedTuple, Self

from gdrules.results import Plain
from gdrules.rng import RandomNumberGenerator, RngService

# These stand in the order in which a roll picks them.
CARD_TYPES = ("attack", "skill", "energy")


class Card(NamedTuple):
    type: str
    points: int

    @classmethod
    def parse(cls, given: object, max_points: int) -> Self | None:
        """Returns the card, or None unless it has exactly the two fields and a deck could have rolled it."""
        match given:
            case {"type": str(kind), "points": points, **others} if not others:
                if kind in CARD_TYPES and type(points) is int and 1 <= points <= max_points:
                    return cls(kind, points)
        return None

    def view(self) -> Plain:
        return {"type": self.type, "points": self.points}


class Deck:
    """Deals its scripted cards first, and random ones for ever after."""

    def __init__(self, scripted: Iterable[Card], max_points: int, rng: RngService) -> None:
        self._scripted = list(scripted)
        self._max_points = max_points
        self._rng = rng

    def draw(self, count: int) -> list[Card]:
        """One batch takes one generator, and none if the script covers it."""
        cards, self._scripted = self._scripted[:count], self._scripted[count:]
        if len(cards) < count:
            generator = self._rng.take("card_draw")
            cards += [self._roll(generator) for _ in range(count - len(cards))]
        return cards

    def _roll(self, generator: RandomNumberGenerator) -> Card:
        kind = CARD_TYPES[generator.randi_range(0, len(CARD_TYPES) - 1)]
        return Card(kind, generator.randi_range(1, self._max_points))


class Hand:
    """Slots count from 1. A card stays in its slot until it is played or discarded."""

    def __init__(self, size: int, deck: Deck) -> None:
        self.slots: dict[int, Card | None] = dict.fromkeys(range(1, size + 1))
        self._deck = deck

    def remove(self, slot: int) -> None:
        self.slots[slot] = None

    def discard_above(self, last_kept: int) -> None:
        for slot in self.slots:
            if slot > last_kept:
                self.remove(slot)

    def draw(self, count: int) -> None:
        """Draws into the lowest empty slots. What does not fit stays in the deck."""
        self._fill(self._empty_slots()[:count])

    def refill(self, last_slot: int) -> None:
        self._fill([slot for slot in self._empty_slots() if slot <= last_slot])

    def count(self) -> int:
        return len(self.slots) - len(self._empty_slots())

    def view(self) -> list[Plain | None]:
        return [card.view() if card else None for card in self.slots.values()]

    def _empty_slots(self) -> list[int]:
        return [slot for slot, card in self.slots.items() if card is None]

    def _fill(self, slots: list[int]) -> None:
        self.slots.update(zip(slots, self._deck.draw(len(slots)), strict=True))
