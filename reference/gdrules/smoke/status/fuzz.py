"""Generates battles from whatever effects the loaded table has.

A case is random moves around one set piece, which takes one effect to an extreme. Set pieces and bad
arguments are dealt from decks, so that a few thousand calls contain them all.
"""

from collections.abc import Callable

from gdrules.results import Plain
from gdrules.smoke.chance import any_int64, deal
from gdrules.smoke.services import Services
from gdrules.smoke.status.battle import SOURCE
from gdrules.smoke.status.player import SIDES, Player, SetPiece
from gdrules.smoke.status.set_pieces import deal_set_piece
from gdrules.status.rows import StatusEffectRow
from gdrules.status.tables import STATUS_EFFECTS
from gdsmoke.script import Case


def play(case: Case) -> None:
    player = Player(case)
    player.play(*deal_set_piece(player))


def play_with_swaps(case: Case) -> None:
    player = SwappingPlayer(case)
    player.play(*deal_set_piece(player))


class SwappingPlayer(Player):
    """Also swaps the tables in mid-battle, for those of each `--next-root`, and reads the diagnostics."""

    def __init__(self, case: Case) -> None:
        super().__init__(case)
        self.config = case.object("config")
        self.roots = [Services(case.data_root).data_root, *case.options("next-root")]
        case.that(len(self.roots) > 1, "--next-root=DIR names tables to swap in")
        self.root = self.roots[0]

    def moves(self) -> dict[Callable[[], None], int]:
        return super().moves() | {self.swap: 3, self.swap_under_effect: 3, self.grant_oddly: 1}

    def play(self, set_piece: SetPiece, lead: StatusEffectRow) -> None:
        super().play(set_piece, lead)
        self.config.diagnostics()

    def swap(self) -> None:
        # A load clears the diagnostics.
        self.config.diagnostics()
        root = self.random.choice([root for root in self.roots if root != self.root])
        if not self.config.load_tables(root, True):
            self.root = root
            self.cast.append(self.random.choice(Services(root).config.rows(STATUS_EFFECTS)))
        # The new row of an effect may name the other side.
        self.sides_in_use = list(SIDES)
        self.look(*SIDES)

    def swap_under_effect(self) -> None:
        """Merges by a new row into instances that have aged under the old one."""
        row = deal(self.random, "swapped effect", self.rows)
        for _ in range(self.random.randint(1, 3)):
            self.grant(row)
        self.decay()
        self.swap()
        for _ in range(2):
            self.status.apply_effect(row.effect_id, self.any_source())
            self.look(*SIDES)

    def grant_oddly(self) -> None:
        """Sources on which another sound container might rule differently."""
        far_cell = [any_int64(self.random), any_int64(self.random)]
        oddities: list[Plain] = [{"origin_cell": far_cell}, {"round_index": 2.0}, {"note": ""}]
        self.grant(self.random.choice(self.cast), SOURCE | deal(self.random, "oddity", oddities))
