"""Holds the state of one run, and applies the commands that change it."""

from typing import Self

from gdrules.results import Plain, RefusedError, require
from gdrules.supports.content import Content
from gdrules.supports.encounter import Encounter
from gdrules.supports.journal import Journal, receipt
from gdrules.supports.loadout import Loadout
from gdrules.supports.revisions import Revisions
from gdrules.supports.roster import check_ids


class Run:
    """Each command checks everything before it changes anything, and returns its events."""

    def __init__(self, mode_id: str, actor_id: str, content: Content, revisions: Revisions) -> None:
        require(mode_id in content.modes, "unknown_id", f'there is no mode "{mode_id}"')
        self.journal = Journal(mode_id, actor_id, content.revision)
        self.journal.pin(content)
        self._content = content
        self._revisions = revisions
        self._actor_id = actor_id
        self._preparing = False
        self._encounters: list[Encounter] = []
        self._loadout: Loadout | None = None
        if policy := content.policy_of(mode_id):
            self._loadout = Loadout(content, policy)
            self._loadout.enrol(actor_id)

    @classmethod
    def from_plain(cls, plain: Plain, revisions: Revisions) -> Self:
        """Only the pinned revision is needed: finished encounters are records, and are never played again."""
        content = revisions.pinned(plain["revision"])
        journal = Journal.from_plain(plain["journal"])
        journal.check(content)
        run = cls(journal.mode_id, plain["actorId"], content, revisions)
        run.journal = journal
        run._preparing = plain["preparing"]
        run._encounters = [Encounter.from_plain(encounter) for encounter in plain["encounters"]]
        if run._loadout and "loadout" in plain:
            policy = run._loadout.policy
            run._loadout = Loadout.from_plain(plain["loadout"], content, policy)
            require(run._loadout.fits(content, policy), "incompatible", "the loadout does not fit the tables")
        if encounter := run._active_encounter():
            check_ids(list(encounter.participants.values()), content)
        require(run.to_plain() == plain, "bad_snapshot", "no run on these tables can be in this state")
        journal.pin(content)  # A save from before the tables asked for this is pinned from now on.
        return run

    def to_plain(self) -> Plain:
        return self.state() | {"journal": self.journal.to_plain()}

    def trim_journal(self) -> None:
        self.journal = Journal(self.journal.mode_id, self._actor_id, self._content.revision, self.state())
        self.journal.pin(self._content)

    def play(self, entries: list[Plain]) -> None:
        """Dispatches the commands of a journal's entries, each of which must give the same events."""
        for at, entry in enumerate(entries):
            recorded = receipt(self.journal.version() + 1, entry["events"])
            is_same = self.dispatch(entry["command"]) == recorded
            require(is_same, "bad_journal", f"journal.entries[{at}] now plays out differently")

    def state(self) -> Plain:
        """Returns all of the run but its journal."""
        plain = {
            "version": self.journal.version(),
            "revision": self._content.revision,
            "actorId": self._actor_id,
            "preparing": self._preparing,
            "encounters": [encounter.to_plain() for encounter in self._encounters],
        }
        return plain | {"loadout": self._loadout.to_plain()} if self._loadout else plain

    def dispatch(self, command: Plain) -> Plain:
        """A repeat is answered before the version is looked at, since a retry is always stale."""
        if first := self.journal.first_receipt(command):
            return first
        version = self.journal.version()
        require(command["expectedVersion"] == version, "stale", f"the run is at version {version}")
        events = self._apply(command)
        self.journal.append(command, events)
        return receipt(version + 1, events)

    def _apply(self, command: Plain) -> list[Plain]:
        match command["type"]:
            case "EQUIP_SUPPORT":
                return self._equip(command["actorId"], command["supportId"], command["routineId"])
            case "GRANT":
                return self._grant(command["supportId"])
            case "SWITCH_ACTOR":
                return self._switch_actor(command["actorId"])
            case "SET_PREPARATION":
                return self._set_preparation(command["open"])
            case "CHANGE_REVISION":
                return self._change_revision(command["revision"])
            case "START_ENCOUNTER":
                return self._start_encounter(command["participants"])
            case _:
                return self._fight(command)

    def _fight(self, command: Plain) -> list[Plain]:
        encounter = self._active_encounter()
        if encounter is None:
            raise RefusedError("no_encounter", "no encounter is under way")
        match command["type"]:
            case "ACT":
                return encounter.act(command["actionId"], command.get("targetId"), self._content)
            case "END_ACTIVATION":
                return encounter.end_activation()
            case "STEP_AI":
                return encounter.step_ai(self._content)
            case "DELAY":
                return encounter.delay(command["id"], command["turns"])
            case _:
                return encounter.abandon()

    def _equip(self, actor_id: str, support_id: str | None, routine_id: str | None) -> list[Plain]:
        loadout = self._require_loadout()
        require(actor_id == self._actor_id, "wrong_actor", f'only "{self._actor_id}" may be edited')
        self._require_no_encounter()
        require(loadout.is_editable(self._preparing), "window_closed", "equipment needs an open preparation")
        loadout.equip(actor_id, support_id, routine_id)
        return [{"type": "equipped", "actorId": actor_id, "supportId": support_id, "routineId": routine_id}]

    def _grant(self, support_id: str) -> list[Plain]:
        loadout = self._require_loadout()
        self._require_no_encounter()
        loadout.grant(self._actor_id, support_id)
        return [{"type": "granted", "holderId": loadout.holder(self._actor_id), "supportId": support_id}]

    def _switch_actor(self, actor_id: str) -> list[Plain]:
        self._require_no_encounter()
        self._actor_id = actor_id
        if self._loadout:
            self._loadout.enrol(actor_id)
        return [{"type": "actor_switched", "actorId": actor_id}]

    def _set_preparation(self, is_open: bool) -> list[Plain]:
        self._require_no_encounter()
        self._preparing = is_open
        return [{"type": "preparation_set", "open": is_open}]

    def _change_revision(self, revision: int) -> list[Plain]:
        loadout = self._require_loadout()
        self._require_no_encounter()
        target = self._revisions.pinned(revision)
        self.journal.check(target)
        loadout.rebind(target, target.policy_of(self.journal.mode_id))
        self.journal.pin(target)
        self._content = target
        return [{"type": "revision_changed", "revision": revision}]

    def _start_encounter(self, listed: list[Plain]) -> list[Plain]:
        self._require_no_encounter()
        equipped = self._loadout.equipment.get(self._actor_id) if self._loadout else None
        encounter = Encounter.gather(listed, self._actor_id, equipped, self._content)
        self._encounters.append(encounter)
        return encounter.begin()

    def _active_encounter(self) -> Encounter | None:
        return self._encounters[-1] if self._encounters and not self._encounters[-1].outcome else None

    def _require_loadout(self) -> Loadout:
        if self._loadout is None:
            raise RefusedError("no_policy", f'the mode "{self.journal.mode_id}" has no supports')
        return self._loadout

    def _require_no_encounter(self) -> None:
        require(not self._active_encounter(), "in_combat", "an encounter is under way")
