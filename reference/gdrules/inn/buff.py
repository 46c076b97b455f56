"""Holds one mounted buff."""

from dataclasses import dataclass

from gdrules.inn.rows import DurationType, InnBuffRow
from gdrules.results import Plain


@dataclass(eq=False, slots=True)
class InnBuff:
    row: InnBuffRow
    target: str
    remaining_minutes: int = 0  # This stays 0 unless the buff is timed.
    suspended: bool = False

    def is_timed(self) -> bool:
        return self.row.duration_type is DurationType.TIME

    def restart_timer(self) -> None:
        if self.is_timed():
            self.remaining_minutes = self.row.duration_minutes

    def has_tags(self) -> bool:
        return not self.suspended or bool(self.row.suspension_stops)

    def modifies(self, attribute_id: str) -> bool:
        return not self.suspended or (self.has_tags() and attribute_id not in self.row.suspension_stops)

    def view(self) -> Plain:
        return {
            "buff_id": self.row.buff_id,
            "target": self.target,
            "remaining_minutes": self.remaining_minutes,
            "suspended": self.suspended,
        }
