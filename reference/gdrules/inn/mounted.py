"""Mounts, times, suspends and unmounts buffs."""

from gdrules.inn import effects
from gdrules.inn.buff import InnBuff
from gdrules.inn.changes import InnChanges
from gdrules.inn.roster import InnRoster
from gdrules.inn.rows import InnBuffRow
from gdrules.results import Plain


class InnMountedBuffs:
    """Holds one instance per buff and target, in mount order."""

    def __init__(self, roster: InnRoster, changes: InnChanges) -> None:
        self._roster = roster
        self._changes = changes
        self._buffs: list[InnBuff] = []

    def find(self, buff_id: str, target: str) -> InnBuff | None:
        for buff in self._buffs:
            if buff.row.buff_id == buff_id and buff.target == target:
                return buff
        return None

    def mount(self, row: InnBuffRow, target: str) -> None:
        buff = self.find(row.buff_id, target)
        if buff is None:
            buff = InnBuff(row, target)
            self._buffs.append(buff)
            self._changes.note_buff("mounted", buff)
        buff.restart_timer()

    def unmount(self, buff: InnBuff) -> None:
        self._buffs.remove(buff)
        self._changes.note_buff("unmounted", buff)

    def timed(self) -> list[InnBuff]:
        return [buff for buff in self._buffs if buff.is_timed()]

    def run_timers(self, minutes: int) -> None:
        """Timers run on while a buff is suspended, its holder is off duty or the inn is closed."""
        for buff in self.timed():
            buff.remaining_minutes -= minutes
            if buff.remaining_minutes == 0:
                self.unmount(buff)

    def resolve_overrides(self) -> None:
        losers = effects.overridden([buff for buff in self._buffs if self._roster.is_present(buff)])
        for buff in self._buffs:
            if buff.suspended != (buff in losers):
                buff.suspended = not buff.suspended
                self._changes.note_buff("suspended" if buff.suspended else "resumed", buff)

    def active(self) -> list[InnBuff]:
        """Returns the buffs whose tags and modifiers count."""
        return [
            buff for buff in self._buffs if not buff.suspended and self._roster.projects(buff, self._buffs)
        ]

    def view(self) -> list[Plain]:
        return [buff.view() for buff in self._buffs]
