"""Provides the calls through which a game tells the inn what happens, and learns what follows."""

from collections.abc import Callable

from gdrules.config import ConfigDB
from gdrules.inn import conditions, effects, snapshots
from gdrules.inn.buff import InnBuff
from gdrules.inn.changes import InnChanges
from gdrules.inn.clock import InnClock
from gdrules.inn.content import InnContent
from gdrules.inn.decision import StateDecisionService
from gdrules.inn.mounted import InnMountedBuffs
from gdrules.inn.roster import InnRoster
from gdrules.inn.rows import INN, MUL_SCALE, InnAttributeRow, InnBuffRow
from gdrules.inn.tables import HOURS
from gdrules.results import Plain, RefusedError, accepted, refused, require
from gdsmoke.gd import divide, int64


class Inn:
    """It draws no random number and notifies nobody. Each call first catches up with a reload.

    A command returns `{ok, error, changes}`. A refused one changes nothing, and leaves one diagnostic
    with the ConfigDB.
    """

    def __init__(self, config: ConfigDB) -> None:
        self._config = config
        self._generation = config.generation()
        self._content = InnContent(config)
        self._clock = InnClock(self._content.hours)
        self._changes = InnChanges(self._clock)
        self._take_over({"clock": self._clock.minute, "state": "", "values": {}, "on_duty": [], "buffs": []})
        self._apply_consequences()
        self._changes.take()  # No command caused these changes, so they are dropped.

    def mount(self, buff_id: str, target: str) -> Plain:
        """If the target holds the buff already, this only restarts its timer."""
        return self._result_of(lambda: self._buffs.mount(self._placeable(buff_id, target), target))

    def unmount(self, buff_id: str, target: str) -> Plain:
        return self._result_of(lambda: self._unmount(buff_id, target))

    def set_value(self, value_id: str, amount: int) -> Plain:
        """The amount is clamped to the value's bounds."""
        return self._result_of(lambda: self._set_value(value_id, amount))

    def set_on_duty(self, staff_id: str, on_duty: bool) -> Plain:
        return self._result_of(lambda: self._set_on_duty(staff_id, on_duty))

    def fire(self, event_id: str) -> Plain:
        """An event is one change: nothing is decided between its unmounts and its mounts."""
        return self._result_of(lambda: self._fire(event_id))

    def tick(self, minutes: int) -> Plain:
        """Acts like that many ticks of one minute, but skips the minutes in which nothing can happen."""
        return self._result_of(lambda: self._tick(minutes))

    def restore(self, snapshot: object) -> Plain:
        """Goes on from a snapshot. It has changes only if the tables have changed since it was taken."""
        return self._result_of(lambda: self._restore(snapshot))

    def attribute(self, attribute_id: str, target: str = INN) -> int:
        """Returns the whole part. An unknown name gives 0, and leaves a diagnostic with the ConfigDB."""
        row = self._attribute_row(attribute_id, target)
        return divide(self._modified(row, target), effects.scale_of(row)) if row else 0

    def thousandths(self, attribute_id: str, target: str = INN) -> int:
        """Returns 1000 times the attribute, which is exact for a fractional one."""
        row = self._attribute_row(attribute_id, target)
        return int64(self._modified(row, target) * divide(MUL_SCALE, effects.scale_of(row))) if row else 0

    def tags(self, target: str = INN) -> list[str]:
        """Returns the tags that decide the state, or those that a member of staff or a zone holds."""
        self._follow_reload()
        if not self._knows_target(target):
            return []
        return self._inn_tags() if target == INN else effects.tags_of(self._held_by(target))

    def snapshot(self) -> Plain:
        self._follow_reload()
        return self._view()

    def _view(self) -> Plain:
        return {
            "clock": self._clock.minute,
            "state": self._state,
            "tags": self._inn_tags(),
            "values": dict(self._values),
            "on_duty": sorted(self._roster.on_duty),
            "buffs": self._buffs.view(),
        }

    def _follow_reload(self) -> None:
        """What this changes is reported by the next accepted command."""
        if self._generation == self._config.generation():
            return
        self._generation = self._config.generation()
        if self._config.single(HOURS).follow_reloads:
            before = self._view()
            self._content = InnContent(self._config)
            self._take_over(before)
            self._apply_consequences()

    def _restore(self, snapshot: object) -> None:
        saved = snapshots.read_checked(snapshot, self._content)
        self._changes.take()  # These belong to the inn that is being replaced.
        self._take_over(saved)

    def _take_over(self, saved: Plain) -> None:
        """Goes on from that snapshot on the current tables, without what they have no place for."""
        content = self._content
        self._clock.reset(content.hours, saved["clock"])
        self._decision = StateDecisionService(content.states.values())
        self._state: str = saved["state"]
        self._values: dict[str, int] = {}
        for row in content.values.values():
            self._set_value(row.value_id, saved["values"].get(row.value_id, row.start))
        self._roster = InnRoster(content.staff.values())
        for staff_id in content.staff:
            self._roster.set_on_duty(staff_id, staff_id in saved["on_duty"])
        self._buffs = InnMountedBuffs(self._roster, self._changes)
        for buff in saved["buffs"]:
            if content.can_hold(buff["buff_id"], buff["target"]):
                self._buffs.carry_over(content.buffs[buff["buff_id"]], buff)
            else:
                self._changes.note_buff("unmounted", buff["buff_id"], buff["target"])

    def _attribute_row(self, attribute_id: str, target: str) -> InnAttributeRow | None:
        self._follow_reload()
        if attribute_id not in self._content.attributes:
            self._config.diagnose("unknown_id", f'there is no attribute "{attribute_id}"')
            return None
        return self._content.attributes[attribute_id] if self._knows_target(target) else None

    def _knows_target(self, target: str) -> bool:
        is_known = self._content.kind_of(target) is not None
        if not is_known:
            self._config.diagnose("bad_target", f'there is no target "{target}"')
        return is_known

    def _modified(self, attribute: InnAttributeRow, target: str) -> int:
        if target != INN:
            return effects.modified(attribute, self._held_by(target))
        buffs = [buff for buff in self._buffs.projected() if effects.reaches_the_inn(buff.row, attribute)]
        return effects.modified(attribute, buffs)

    def _held_by(self, target: str) -> list[InnBuff]:
        return self._buffs.held_by(self._content.kind_of(target), target)

    def _inn_tags(self) -> list[str]:
        buffs = self._buffs.projected()
        return effects.tags_of(
            [buff for buff in buffs if not self._content.keeps_tags(buff.row, buff.target)]
        )

    def _result_of(self, command: Callable[[], None]) -> Plain:
        self._follow_reload()
        try:
            command()
        except RefusedError as refusal:
            return refused(refusal, self._config, changes=[])
        self._apply_consequences()
        return accepted(changes=self._changes.take())

    def _unmount(self, buff_id: str, target: str) -> None:
        row = self._placeable(buff_id, target)
        require(not row.repair_only, "repair_only", f'only an event unmounts "{buff_id}"')
        buff = self._buffs.find(buff_id, target)
        if buff is None:
            raise RefusedError("not_mounted", f'"{target}" does not hold "{buff_id}"')
        self._buffs.unmount(buff)

    def _set_value(self, value_id: str, amount: int) -> None:
        require(value_id in self._content.values, "unknown_id", f'there is no value "{value_id}"')
        row = self._content.values[value_id]
        self._values[value_id] = max(row.minimum, min(amount, row.maximum))

    def _set_on_duty(self, staff_id: str, on_duty: bool) -> None:
        require(staff_id in self._content.staff, "unknown_id", f'there is no member of staff "{staff_id}"')
        self._roster.set_on_duty(staff_id, on_duty)

    def _fire(self, event_id: str) -> None:
        require(event_id in self._content.events, "unknown_id", f'there is no event "{event_id}"')
        event = self._content.events[event_id]
        for placement in event.unmounts:
            if buff := self._buffs.find(placement.buff_id, placement.target):
                self._buffs.unmount(buff)
        for placement in event.mounts:
            self._buffs.mount(self._content.buffs[placement.buff_id], placement.target)

    def _tick(self, minutes: int) -> None:
        require(minutes >= 0, "bad_argument", f"{minutes} minutes cannot pass")
        while minutes > 0:
            step = self._minutes_until_next_stop(minutes)
            minutes -= step
            self._clock.advance(step)
            self._buffs.run_timers(step)
            self._apply_consequences()

    def _apply_consequences(self) -> None:
        """Applies what follows from any change, in the order in which it follows."""
        self._follow_conditions()
        self._buffs.resolve_overrides()
        # A frozen state is given up only if a reload has taken its row away.
        if self._clock.is_open() or self._state not in self._content.states:
            self._decide_state()

    def _follow_conditions(self) -> None:
        for row in self._content.buffs.values():
            if row.condition is None:
                continue
            buff = self._buffs.find(row.buff_id, row.condition.target)
            answer = conditions.answer(row.condition, row.clauses, self._values, self._roster.on_duty)
            if answer is conditions.Answer.YES:
                self._buffs.mount(row, row.condition.target)
            elif buff and answer is conditions.Answer.NO:
                self._buffs.unmount(buff)

    def _decide_state(self) -> None:
        state = self._decision.decide(self._inn_tags())
        if state != self._state:
            self._changes.note_state(self._state, state)
            self._state = state

    def _minutes_until_next_stop(self, limit: int) -> int:
        """While the inn is open its state is up to date, so only a closed one stops for the opening."""
        stops = [limit, *(buff.remaining_minutes for buff in self._buffs.timed())]
        if not self._clock.is_open():
            stops.append(self._clock.minutes_until_opening())
        return min(stops)

    def _placeable(self, buff_id: str, target: str) -> InnBuffRow:
        """Returns the buff's row, provided that the caller may mount and unmount it there."""
        require(buff_id in self._content.buffs, "unknown_id", f'there is no buff "{buff_id}"')
        row = self._content.buffs[buff_id]
        require(
            self._content.is_target(row.target_type, target),
            "bad_target",
            f'"{buff_id}" cannot go on "{target}"',
        )
        require(not row.condition, "conditional", f'only its condition mounts or unmounts "{buff_id}"')
        return row
