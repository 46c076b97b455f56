"""Runs one fight, from its line-up to its outcome."""

from copy import deepcopy
from typing import Self

from gdrules.results import Plain, RefusedError, require
from gdrules.supports import actions
from gdrules.supports.content import Content
from gdrules.supports.loadout import Equipment
from gdrules.supports.participant import Participant
from gdrules.supports.roster import check_ids, check_line_up, support_for
from gdrules.supports.rows import MAX_INTERVAL, SupportActionRow
from gdrules.supports.turn_order import TurnOrder


class Encounter:
    """Its methods return their events. Once it has an outcome it never changes again."""

    def __init__(self, roster: list[Participant], revision: int, composition: Plain | None) -> None:
        self.participants = {participant.id: participant for participant in roster}
        self.outcome: Plain | None = None
        self._revision = revision
        self._composition = composition
        self._turns = TurnOrder(self.participants)

    @classmethod
    def gather(cls, listed: list[Plain], owner_id: str, equipped: Equipment | None, content: Content) -> Self:
        """Makes an encounter of the listed participants, and after them the owner's support."""
        roster = [Participant.from_plain(plain) for plain in listed]
        check_ids(roster, content)
        composition = None
        if equipped:
            support = support_for(owner_id, equipped, roster, content)
            roster.append(support)
            composition = {
                "actorId": owner_id,
                **equipped.to_plain(),
                "participantId": support.id,
                "revision": content.revision,
            }
        check_line_up(roster)
        for participant in roster:
            participant.hp = content.entities[participant.entity_id].max_hp
        return cls(roster, content.revision, composition)

    @classmethod
    def from_plain(cls, plain: Plain) -> Self:
        roster = [Participant.from_plain(participant) for participant in plain["participants"]]
        check_line_up(roster)
        encounter = cls(roster, plain["revision"], plain.get("supportComposition"))
        encounter.outcome = plain.get("outcome")
        encounter._turns.restore(plain["activation"])
        return encounter

    def to_plain(self) -> Plain:
        plain = {
            "revision": self._revision,
            "participants": [participant.to_plain() for participant in self.participants.values()],
            "activation": self._turns.to_plain(),
        }
        if self._composition:
            plain["supportComposition"] = dict(self._composition)
        if self.outcome:
            plain["outcome"] = deepcopy(self.outcome)
        return plain

    def begin(self) -> list[Plain]:
        started = {"type": "encounter_started", "participantIds": list(self.participants)}
        return [started, *self._turns.begin()]

    def act(self, action_id: str, target_id: str | None, content: Content) -> list[Plain]:
        """Without a target, the player acts on itself. Its activation goes on."""
        require(action_id in content.actions, "unknown_id", f'there is no action "{action_id}"')
        target = self._find(target_id) if target_id else None
        actor, action = self._active(is_ai=False), content.actions[action_id]
        target = target or actor
        reason = f'"{actor.id}" cannot use "{action_id}" on "{target.id}"'
        require(actions.is_legal(actor, action, target, content), "illegal_action", reason)
        return self._perform(actor, action, target)

    def end_activation(self) -> list[Plain]:
        return self._turns.complete(self._active(is_ai=False))

    def step_ai(self, content: Content) -> list[Plain]:
        """An AI's activation is one action."""
        actor = self._active(is_ai=True)
        events = self._perform(actor, *actions.choose(actor, self.participants.values(), content))
        return events if self.outcome else events + self._turns.complete(actor)

    def delay(self, participant_id: str, turns: int) -> list[Plain]:
        participant = self._find(participant_id)
        require(participant.is_alive(), "illegal_action", f'"{participant_id}" is defeated')
        require(1 <= turns <= MAX_INTERVAL, "illegal_action", f"a delay must be in 1..{MAX_INTERVAL}")
        self._turns.delay(participant, turns)
        return [{"type": "delayed", "id": participant_id, "turns": turns}]

    def abandon(self) -> list[Plain]:
        return self._end({"result": "abandoned", "winnerIds": []})

    def _find(self, participant_id: str) -> Participant:
        require(participant_id in self.participants, "unknown_id", f'"{participant_id}" takes no part')
        return self.participants[participant_id]

    def _active(self, is_ai: bool) -> Participant:
        active = self._turns.active
        if active is None or active.is_ai != is_ai:
            raise RefusedError("illegal_action", f"it is not {'an AI' if is_ai else 'a player'}'s turn")
        return active

    def _perform(self, actor: Participant, action: SupportActionRow, target: Participant) -> list[Plain]:
        events = actions.execute(actor, action, target)
        standing = [
            each for each in self.participants.values() if each.is_alive() and each.counts_for_outcome
        ]
        sides = {participant.side for participant in standing}
        if len(sides) == 1:
            winner_ids = [participant.id for participant in standing]
            events += self._end({"result": "won", "side": sides.pop(), "winnerIds": winner_ids})
        return events

    def _end(self, outcome: Plain) -> list[Plain]:
        self.outcome = outcome
        self._turns.active = None
        return [{"type": "encounter_ended", **outcome}]
