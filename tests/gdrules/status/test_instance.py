"""Arithmetic at sizes that no table has."""

from gdrules.status.instance import StatusInstance
from gdrules.status.rows import StatusEffectRow, Unit
from gdrules.status.source import StatusSource


def test_layers_wrap_as_the_engine_s_do():
    row, source = StatusEffectRow(magnitude=2**62, unit=Unit.FLAT), StatusSource("safe_cell", (0, 0), 0)
    assert StatusInstance(row, source, remaining_settlements=1, layers=2).effective_value() == -(2**63)
