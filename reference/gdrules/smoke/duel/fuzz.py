"""Generates whole matches between whatever characters the loaded tables have.

A case is one match, played to a death. Pairings, matchups of styles and bad arguments are chosen so
that each comes once before any comes again.
"""

from itertools import product

from gdrules.duel.cards import CARD_TYPES
from gdrules.duel.referee import SEATS
from gdrules.duel.tables import CHARACTERS, RULES
from gdrules.results import Plain
from gdrules.smoke.choices import any_int64, choose_unused
from gdrules.smoke.duel.player import MATCHUPS, DuelPlayer, ends_the_match
from gdrules.smoke.duel.refusals import BAD_SEATS, BAD_SLOTS, NO_CARDS, NO_CHARACTERS, NO_DECKS
from gdrules.smoke.services import Services
from gdsmoke.script import Case

# Tables in which nobody can be hurt must not hold a run up.
MOST_ROUNDS = 80


def play(case: Case) -> None:
    fuzzer = DuelFuzzer(case)
    if case.random.random() < 0.2:
        fuzzer.make_bad_call()
    fuzzer.run_match()
    fuzzer.move_too_late()
    if case.random.random() < 0.2:
        # Nothing of the last match may show in the next.
        fuzzer.start(fuzzer.any_pair())
        fuzzer.read_view()


class DuelFuzzer:
    """Seats two players, ends their rounds, and now and then makes a call that must be refused."""

    def __init__(self, case: Case) -> None:
        self.random = case.random
        self.duel, self.rng = case.object("duel"), case.object("rng")
        self.config = Services(case.data_root).config
        self.rules = self.config.single(RULES)
        self.ids = [row.character_id for row in self.config.rows(CHARACTERS)]
        self.rng.set_master_seed(any_int64(self.random))

    def run_match(self) -> None:
        pairing = choose_unused(self.random, "pairing", list(product(self.ids, repeat=len(SEATS))))
        styles = self.random.sample(choose_unused(self.random, "matchup", MATCHUPS), len(SEATS))
        players = [DuelPlayer(self.duel, self.random, self.config, seat, styles[seat]) for seat in SEATS]
        self.start(list(pairing), [player.script() for player in players])
        for _ in range(MOST_ROUNDS):
            if self.random.random() < 0.12:
                self.make_bad_call()
            if any(player.take_turn() for player in self.random.sample(players, len(players))):
                break
            if ends_the_match(self.duel.end_round()):
                break
        self.read_view()
        self.rng.snapshot()

    def start(self, ids: list[str], decks: list[list[Plain]] | None = None) -> None:
        self.duel.new_match(*([ids, decks] if decks and any(decks) else [ids]))

    def read_view(self) -> None:
        for seat in SEATS:
            self.duel.view(seat)

    def any_pair(self) -> list[str]:
        return self.random.choices(self.ids, k=len(SEATS))

    def move_too_late(self) -> None:
        seat = self.random.choice(SEATS)
        moves = {"play_card": (seat, 1), "use_skill": (seat, 1), "liberate": (seat,), "end_round": ()}
        self.duel.legal_moves(seat)
        method, args = choose_unused(self.random, "late move", list(moves.items()))
        getattr(self.duel, method)(*args)

    def make_bad_call(self) -> None:
        """Makes a call that must be refused. The views that follow show whether it changed anything."""
        method, *args = choose_unused(self.random, "bad call", self._bad_calls())
        getattr(self.duel, method)(*args)

    def _bad_calls(self) -> list[tuple[str, *tuple[object, ...]]]:
        ids, seat = self.any_pair(), self.random.choice(SEATS)
        too_high = {"type": self.random.choice(CARD_TYPES), "points": self.rules.max_points + 1}
        slots = (*BAD_SLOTS, self.rules.hand_slots + 1)
        return [
            *(("new_match", wrong) for wrong in ([], ids[:1], ids + ids[:1])),
            *(("new_match", self.random.sample([ids[0], name], len(SEATS))) for name in NO_CHARACTERS),
            *(("new_match", ids, decks) for decks in NO_DECKS),
            *(("new_match", ids, self.random.sample([[card], []], len(SEATS))) for card in NO_CARDS),
            ("new_match", ids, [[], [too_high]]),
            *product(("view", "liberate", "legal_moves"), BAD_SEATS),
            *product(("play_card", "use_skill"), BAD_SEATS, (1,)),
            *product(("play_card", "use_skill"), (seat,), slots),
        ]
