"""Holds the steps that the status checks are written in. Each makes its calls and asserts their results."""

from typing import cast

from gdrules.results import Plain
from gdrules.smoke.services import Services
from gdrules.status.rows import StatusEffectRow
from gdrules.status.tables import STATUS_EFFECTS
from gdsmoke.script import Case

SOURCE: Plain = {"source_class": "safe_cell", "origin_cell": [3, 4], "round_index": 2}
LATER_SOURCE: Plain = {"source_class": "clear_reward", "origin_cell": [7, 1], "round_index": 5}


class StatusSteps:
    """Drives a new container, whose battle has not started."""

    def __init__(self, case: Case) -> None:
        self.status = case.object("status")
        self._case = case

    def start(self) -> "StatusSteps":
        self._case.equal(self.status.notify_battle_start(), True, "the start")
        return self

    def grant(self, row: StatusEffectRow, times: int = 1, source: Plain = SOURCE) -> None:
        for number in range(1, times + 1):
            accepted = self.status.apply_effect(row.effect_id, source)
            self._case.equal(accepted, True, f"grant {number} of {row.effect_id}")

    def refuses(self, effect_id: str, why: str) -> None:
        self._case.equal(self.status.apply_effect(effect_id, LATER_SOURCE), False, f"a grant {why}")

    def decay(self, removed: int) -> None:
        self._case.equal(self.status.decay_round(), removed, "the number that a decay removed")

    def holds(self, when: str, hero: list[Plain] | None = None, enemy: list[Plain] | None = None) -> None:
        """Checks the whole container, field by field and in order. A side that is left out must be empty."""
        self._case.equal(self.status.query_active("hero"), hero or [], f"the hero's side {when}")
        self._case.equal(self.status.query_active("enemy"), enemy or [], f"the enemy's side {when}")


def effect(case: Case, effect_id: str, root: str = "") -> StatusEffectRow:
    """Returns the table's row, so that no check spells out a number that designers may tune."""
    row = Services(root or case.data_root).config.find(STATUS_EFFECTS, effect_id)
    case.that(row is not None, f"the table has the effect {effect_id}")
    return cast(StatusEffectRow, row)


def shown(row: StatusEffectRow, layers: int = 1, decays: int = 0, source: Plain = SOURCE) -> Plain:
    """Returns what a query must show for an instance of the row."""
    return {
        "effect_id": row.effect_id,
        "layers": layers,
        "remaining_settlements": row.duration_settlements - decays,
        **source,
        "display_name": row.display_name,
        "magnitude": row.magnitude,
        "unit": row.unit.name.lower(),
        "effective_value": layers * row.magnitude,
    }
