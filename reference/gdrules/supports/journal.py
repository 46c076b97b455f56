"""Records how a run began, and every command that it has accepted."""

from copy import deepcopy
from typing import Self

from gdrules.results import Plain, accepted, require


def receipt(version: int, events: list[Plain]) -> Plain:
    return accepted(version=version, events=deepcopy(events))


class Journal:
    """The run's version is the number of entries."""

    def __init__(self, mode_id: str, actor_id: str, revision: int) -> None:
        self.mode_id = mode_id
        self._opening = {"modeId": mode_id, "actorId": actor_id, "revision": revision}
        self._entries: list[Plain] = []
        self._places: dict[str, int] = {}

    @classmethod
    def from_plain(cls, plain: Plain) -> Self:
        journal = cls(plain["modeId"], plain["actorId"], plain["revision"])
        for entry in plain["entries"]:
            journal.append(entry["command"], entry["events"])
        return journal

    def to_plain(self) -> Plain:
        return self._opening | {"entries": deepcopy(self._entries)}

    def version(self) -> int:
        return len(self._entries)

    def append(self, command: Plain, events: list[Plain]) -> None:
        self._places[command["commandId"]] = len(self._entries)
        self._entries.append({"command": command, "events": events})

    def first_receipt(self, command: Plain) -> Plain | None:
        """Returns the receipt that the command got before, or None if its id is new."""
        place = self._places.get(command["commandId"])
        if place is None:
            return None
        entry = self._entries[place]
        require(entry["command"] == command, "command_conflict", "another command had this commandId")
        return receipt(place + 1, entry["events"])
