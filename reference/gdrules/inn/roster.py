"""Knows who is on duty, and which of their buffs reach the inn."""

from collections.abc import Iterable, Sequence

from gdrules.inn.buff import InnBuff
from gdrules.inn.rows import PERCENT_SCALE, InnStaffRow, ProjectionRule, TargetType


class InnRoster:
    def __init__(self, staff: Iterable[InnStaffRow]) -> None:
        self._weights = {row.staff_id: row.weight for row in staff}
        self.on_duty: set[str] = set()

    def set_on_duty(self, staff_id: str, is_on_duty: bool) -> None:
        if is_on_duty:
            self.on_duty.add(staff_id)
        else:
            self.on_duty.discard(staff_id)

    def is_present(self, buff: InnBuff) -> bool:
        """A buff leaves the inn with the member of staff who holds it."""
        return buff.row.target_type is not TargetType.STAFF or buff.target in self.on_duty

    def projects(self, buff: InnBuff, mounted: Sequence[InnBuff]) -> bool:
        """Returns whether the buff is present, and enough of those on duty hold it, suspended or not."""
        if not self.is_present(buff):
            return False
        if buff.row.target_type is not TargetType.STAFF or buff.row.projection is ProjectionRule.ANY:
            return True
        holders = {other.target for other in mounted if other.row is buff.row} & self.on_duty
        if buff.row.projection is ProjectionRule.ALL:
            return holders == self.on_duty
        needed = self._weight_of(self.on_duty) * buff.row.projection_percent
        return self._weight_of(holders) * PERCENT_SCALE >= needed

    def _weight_of(self, staff_ids: Iterable[str]) -> int:
        return sum(self._weights[staff_id] for staff_id in staff_ids)
