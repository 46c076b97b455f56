"""Combines the effects of several buffs. Each function takes them in mount order."""

from collections.abc import Sequence

from gdrules.inn.buff import InnBuff
from gdrules.inn.rows import MUL_SCALE, ConflictRule, InnAttributeRow, Operation
from gdsmoke.gd import divide, int64


def overridden(buffs: Sequence[InnBuff]) -> list[InnBuff]:
    """Returns all but the winner of each Override group. The highest priority wins, and then the newest."""
    rivals = [buff for buff in buffs if buff.row.conflict_rule is ConflictRule.OVERRIDE]
    winners: dict[str, InnBuff] = {}
    for buff in rivals:
        leader = winners.get(buff.row.conflict_group)
        if leader is None or buff.row.priority >= leader.row.priority:
            winners[buff.row.conflict_group] = buff
    return [buff for buff in rivals if buff is not winners[buff.row.conflict_group]]


def tags_of(buffs: Sequence[InnBuff]) -> list[str]:
    return sorted({tag for buff in buffs for tag in buff.row.tags})


def modified(attribute: InnAttributeRow, buffs: Sequence[InnBuff]) -> int:
    """Adds every Add to the base, and then multiplies by each Mul in turn."""
    modifiers = [
        modifier
        for buff in buffs
        for modifier in buff.row.modifiers
        if modifier.attribute_id == attribute.attribute_id
    ]
    adds = (modifier.amount for modifier in modifiers if modifier.operation is Operation.ADD)
    total = int64(attribute.base + sum(adds))
    for modifier in modifiers:
        if modifier.operation is Operation.MUL:
            total = divide(int64(total * modifier.amount), MUL_SCALE)
    return total
