"""Provides the calls through which a game tells the inn what happens, and learns what follows."""

from collections.abc import Callable

from gdrules.config import ConfigDB
from gdrules.inn import effects
from gdrules.inn.changes import InnChanges
from gdrules.inn.clock import InnClock
from gdrules.inn.decision import StateDecisionService
from gdrules.inn.mounted import InnMountedBuffs
from gdrules.inn.roster import InnRoster
from gdrules.inn.rows import INN, InnBuffRow, InnConditionRow, TargetType
from gdrules.inn.tables import ATTRIBUTES, BUFFS, EVENTS, HOURS, STAFF, STATES, VALUES, ZONES
from gdrules.results import Plain, RefusedError, accepted, refused, require


class Inn:
    """It keeps the tables that it was made with, draws no random number and notifies nobody.

    A command returns `{ok, error, changes}`. A refused one changes nothing, and leaves one diagnostic
    with the ConfigDB.
    """

    def __init__(self, config: ConfigDB) -> None:
        self._config = config
        self._buff_rows = {row.buff_id: row for row in config.rows(BUFFS)}
        self._value_rows = {row.value_id: row for row in config.rows(VALUES)}
        self._attribute_rows = {row.attribute_id: row for row in config.rows(ATTRIBUTES)}
        self._event_rows = {row.event_id: row for row in config.rows(EVENTS)}
        self._zone_ids = {row.zone_id for row in config.rows(ZONES)}
        self._clock = InnClock(config.single(HOURS))
        self._roster = InnRoster(config.rows(STAFF))
        self._decision = StateDecisionService(config.rows(STATES))

        self._values = {row.value_id: row.start for row in config.rows(VALUES)}
        self._changes = InnChanges(self._clock)
        self._buffs = InnMountedBuffs(self._roster, self._changes)
        self._state = ""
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

    def attribute(self, attribute_id: str) -> int:
        """An unknown attribute reads as 0, and leaves the diagnostic `unknown_id` with the ConfigDB."""
        row = self._attribute_rows.get(attribute_id)
        if row is None:
            self._config.diagnose("unknown_id", f'there is no attribute "{attribute_id}"')
            return 0
        return effects.modified(row, self._buffs.active())

    def snapshot(self) -> Plain:
        return {
            "clock": self._clock.minute,
            "state": self._state,
            "tags": effects.tags_of(self._buffs.active()),
            "values": dict(self._values),
            "on_duty": sorted(self._roster.on_duty),
            "buffs": self._buffs.view(),
        }

    def _result_of(self, command: Callable[[], None]) -> Plain:
        try:
            command()
        except RefusedError as refusal:
            return refused(refusal, self._config, changes=[])
        self._apply_consequences()
        return accepted(changes=self._changes.take())

    def _unmount(self, buff_id: str, target: str) -> None:
        buff = self._buffs.find(self._placeable(buff_id, target).buff_id, target)
        if buff is None:
            raise RefusedError("not_mounted", f'"{target}" does not hold "{buff_id}"')
        self._buffs.unmount(buff)

    def _set_value(self, value_id: str, amount: int) -> None:
        require(value_id in self._value_rows, "unknown_id", f'there is no value "{value_id}"')
        row = self._value_rows[value_id]
        self._values[value_id] = max(row.minimum, min(amount, row.maximum))

    def _set_on_duty(self, staff_id: str, on_duty: bool) -> None:
        require(self._roster.employs(staff_id), "unknown_id", f'there is no member of staff "{staff_id}"')
        self._roster.set_on_duty(staff_id, on_duty)

    def _fire(self, event_id: str) -> None:
        require(event_id in self._event_rows, "unknown_id", f'there is no event "{event_id}"')
        event = self._event_rows[event_id]
        for placement in event.unmounts:
            if buff := self._buffs.find(placement.buff_id, placement.target):
                self._buffs.unmount(buff)
        for placement in event.mounts:
            self._buffs.mount(self._buff_rows[placement.buff_id], placement.target)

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
        if self._clock.is_open():
            self._decide_state()

    def _follow_conditions(self) -> None:
        for row in self._buff_rows.values():
            if row.condition is None:
                continue
            buff = self._buffs.find(row.buff_id, row.condition.target)
            if self._holds(row.condition, is_mounted=buff is not None):
                self._buffs.mount(row, row.condition.target)
            elif buff:
                self._buffs.unmount(buff)

    def _holds(self, condition: InnConditionRow, is_mounted: bool) -> bool:
        """Between its two thresholds, a buff stays as it is."""
        if condition.on_duty:
            return condition.on_duty in self._roster.on_duty
        threshold = condition.unmount_at if is_mounted else condition.mount_below
        return self._values[condition.value_id] < threshold

    def _decide_state(self) -> None:
        state = self._decision.decide(effects.tags_of(self._buffs.active()))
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
        require(buff_id in self._buff_rows, "unknown_id", f'there is no buff "{buff_id}"')
        row = self._buff_rows[buff_id]
        require(
            self._is_target(row.target_type, target), "bad_target", f'"{buff_id}" cannot go on "{target}"'
        )
        require(not row.condition, "conditional", f'only its condition mounts or unmounts "{buff_id}"')
        return row

    def _is_target(self, kind: TargetType, target: str) -> bool:
        if kind is TargetType.STAFF:
            return self._roster.employs(target)
        if kind is TargetType.ZONE:
            return target in self._zone_ids
        return target == INN
