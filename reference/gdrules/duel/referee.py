"""Provides the calls through which two seats play a match.

Each is judged in full before anything changes.
"""

from collections.abc import Callable, Sequence

from gdrules.config import ConfigDB
from gdrules.duel.cards import Card, Deck, Hand
from gdrules.duel.fighter import Fighter
from gdrules.duel.match import Match
from gdrules.duel.rows import TIERS, DuelCharacterRow, DuelSkillRow
from gdrules.duel.tables import CHARACTERS, RULES, SKILLS
from gdrules.results import Plain, RefusedError, accepted, refused, require
from gdrules.rng import RngService

SEATS = (0, 1)


class DuelReferee:
    """A move returns `{ok, error, events}`.

    A refused one changes nothing, draws no random number, and leaves one diagnostic with the ConfigDB.
    """

    def __init__(self, config: ConfigDB, rng: RngService) -> None:
        self._config = config
        self._rng = rng
        self._match: Match | None = None

    def new_match(self, ids: Sequence[object], decks: object = None) -> Plain:
        """Replaces any match. `decks` has a list of `{type, points}` per seat, dealt before random cards."""
        return self._result_of(lambda: self._new_match(ids, decks))

    def play_card(self, seat: int, slot: int) -> Plain:
        """Spends an energy card, or commits an attack card in place of any earlier one."""
        return self._result_of(lambda: self._play_card(seat, slot))

    def use_skill(self, seat: int, slot: int) -> Plain:
        return self._result_of(lambda: self._use_skill(seat, slot))

    def liberate(self, seat: int) -> Plain:
        return self._result_of(lambda: self._liberate(seat))

    def end_round(self) -> Plain:
        return self._result_of(lambda: self._running_match().end_round())

    def view(self, seat: int) -> Plain:
        """Returns a copy of what that seat may know.

        It is empty for any other number, and before the first match.
        """
        if self._match is None or seat not in SEATS:
            return {}
        return self._match.view(self._match.fighters[seat])

    def legal_moves(self, seat: int) -> list[Plain]:
        """Lists each move that would be accepted now, as `{move, slot?}`. It leaves no diagnostic."""
        if not _passes(self._fighter, seat):
            return []
        fighter = self._fighter(seat)
        moves: list[Plain] = []
        for slot in fighter.hand.slots:
            if _passes(_playable_card, fighter, slot):
                moves.append({"move": "play_card", "slot": slot})
            elif _passes(_usable_skill, fighter, slot):
                moves.append({"move": "use_skill", "slot": slot})
        if _passes(_require_liberation, fighter):
            moves.append({"move": "liberate"})
        return [*moves, {"move": "end_round"}]

    def _result_of(self, move: Callable[[], None]) -> Plain:
        try:
            move()
        except RefusedError as refusal:
            return refused(refusal, self._config, events=[])
        assert self._match is not None
        return accepted(events=self._match.take_events())

    def _new_match(self, ids: Sequence[object], decks: object) -> None:
        reason = f"each seat needs one character, but {len(ids)} came"
        require(len(ids) == len(SEATS), "unknown_character", reason)
        characters = [self._character(character_id) for character_id in ids]
        scripts = self._scripts([[], []] if decks is None else decks)
        fighters = [self._new_fighter(seat, characters[seat], scripts[seat]) for seat in SEATS]
        self._match = Match(self._config.single(RULES), fighters)

    def _play_card(self, seat: int, slot: int) -> None:
        fighter = self._fighter(seat)
        self._running_match().play_card(fighter, slot, _playable_card(fighter, slot))

    def _use_skill(self, seat: int, slot: int) -> None:
        fighter = self._fighter(seat)
        self._running_match().use_skill(fighter, slot, _usable_skill(fighter, slot))

    def _liberate(self, seat: int) -> None:
        fighter = self._fighter(seat)
        _require_liberation(fighter)
        self._running_match().liberate(fighter)

    def _running_match(self) -> Match:
        if self._match is None or self._match.winner:
            raise RefusedError("game_over", "no match is under way")
        return self._match

    def _fighter(self, seat: int) -> Fighter:
        fighters = self._running_match().fighters
        require(seat in SEATS, "bad_seat", f"there is no seat {seat}")
        return fighters[seat]

    def _character(self, character_id: object) -> DuelCharacterRow:
        row = self._config.find(CHARACTERS, character_id) if isinstance(character_id, str) else None
        if row is None:
            raise RefusedError("unknown_character", f'there is no character "{character_id}"')
        return row

    def _scripts(self, decks: object) -> list[list[Card]]:
        match decks:
            case [[*first], [*second]]:
                return [[self._scripted_card(given) for given in deck] for deck in (first, second)]
        raise RefusedError("bad_seat", "the decks must be one list for each seat")

    def _scripted_card(self, given: object) -> Card:
        card = Card.parse(given, self._config.single(RULES).max_points)
        if card is None:
            raise RefusedError("no_card", f"{given} is not a card")
        return card

    def _new_fighter(self, seat: int, character: DuelCharacterRow, script: list[Card]) -> Fighter:
        rules = self._config.single(RULES)
        rows = (self._config.find(SKILLS, (character.character_id, tier)) for tier in TIERS)
        hand = Hand(rules.hand_slots, Deck(script, rules.max_points, self._rng))
        return Fighter(seat, character, {row.tier: row for row in rows if row}, rules, hand)


def _passes(check: Callable[..., object], *arguments: object) -> bool:
    try:
        check(*arguments)
    except RefusedError:
        return False
    return True


def _playable_card(fighter: Fighter, slot: int) -> Card:
    return _card_in(fighter, slot, "attack", "energy")


def _usable_skill(fighter: Fighter, slot: int) -> DuelSkillRow:
    skill = fighter.skill_for(_card_in(fighter, slot, "skill"))
    _require_energy(fighter, skill.energy_cost)
    return skill


def _require_liberation(fighter: Fighter) -> None:
    reason = f"seat {fighter.seat} liberates only by intercepting its death"
    require(fighter.character.manual_liberation, "auto_only", reason)
    require(not fighter.liberation_used, "already_used", f"seat {fighter.seat} has liberated in this match")
    _require_energy(fighter, fighter.character.liberation_threshold)


def _card_in(fighter: Fighter, slot: int, *types: str) -> Card:
    require(slot in fighter.hand.slots, "bad_slot", f"there is no slot {slot}")
    card = fighter.hand.slots[slot]
    if card is None:
        raise RefusedError("no_card", f"slot {slot} of seat {fighter.seat} is empty")
    require(card.type in types, "wrong_card_type", f"the card in slot {slot} is not {' or '.join(types)}")
    return card


def _require_energy(fighter: Fighter, cost: int) -> None:
    require(
        fighter.energy >= cost, "no_energy", f"seat {fighter.seat} has {fighter.energy} energy, not {cost}"
    )
