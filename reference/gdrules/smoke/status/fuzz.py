"""Generates battles from whatever effects the loaded table has.

A case is random moves around one set piece, which takes one effect to an extreme. Set pieces and bad
arguments are dealt from decks, so that a few thousand calls contain them all.
"""

from collections.abc import Callable
from typing import Any

from gdrules.smoke.chance import INT32_EDGES, any_int64, deal, swarm
from gdrules.smoke.services import Services
from gdrules.smoke.status.battle import SOURCE, Plain
from gdrules.status.source import SOURCE_CLASSES
from gdrules.status.tables import STATUS_EFFECTS, StackPolicy, StatusEffectRow
from gdsmoke.script import Case

SIDES = ("hero", "enemy")
UNKNOWN_SIDES = ("", "Hero", "ENEMY", "both", "0", "1", "hero ")
# The engine's sort is stable up to 16 items, which is also the highest cap.
CROWD = 18

MISSPELLINGS: tuple[Callable[[StatusEffectRow], str], ...] = (
    lambda row: "no_such_effect",
    lambda row: "",
    lambda row: row.effect_id.upper(),
    lambda row: row.effect_id + " ",
    lambda row: row.effect_id[:-1],
    lambda row: row.display_name,
)
BAD_FIELDS: dict[str, tuple[Any, ...]] = {
    "source_class": ("", "chest", "SAFE_CELL", "safe", 0, None),
    "origin_cell": (
        [],
        [3],
        [3, 4, 5],
        ["3", 4],
        [3, "4"],
        [3.5, 4],
        [3, None],
        "34",
        {"x": 3, "y": 4},
        None,
    ),
    "round_index": ("2", 2.5, True, None, [2]),
}
BAD_SOURCES: tuple[Plain, ...] = (
    {},
    *({key: value for key, value in SOURCE.items() if key != missing} for missing in SOURCE),
    *(SOURCE | {field: value} for field, values in BAD_FIELDS.items() for value in values),
)


class Player:
    """Plays one case, with the container's five methods and nothing else."""

    def __init__(self, case: Case) -> None:
        self.status = case.object("status")
        self.random = case.random
        self.rows = Services(case.data_root).config.rows(STATUS_EFFECTS)
        self.set_piece, lead = deal(self.random, "set piece", _set_pieces(self.rows))
        # Few effects, so that grants meet each other.
        self.cast = [lead, *self.random.choices(self.rows, k=self.random.choice((0, 1, 2, 3, 6)))]
        self.last_grant = (lead, SOURCE)
        self.sides_in_use: list[str] = []
        # Some cases look only now and then, or a container that tidies up in its query would pass.
        self.attention = deal(self.random, "attention", (1, 1, 1, 1, 0.2))

    def moves(self) -> dict[Callable[[], None], int]:
        return {
            self.grant_any: 10,
            self.decay: 6,
            self.grant_again: 2,
            self.grant_badly: 3,
            self.start: 1,
            self.next_battle: 1,
        }

    def play(self) -> None:
        if self.random.random() < 0.3:
            self.idle_while_closed()
        self.start()
        moves = swarm(self.random, self.moves(), self.random.randint(4, 18))
        moves.insert(self.random.randrange(len(moves)), lambda: self.set_piece(self, self.cast[0]))
        for move in moves:
            move()
        self.attention = 1
        self.look(*SIDES)

    def look(self, *sides: str) -> None:
        if self.random.random() < self.attention:
            for side in sides:
                self.status.query_active(side)

    def start(self) -> None:
        self.status.notify_battle_start()
        self.look(*self.sides_in_use)

    def decay(self) -> None:
        self.status.decay_round()
        self.look(*self.sides_in_use)

    def grant(self, row: StatusEffectRow, source: Plain | None = None) -> bool:
        self.last_grant = (row, self.any_source() if source is None else source)
        accepted: bool = self.status.apply_effect(row.effect_id, self.last_grant[1])
        side = SIDES[row.target_side]
        if side not in self.sides_in_use:
            self.sides_in_use.append(side)
        self.look(*(SIDES if self.random.random() < 0.2 else (side,)))
        return accepted

    def grant_any(self) -> None:
        self.grant(self.random.choice(self.cast))

    def grant_again(self) -> None:
        """The very same fact, which the container must not take for a duplicate."""
        self.grant(*self.last_grant)

    def grant_badly(self) -> None:
        row, fault = self.random.choice(self.cast), self.random.random()
        if fault < 0.6:
            self.grant(row, deal(self.random, "bad source", BAD_SOURCES))
        elif fault < 0.85:
            source = self.random.choice((SOURCE, SOURCE, {}))
            self.status.apply_effect(deal(self.random, "misspelling", MISSPELLINGS)(row), source)
            self.look(*SIDES)
        else:
            self.status.query_active(deal(self.random, "unknown side", UNKNOWN_SIDES))

    def end(self) -> None:
        self.status.notify_battle_end()
        self.look(*self.sides_in_use)

    def next_battle(self) -> None:
        self.end()
        if self.random.random() < 0.5:
            self.idle_while_closed()
        self.start()

    def idle_while_closed(self) -> None:
        for move in self.random.sample((self.grant_any, self.decay, self.end, self.grant_badly), k=2):
            move()

    def any_source(self) -> Plain:
        random = self.random
        if random.random() < 0.1:
            cell, round_index = random.choices(INT32_EDGES, k=2), any_int64(random)
        else:
            cell, round_index = [random.getrandbits(3), random.getrandbits(3)], random.getrandbits(3)
        return {
            "source_class": random.choice(SOURCE_CLASSES),
            "origin_cell": cell,
            "round_index": round_index,
        }

    def overfill(self, row: StatusEffectRow) -> None:
        """Grants beyond the cap, and again once the full stack has aged."""
        for _ in range(CROWD if row.stack_policy is StackPolicy.INDEPENDENT else row.max_stack + 1):
            self.grant(row)
        self.decay()
        self.grant(row)
        self.grant(row)

    def outlive(self, row: StatusEffectRow) -> None:
        """Grants at the start of an instance's life, in its last round, and right after its end."""
        self.grant(row)
        for _ in range(row.duration_settlements - 1):
            self.decay()
        for _ in range(2):
            self.grant(row)
            self.decay()

    def rematch(self, row: StatusEffectRow) -> None:
        """Ends several battles with the effect alive, so that whatever survives one of them shows."""
        for _ in range(self.random.randint(2, 5)):
            self.grant(row)
            if self.random.random() < 0.5:
                self.random.choice((self.grant_again, self.decay))()
            self.next_battle()
        self.grant(row)

    def jostle(self, row: StatusEffectRow) -> None:
        """Puts the effect among all others of its side, then merges and expires in mid-list."""
        neighbours = [other for other in self.rows if other.target_side is row.target_side]
        for other in self.random.sample(neighbours, k=min(len(neighbours), CROWD)):
            self.grant(other)
        for _ in range(3):
            self.decay()
            self.grant(row)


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

    def play(self) -> None:
        super().play()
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


SetPiece = Callable[[Player, StatusEffectRow], None]


def _set_pieces(rows: tuple[StatusEffectRow, ...]) -> list[tuple[SetPiece, StatusEffectRow]]:
    pieces = (Player.overfill, Player.outlive, Player.rematch, Player.jostle)
    return [(piece, row) for piece in pieces for row in rows]


def play(case: Case) -> None:
    Player(case).play()


def play_with_swaps(case: Case) -> None:
    SwappingPlayer(case).play()
