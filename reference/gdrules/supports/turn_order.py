"""Decides whose turn it is, from the roster's order, cadences and delays."""

from collections import Counter
from collections.abc import Mapping

from gdrules.results import Plain
from gdrules.supports.participant import Participant


class TurnOrder:
    """`active` is None once the encounter is over, or if nobody can ever act again."""

    def __init__(self, participants: Mapping[str, Participant]) -> None:
        self.active: Participant | None = None
        self._participants = participants
        self._delays: Counter[str] = Counter()
        # Only those with a cadence and their anchors are counted.
        self._completed: dict[str, int] = {}
        self._acknowledged: dict[str, int] = {}
        for participant in participants.values():
            if participant.cadence:
                self._completed[participant.id] = self._completed[participant.cadence.anchor_actor_id] = 0
                self._acknowledged[participant.id] = 0

    def restore(self, plain: Plain) -> None:
        self.active = self._participants.get(plain.get("activeId", ""))
        self._delays.update(plain.get("delays", {}))
        counters = plain.get("cadence", {})
        self._completed |= counters.get("completed", {})
        self._acknowledged |= counters.get("acknowledged", {})

    def to_plain(self) -> Plain:
        plain: Plain = {}
        if self.active:
            plain["activeId"] = self.active.id
        if pending := +self._delays:
            plain["delays"] = dict(pending)
        if self._completed:
            plain["cadence"] = {"completed": dict(self._completed), "acknowledged": dict(self._acknowledged)}
        return plain

    def begin(self) -> list[Plain]:
        return self._advance(list(self._participants.values()))

    def complete(self, participant: Participant) -> list[Plain]:
        """Ends the participant's activation, and starts the next."""
        if participant.id in self._completed:
            self._completed[participant.id] += 1
        if participant.cadence:
            # All that the anchor has done so far is used up, so a late turn banks nothing.
            self._acknowledged[participant.id] = self._completed[participant.cadence.anchor_actor_id]
        roster = list(self._participants.values())
        after = roster.index(participant) + 1
        event = {"type": "activation_completed", "id": participant.id}
        return [event, *self._advance(roster[after:] + roster[:after])]

    def delay(self, participant: Participant, turns: int) -> None:
        self._delays[participant.id] += turns

    def _advance(self, queue: list[Participant]) -> list[Plain]:
        """A forfeited turn completes no activation, so it makes nobody else eligible."""
        eligible = [participant for participant in queue if self._is_eligible(participant)]
        self.active = min(eligible, key=lambda participant: self._delays[participant.id], default=None)
        if self.active is None:
            return []
        # The turn goes all the way round until the least delayed is free, and then on to that one.
        laps, place = self._delays[self.active.id], eligible.index(self.active)
        events: list[Plain] = []
        for at, participant in enumerate(eligible):
            if turns := laps + 1 if at < place else laps:
                self._delays[participant.id] -= turns
                events.append({"type": "turns_forfeited", "id": participant.id, "turns": turns})
        return [*events, {"type": "activation_started", "id": self.active.id}]

    def _is_eligible(self, participant: Participant) -> bool:
        if not participant.cadence:
            return participant.is_alive()
        anchor = self._participants[participant.cadence.anchor_actor_id]
        progress = self._completed[anchor.id] - self._acknowledged[participant.id]
        return participant.is_alive() and anchor.is_alive() and progress >= participant.cadence.every
