"""Keeps the time of day."""

from gdrules.inn.rows import InnHoursRow


class InnClock:
    def __init__(self, hours: InnHoursRow) -> None:
        self.reset(hours, hours.opens_at)

    def reset(self, hours: InnHoursRow, minute: int) -> None:
        self._hours = hours
        self.minute = minute % hours.day_minutes

    def is_open(self) -> bool:
        """Only the hours decide this. A halted inn is open too, or it could never recover."""
        return self._hours.opens_at <= self.minute < self._hours.closes_at

    def minutes_until_opening(self) -> int:
        return (self._hours.opens_at - self.minute) % self._hours.day_minutes

    def advance(self, minutes: int) -> None:
        self.minute = (self.minute + minutes) % self._hours.day_minutes
