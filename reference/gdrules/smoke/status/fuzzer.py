"""Makes the moves of a generated battle, each followed by a query of what it changed."""

from collections.abc import Callable
from typing import Any

from gdrules.results import Plain
from gdrules.smoke.choices import INT32_EDGES, any_int64, choose_moves, choose_unused
from gdrules.smoke.services import Services
from gdrules.smoke.status.steps import SOURCE
from gdrules.status.rows import StatusEffectRow
from gdrules.status.source import SOURCE_CLASSES
from gdrules.status.tables import STATUS_EFFECTS
from gdsmoke.script import Case

SIDES = ("hero", "enemy")
UNKNOWN_SIDES = ("", "Hero", "ENEMY", "both", "0", "1", "hero ")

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


class StatusFuzzer:
    """Plays one case, with the container's five methods and nothing else."""

    def __init__(self, case: Case) -> None:
        self.status = case.object("status")
        self.random = case.random
        self.rows = Services(case.data_root).config.rows(STATUS_EFFECTS)
        # A case uses few effects, so that grants meet each other.
        self.chosen = self.random.choices(self.rows, k=self.random.choice((1, 1, 2, 3, 6)))
        self.last_grant = (self.chosen[0], SOURCE)
        self.last_source = SOURCE
        self.sides_in_use: list[str] = []
        self.queries_each_move = True

    def moves(self) -> dict[Callable[[], None], int]:
        return {
            self.grant_any: 10,
            self.decay: 6,
            self.grant_again: 2,
            self.grant_badly: 3,
            self.start: 1,
            self.next_battle: 1,
        }

    def play(self, scenario: "Scenario", main_effect: StatusEffectRow) -> None:
        self.chosen += [main_effect, main_effect]
        if self.random.random() < 0.3:
            self.idle_while_closed()
        self.start()
        moves = choose_moves(self.random, self.moves(), self.random.randint(3, 14))
        split = self.random.randrange(len(moves))
        self.make_moves(moves[:split])
        scenario(self, main_effect)
        self.make_moves(moves[split:])

    def make_moves(self, moves: list[Callable[[], None]]) -> None:
        """Sometimes queries only at the end, to expose a container that expires effects in its query."""
        self.queries_each_move = choose_unused(self.random, "queries", (True, True, True, False))
        for move in moves:
            move()
        if not self.queries_each_move:
            self.queries_each_move = True
            self.query(*SIDES)

    def query(self, *sides: str) -> None:
        if self.queries_each_move:
            for side in sides:
                self.status.query_active(side)

    def start(self) -> None:
        self.status.notify_battle_start()
        self.query(*self.sides_in_use)

    def decay(self) -> None:
        self.status.decay_round()
        self.query(*self.sides_in_use)

    def grant(self, row: StatusEffectRow, source: Plain | None = None) -> bool:
        self.last_grant = (row, self.any_source() if source is None else source)
        accepted: bool = self.status.apply_effect(row.effect_id, self.last_grant[1])
        side = SIDES[row.target_side]
        if side not in self.sides_in_use:
            self.sides_in_use.append(side)
        self.query(*(SIDES if self.random.random() < 0.2 else (side,)))
        return accepted

    def grant_any(self) -> None:
        self.grant(self.random.choice(self.chosen))

    def grant_again(self) -> None:
        """Repeats the last grant, which the container must not take for a duplicate."""
        self.grant(*self.last_grant)

    def grant_badly(self) -> None:
        row, fault = self.random.choice(self.chosen), self.random.random()
        if fault < 0.6:
            self.grant(row, choose_unused(self.random, "bad source", BAD_SOURCES))
        elif fault < 0.85:
            source = self.random.choice((SOURCE, SOURCE, {}))
            self.status.apply_effect(choose_unused(self.random, "misspelling", MISSPELLINGS)(row), source)
            self.query(*SIDES)
        else:
            self.status.query_active(choose_unused(self.random, "unknown side", UNKNOWN_SIDES))

    def end(self) -> None:
        self.status.notify_battle_end()
        self.query(*self.sides_in_use)

    def next_battle(self) -> None:
        self.end()
        if self.random.random() < 0.5:
            self.idle_while_closed()
        self.start()

    def idle_while_closed(self) -> None:
        for move in self.random.sample((self.grant_any, self.decay, self.end, self.grant_badly), k=2):
            move()

    def any_source(self) -> Plain:
        """Returns a source, which is sometimes extreme, or shares its cell or all with the last one."""
        random, kind = self.random, self.random.random()
        if kind < 0.1:
            return self.last_source
        cell, round_index = [random.getrandbits(3), random.getrandbits(3)], random.getrandbits(3)
        if kind < 0.2:
            cell = self.last_source["origin_cell"]
        elif kind < 0.3:
            cell, round_index = random.choices(INT32_EDGES, k=2), any_int64(random)
        source_class = random.choice(SOURCE_CLASSES)
        self.last_source = {"source_class": source_class, "origin_cell": cell, "round_index": round_index}
        return self.last_source


Scenario = Callable[[StatusFuzzer, StatusEffectRow], None]
