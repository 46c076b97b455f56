"""Combines the effects of several buffs. Each function takes them in mount order."""

from collections.abc import Sequence

from gdrules.inn.buff import InnBuff
from gdrules.inn.rows import MUL_SCALE, ConflictRule, InnAttributeRow, InnBuffRow, Operation, TargetType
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
    return sorted({tag for buff in buffs if buff.has_tags() for tag in buff.row.tags})


def reaches_the_inn(row: InnBuffRow, attribute: InnAttributeRow) -> bool:
    return row.target_type is TargetType.INN or row.projects_modifiers or not attribute.per_target


def scale_of(attribute: InnAttributeRow) -> int:
    """Returns how many of the units that the attribute is computed in make 1."""
    return MUL_SCALE if attribute.fractional else 1


def modified(attribute: InnAttributeRow, buffs: Sequence[InnBuff]) -> int:
    """Adds every Add to the base, and then multiplies by each Mul in turn, in the attribute's units."""
    modifiers = [
        modifier
        for buff in buffs
        if buff.modifies(attribute.attribute_id)
        for modifier in buff.row.modifiers
        if modifier.attribute_id == attribute.attribute_id
    ]
    scale = scale_of(attribute)
    total = attribute.base * scale
    for modifier in modifiers:
        if modifier.operation is Operation.ADD:
            total += modifier.amount * scale + divide(modifier.value_in_thousandths() * scale, MUL_SCALE)
    total = int64(total)
    for modifier in modifiers:
        if modifier.operation is Operation.MUL:
            total = divide(int64(total * (modifier.amount or modifier.value_in_thousandths())), MUL_SCALE)
    return total
