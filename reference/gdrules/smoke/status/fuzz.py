"""Generates battles from whatever effects the loaded table has.

A case is random moves around one scenario, which takes one effect to an extreme. Scenarios and bad
arguments are chosen without repeats, so that a few thousand calls contain them all.
"""

from collections.abc import Callable

from gdrules.results import Plain
from gdrules.smoke.choices import any_int64, choose_unused
from gdrules.smoke.services import Services
from gdrules.smoke.status.fuzzer import SIDES, Scenario, StatusFuzzer
from gdrules.smoke.status.scenarios import choose_scenario
from gdrules.smoke.status.steps import SOURCE
from gdrules.status.rows import StatusEffectRow
from gdrules.status.tables import STATUS_EFFECTS
from gdsmoke.script import Case


def play(case: Case) -> None:
    fuzzer = StatusFuzzer(case)
    fuzzer.play(*choose_scenario(fuzzer))


def play_with_swaps(case: Case) -> None:
    fuzzer = SwappingFuzzer(case)
    fuzzer.play(*choose_scenario(fuzzer))


class SwappingFuzzer(StatusFuzzer):
    """Swaps in the tables of each `--next-root` in mid-battle too, and reads the diagnostics."""

    def __init__(self, case: Case) -> None:
        super().__init__(case)
        self.config = case.object("config")
        self.roots = [Services(case.data_root).data_root, *case.options("next-root")]
        case.that(len(self.roots) > 1, "--next-root=DIR names tables to swap in")
        self.root = self.roots[0]

    def moves(self) -> dict[Callable[[], None], int]:
        return super().moves() | {self.swap: 3, self.swap_under_effect: 3, self.grant_with_unusual_source: 1}

    def play(self, scenario: Scenario, main_effect: StatusEffectRow) -> None:
        super().play(scenario, main_effect)
        self.config.diagnostics()

    def swap(self) -> None:
        # A load clears the diagnostics.
        self.config.diagnostics()
        root = self.random.choice([root for root in self.roots if root != self.root])
        if not self.config.load_tables(root, True):
            self.root = root
            self.chosen.append(self.random.choice(Services(root).config.rows(STATUS_EFFECTS)))
        # The new row of an effect may name the other side.
        self.sides_in_use = list(SIDES)
        self.query(*SIDES)

    def swap_under_effect(self) -> None:
        """Merges by a new row into instances that have aged under the old one."""
        row = choose_unused(self.random, "swapped effect", self.rows)
        for _ in range(self.random.randint(1, 3)):
            self.grant(row)
        self.decay()
        self.swap()
        for _ in range(2):
            self.status.apply_effect(row.effect_id, self.any_source())
            self.query(*SIDES)

    def grant_with_unusual_source(self) -> None:
        """Grants with sources on which another sound container might rule differently."""
        far_cell = [any_int64(self.random), any_int64(self.random)]
        unusual: list[Plain] = [{"origin_cell": far_cell}, {"round_index": 2.0}, {"note": ""}]
        self.grant(
            self.random.choice(self.chosen), SOURCE | choose_unused(self.random, "unusual source", unusual)
        )
