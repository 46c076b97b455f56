"""Records how a run began, and every command that it has accepted."""

from copy import deepcopy
from typing import Self

from gdrules.results import Plain, accepted, require
from gdrules.supports.content import Content


def receipt(version: int, events: list[Plain]) -> Plain:
    return accepted(version=version, events=deepcopy(events))


class Journal:
    """A trimmed one begins at a `base` state. The run's version is the base's plus the number of entries."""

    def __init__(self, mode_id: str, actor_id: str, revision: int, base: Plain | None = None) -> None:
        self.mode_id = mode_id
        self._opening: Plain = {"modeId": mode_id, "actorId": actor_id, "revision": revision}
        self._first_version: int = base["version"] if base else 0
        if base:
            self._opening["base"] = base
        self._entries: list[Plain] = []
        self._places: dict[str, int] = {}
        self._contents: dict[int, str] = {}

    @classmethod
    def from_plain(cls, plain: Plain) -> Self:
        journal = cls(plain["modeId"], plain["actorId"], plain["revision"], plain.get("base"))
        journal._contents = {pin["revision"]: pin["sha256"] for pin in plain.get("contents", ())}
        for entry in plain["entries"]:
            journal.append(entry["command"], entry["events"])
        return journal

    def to_plain(self) -> Plain:
        plain = deepcopy(self._opening | {"entries": self._entries})
        if self._contents:
            plain["contents"] = [
                {"revision": number, "sha256": sha} for number, sha in self._contents.items()
            ]
        return plain

    def version(self) -> int:
        return self._first_version + len(self._entries)

    def entries_from(self, version: int) -> list[Plain]:
        return [entry for entry in self._entries if entry["command"]["expectedVersion"] >= version]

    def check(self, content: Content) -> None:
        """Refuses a revision that had other content when the run was on it."""
        is_same = self._contents.get(content.revision, content.sha256) == content.sha256
        require(is_same, "content_changed", f"revision {content.revision} has changed and kept its number")

    def pin(self, content: Content) -> None:
        if content.pins_content:
            self._contents[content.revision] = content.sha256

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
        return receipt(self._first_version + place + 1, entry["events"])
