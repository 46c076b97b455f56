"""Tracks who owns which supports, and who has one equipped."""

from dataclasses import dataclass, field
from typing import NamedTuple, Self

from gdrules.results import Plain, RefusedError, require
from gdrules.supports.content import Content
from gdrules.supports.rows import EditWindow, InventoryScope, RevisionMigration, SupportPolicyRow

SHARED_HOLDER = "$run"


class Equipment(NamedTuple):
    support_id: str
    routine_id: str

    def to_plain(self) -> Plain:
        return {"supportId": self.support_id, "routineId": self.routine_id}


@dataclass
class Loadout:
    """An inventory belongs to a holder: an actor or the whole run. Equipment is always an actor's."""

    content: Content
    policy: SupportPolicyRow
    actor_ids: list[str] = field(default_factory=list)
    inventories: dict[str, set[str]] = field(default_factory=dict)
    equipment: dict[str, Equipment] = field(default_factory=dict)

    @classmethod
    def from_plain(cls, plain: Plain, content: Content, policy: SupportPolicyRow) -> Self:
        inventories = {holder: set(owned) for holder, owned in plain["inventories"].items()}
        equipment = {
            actor_id: Equipment(equipped["supportId"], equipped["routineId"])
            for actor_id, equipped in plain["equipment"].items()
        }
        return cls(content, policy, list(plain["actorIds"]), inventories, equipment)

    def to_plain(self) -> Plain:
        return {
            "actorIds": list(self.actor_ids),
            "inventories": {holder: sorted(owned) for holder, owned in self.inventories.items()},
            "equipment": {actor_id: equipped.to_plain() for actor_id, equipped in self.equipment.items()},
        }

    def holder(self, actor_id: str) -> str:
        return SHARED_HOLDER if self.policy.inventory_scope is InventoryScope.RUN else actor_id

    def enrol(self, actor_id: str) -> None:
        """Only an actor who is new to the run gets the starting supports."""
        if actor_id in self.actor_ids:
            return
        self.actor_ids.append(actor_id)
        self._owned(actor_id).update(self.policy.starting_owned_support_ids)
        if support := self.content.supports.get(self.policy.starting_support_id):
            self.equipment[actor_id] = Equipment(support.support_id, support.default_routine_id)

    def grant(self, actor_id: str, support_id: str) -> None:
        require(support_id in self.policy.support_ids, "unknown_id", f'the policy has no "{support_id}"')
        self._owned(actor_id).add(support_id)

    def is_editable(self, preparing: bool) -> bool:
        """Returns whether equipment may change, given that no encounter is under way."""
        windows = self.policy.edit_windows
        return EditWindow.OUTSIDE_COMBAT in windows or (preparing and EditWindow.PREPARATION in windows)

    def equip(self, actor_id: str, support_id: str | None, routine_id: str | None) -> None:
        if support_id is None or routine_id is None:
            require(support_id == routine_id, "bad_selection", "name a support and a routine, or neither")
            self.equipment.pop(actor_id, None)
            return
        require(support_id in self.content.supports, "unknown_id", f'there is no support "{support_id}"')
        require(routine_id in self.content.routines, "unknown_id", f'there is no routine "{routine_id}"')
        require(support_id in self._owned(actor_id), "not_owned", f'"{support_id}" is not in the inventory')
        allowed = self.content.supports[support_id].routine_ids
        require(routine_id in allowed, "routine_not_allowed", f'"{support_id}" has no "{routine_id}"')
        self.equipment[actor_id] = Equipment(support_id, routine_id)

    def rebind(self, content: Content, policy: SupportPolicyRow | None) -> None:
        """Moves to another revision, in which the run's mode has `policy`."""
        pinned = self.policy
        may_move = pinned.revision_migration is RevisionMigration.REBIND_COMPATIBLE
        require(may_move, "revision_locked", f'the policy "{pinned.policy_id}" allows no migration')
        if (
            not policy
            or policy.policy_id != pinned.policy_id
            or policy.inventory_scope != pinned.inventory_scope
        ):
            raise RefusedError("incompatible", "the mode has another policy or scope there")
        require(
            self.fits(content, policy), "incompatible", "an owned support or its routine is invalid there"
        )
        self.content, self.policy = content, policy

    def fits(self, content: Content, policy: SupportPolicyRow) -> bool:
        """Returns whether all that anyone owns or has equipped is valid under that policy."""
        eligible = set(policy.support_ids)
        return all(owned <= eligible for owned in self.inventories.values()) and all(
            support_id in eligible and routine_id in content.supports[support_id].routine_ids
            for support_id, routine_id in self.equipment.values()
        )

    def _owned(self, actor_id: str) -> set[str]:
        return self.inventories.setdefault(self.holder(actor_id), set())
