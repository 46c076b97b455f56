"""Declares StatusEffectTable, and what its rows must keep to."""

from gdrules.config import Table, TableAudit
from gdrules.status.rows import StatusEffectRow, Unit

MAX_PERCENT = 100


def magnitude_fits_unit(table: TableAudit[StatusEffectRow]) -> None:
    for index, row in table.sound_rows("magnitude", "unit"):
        if row.unit is Unit.FLAT:
            if row.magnitude < 1:
                message = f"a flat amount must be at least 1, not {row.magnitude}"
                table.error("out_of_range", index, "magnitude", message)
        elif row.magnitude == 0 or abs(row.magnitude) > MAX_PERCENT:
            message = (
                f"a percentage must be from -{MAX_PERCENT} to {MAX_PERCENT} and not 0, but is {row.magnitude}"
            )
            table.error("out_of_range", index, "magnitude", message)


STATUS_EFFECTS = Table(
    "StatusEffectTable",
    "status_effects.tres",
    StatusEffectRow,
    key=("effect_id",),
    rules=[magnitude_fits_unit],
)
