"""Holds the steps that the duel's checks are written in. Each makes its calls and asserts their results."""

from functools import partial
from typing import Any

from gdrules.results import Plain
from gdrules.smoke.steps import check_refusal
from gdsmoke.script import Case

SEED = 42
TYPES = {"a": "attack", "s": "skill", "e": "energy", "-": None}
OPEN_SLOTS = (5, 6, 7, 8)
SCRIPT_LENGTH = 200


def cards(text: str) -> list[Any]:
    """`"a5 - s1"` is an attack card of 5 points, an empty slot, and a skill card of 1 point."""
    return [TYPES[word[0]] and {"type": TYPES[word[0]], "points": int(word[1:])} for word in text.split()]


class DuelSteps:
    """Starts a match in a new case.

    A seat is a character and its cards, of which the last repeats for ever. The switches of the rules
    table are off, unless `shipped` is set.
    """

    def __init__(self, case: Case, first: str, second: str, shipped: bool = False) -> None:
        case.restart()
        if shipped:
            case.equal(case.object("config").load_tables(case.option("shipped-root", "")), [], "the errors")
        self._case = case
        self.duel, self.rng = case.object("duel"), case.object("rng")
        self.rng.set_master_seed(SEED)
        self.rematch(first, second)

    def rematch(self, *seats: str) -> None:
        ids, scripts = zip(*(seat.split(":") for seat in seats), strict=True)
        decks = [deck + deck[-1:] * SCRIPT_LENGTH for deck in map(cards, scripts)]
        self.gives(self.duel.new_match(ids, decks))

    def gives(self, result: Plain, *events: Plain) -> None:
        self._case.equal(
            result | {"events": happenings(result)},
            {"ok": True, "error": None, "events": events},
            "the result",
        )

    def play(self, seat: int, *slots: int) -> None:
        for slot in slots:
            self.gives(self.duel.play_card(seat, slot))

    def cast(self, seat: int, slot: int, *events: Plain) -> None:
        self.gives(self.duel.use_skill(seat, slot), *events)

    def liberate(self, seat: int, *events: Plain) -> None:
        self.gives(self.duel.liberate(seat), *events)

    def end_round(self, *events: Plain) -> None:
        self.gives(self.duel.end_round(), *events)

    def attack(self, *seats: int, rounds: int) -> None:
        """Plays rounds in which these seats attack from slot 4, and nobody falls."""
        for _ in range(rounds):
            for seat in seats:
                self.play(seat, 4)
            kinds = [event["type"] for event in happenings(self.duel.end_round())]
            self._case.equal(kinds, ["damage"] * len(seats), "the events of a round of attacks")

    def gain_energy(self, seat: int, fives: int) -> None:
        """Spends so many cards from slots 5 to 8, which must hold `e5`. The last round empties all four."""
        self.play(seat, *OPEN_SLOTS[: fives % len(OPEN_SLOTS)])
        for _ in range(fives // len(OPEN_SLOTS)):
            self.end_round()
            self.play(seat, *OPEN_SLOTS)

    def shows(self, seat: int, **expected: object) -> None:
        """Checks fields of the seat's view, or of `me` in it."""
        view = self.duel.view(seat)
        seen = {field: (view | view["me"])[field] for field in expected}
        self._case.equal(seen, expected, f"the view of seat {seat}")

    def refuses(self, error: str, method: str, *args: object) -> None:
        call = partial(getattr(self.duel, method), *args)
        check_refusal(self._case, f"{method}{args}", call, self._state, error, events=[])

    def _state(self) -> list[Plain]:
        return [self.duel.view(0), self.duel.view(1), self.rng.snapshot()]


def happenings(result: Plain) -> list[Plain]:
    """Returns the events without phases and descriptions, which have checks of their own."""
    return [
        {key: value for key, value in event.items() if key != "description"}
        for event in result["events"]
        if event["type"] != "phase"
    ]


def skill_used(seat: int, character: str, tier: str) -> Plain:
    return {"type": "skill_used", "seat": seat, "character": character, "tier": tier}


def liberation(seat: int, character: str) -> Plain:
    return {"type": "liberation", "seat": seat, "character": character}


def damage(seat: int, raw: int, hp_after: int, final: int | None = None) -> Plain:
    final = raw if final is None else final
    return {"type": "damage", "seat": seat, "raw": raw, "final": final, "hp_after": hp_after}


def near_death(seat: int) -> Plain:
    return {"type": "near_death", "seat": seat, "hp_after": 60}


def game_over(winner: int) -> Plain:
    return {"type": "game_over", "winner": winner}
