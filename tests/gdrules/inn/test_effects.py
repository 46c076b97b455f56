"""Arithmetic at sizes that no table has."""

from gdrules.inn.buff import InnBuff
from gdrules.inn.effects import modified
from gdrules.inn.rows import InnAttributeRow, InnBuffRow, InnModifierRow, Operation


def test_a_sum_wraps_as_the_engine_s_does():
    row = InnBuffRow(modifiers=(InnModifierRow("Guest_Flow", Operation.ADD, 1),))
    assert modified(InnAttributeRow("Guest_Flow", 2**63 - 1), [InnBuff(row, "inn")]) == -(2**63)
