"""Collects what has changed since the last accepted command."""

from gdrules.inn.clock import InnClock
from gdrules.results import Plain


class InnChanges:
    """Each change is stamped with the time of day."""

    def __init__(self, clock: InnClock) -> None:
        self._clock = clock
        self._changes: list[Plain] = []

    def note_buff(self, change: str, buff_id: str, target: str) -> None:
        self._note(change, {"buff_id": buff_id, "target": target})

    def note_state(self, before: str, after: str) -> None:
        self._note("state", {"from": before, "to": after})

    def take(self) -> list[Plain]:
        changes, self._changes = self._changes, []
        return changes

    def _note(self, change: str, details: Plain) -> None:
        self._changes.append({"type": change, "clock": self._clock.minute, **details})
