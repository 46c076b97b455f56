"""Holds one active effect."""

from dataclasses import dataclass

from gdrules.results import Plain
from gdrules.status.rows import StatusEffectRow, Unit
from gdrules.status.source import StatusSource
from gdsmoke.gd import int64

_UNIT_NAMES = {unit: unit.name.lower() for unit in Unit}


@dataclass(slots=True)
class StatusInstance:
    """`row` and `source` are those of the first grant: neither a merge nor a new table changes them."""

    row: StatusEffectRow
    source: StatusSource
    remaining_settlements: int
    layers: int = 1

    def effective_value(self) -> int:
        """Layers add up and nothing clamps them: the settlement applies any floor."""
        return int64(self.layers * self.row.magnitude)

    def view(self) -> Plain:
        return {
            "effect_id": self.row.effect_id,
            "layers": self.layers,
            "remaining_settlements": self.remaining_settlements,
            "source_class": self.source.source_class,
            "origin_cell": list(self.source.origin_cell),
            "round_index": self.source.round_index,
            "display_name": self.row.display_name,
            "magnitude": self.row.magnitude,
            "unit": _UNIT_NAMES[self.row.unit],
            "effective_value": self.effective_value(),
        }
