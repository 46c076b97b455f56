"""Mounts, times, suspends and unmounts buffs."""

from gdrules.inn import effects
from gdrules.inn.buff import InnBuff
from gdrules.inn.changes import InnChanges
from gdrules.inn.roster import InnRoster
from gdrules.inn.rows import InnBuffRow, TargetType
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
            self._changes.note_buff("mounted", row.buff_id, target)
        buff.restart_timer()

    def carry_over(self, row: InnBuffRow, saved: Plain) -> None:
        """Takes a buff as `view` gave it. A timer that its row no longer allows starts anew."""
        buff = InnBuff(row, saved["target"], suspended=saved["suspended"])
        buff.restart_timer()
        if 0 < saved["remaining_minutes"] < buff.remaining_minutes:
            buff.remaining_minutes = saved["remaining_minutes"]
        self._buffs.append(buff)

    def unmount(self, buff: InnBuff) -> None:
        self._buffs.remove(buff)
        self._changes.note_buff("unmounted", buff.row.buff_id, buff.target)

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
                change = "suspended" if buff.suspended else "resumed"
                self._changes.note_buff(change, buff.row.buff_id, buff.target)

    def projected(self) -> list[InnBuff]:
        """Returns the buffs that the roster lets reach the inn, suspended or not."""
        return [buff for buff in self._buffs if self._roster.projects(buff, self._buffs)]

    def held_by(self, kind: TargetType | None, target: str) -> list[InnBuff]:
        return [buff for buff in self._buffs if buff.row.target_type is kind and buff.target == target]

    def view(self) -> list[Plain]:
        return [buff.view() for buff in self._buffs]
