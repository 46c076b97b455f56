"""Generates adventures of takes, draws, peeks and restores, for the purposes of the chosen catalog."""

import math
from collections.abc import Callable
from typing import Any

from gdrules.rng import PURPOSES
from gdrules.smoke.choices import INT64_EDGES, any_int64, choose_moves, choose_unused
from gdrules.smoke.services import Services
from gdsmoke.script import Case

INT_BOUNDS = (
    (1, 6),
    (6, 1),
    (5, 5),
    (0, 1),
    (-(2**31), 2**31 - 1),
    (-(2**30), 2**30 + 1),  # Almost every second draw is thrown away as biased.
    (0, 2**32 + 5),
    (2**31, 0),
)
FLOAT_BOUNDS = ((0.0, 1.0), (1.0, 0.0), (2.5, 2.5), (-0.1, 0.3), (-3e38, 3e38), (0.0, 1e-42), (0.0, math.inf))
DAMAGED_SNAPSHOTS: tuple[dict[str, Any], ...] = (
    {},
    {"master_seed": 1},
    {"counter": 1},
    *({"master_seed": seed, "counter": 1} for seed in ("1", 1.5, True, None)),
    *({"master_seed": 1, "counter": counter} for counter in ("1", 1.5, True, None, -1)),
)
# These counters are just before a narrower integer would overflow.
LATE_COUNTERS = (2**8 - 1, 2**16 - 1, 2**31 - 1, 2**32 - 1, 2**53, 2**62)


class RngFuzzer:
    """Plays one case. It never makes a call that would be fatal."""

    def __init__(self, case: Case) -> None:
        self.rng = case.object("rng")
        self.random = case.random
        self.purposes = PURPOSES[Services(case.data_root).catalog]
        case.that(self.purposes, "the catalog has a purpose to take a generator for")
        self.saves: list[dict[str, int]] = []
        self.has_generator = False

    def play(self) -> None:
        if self.random.random() < 0.8:
            self.reseed()
        else:
            self.restore()
        weights: dict[Callable[[], None], int] = {
            self.take: 5,
            self.draw: 5,
            self.peek: 2,
            self.reseed: 1,
            self.restore: 2,
            self.restore_badly: 1,
            self.restore_through_json: 1,
        }
        for move in choose_moves(self.random, weights, self.random.choice((4, 8, 16, 40))):
            move()

    def save(self) -> None:
        self.saves.append(self.rng.snapshot())

    def reseed(self) -> None:
        edge = choose_unused(self.random, "master seed", INT64_EDGES)
        same = [save["master_seed"] for save in self.saves[-1:]]
        self.rng.set_master_seed(self.random.choice((edge, any_int64(self.random), *same)))
        self.save()

    def take(self) -> None:
        self.rng.take(choose_unused(self.random, "purpose", self.purposes))
        self.has_generator = True
        self.save()

    def peek(self) -> None:
        upcoming = self.saves[-1]["counter"] + 1
        self.rng.peek(self.random.choice((upcoming, any_int64(self.random))))
        self.save()

    def restore(self) -> None:
        counter = self.random.choice((0, 1, choose_unused(self.random, "late counter", LATE_COUNTERS)))
        made_up = {"master_seed": any_int64(self.random), "counter": counter}
        earlier = self.saves and self.random.random() < 0.5
        self.rng.restore(self.random.choice(self.saves) if earlier else made_up)
        self.save()

    def restore_badly(self) -> None:
        self.rng.restore(choose_unused(self.random, "damaged snapshot", DAMAGED_SNAPSHOTS))
        self.save()

    def restore_through_json(self) -> None:
        self.rng.restore_through_json()
        self.save()

    def draw(self) -> None:
        random = self.random
        if not self.has_generator:
            self.take()
        for kind in random.choices(range(6), k=random.randint(1, 4)):
            match kind:
                case 0:
                    self.rng.randi()
                case 1:
                    self.rng.randi_range(*choose_unused(random, "integer bounds", INT_BOUNDS))
                case 2:
                    self.rng.randi_range(any_int64(random), any_int64(random))
                case 3:
                    self.rng.randf()
                case 4:
                    self.rng.randf_range(*choose_unused(random, "float bounds", FLOAT_BOUNDS))
                case _:
                    self.rng.randf_range(random.uniform(-100, 100), random.expovariate(0.001))


def play(case: Case) -> None:
    RngFuzzer(case).play()
