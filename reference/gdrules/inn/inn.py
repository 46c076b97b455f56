"""The calls through which a game tells the inn what happens, and learns what follows."""

from typing import Any

from gdrules.config import ConfigDB
from gdrules.inn import effects
from gdrules.inn.buff import InnBuff
from gdrules.inn.clock import InnClock
from gdrules.inn.decision import StateDecisionService
from gdrules.inn.roster import InnRoster
from gdrules.inn.tables import (
    ATTRIBUTES,
    BUFFS,
    EVENTS,
    HOURS,
    INN,
    STAFF,
    STATES,
    VALUES,
    ZONES,
    InnBuffRow,
    InnConditionRow,
    TargetType,
)

Result = dict[str, Any]


class Inn:
    """It keeps the tables that it was made with, draws no random number and notifies nobody.

    A command returns `{ok, error, changes}`. A refused one changes nothing.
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
        self._buffs: list[InnBuff] = []  # In mount order.
        self._state = ""
        self._changes: list[dict[str, object]] = []  # Of the command in hand.
        self._settle()
        self._changes.clear()

    def mount(self, buff_id: str, target: str) -> Result:
        """If the target holds the buff already, this only restarts its timer."""
        if error := self._why_not_by_hand(buff_id, target):
            return _refusal(error)
        self._mount(self._buff_rows[buff_id], target)
        self._settle()
        return self._receipt()

    def unmount(self, buff_id: str, target: str) -> Result:
        if error := self._why_not_by_hand(buff_id, target):
            return _refusal(error)
        buff = self._find(buff_id, target)
        if buff is None:
            return _refusal("not_mounted")
        self._unmount(buff)
        self._settle()
        return self._receipt()

    def set_value(self, value_id: str, amount: int) -> Result:
        """The amount is clamped to the value's bounds."""
        row = self._value_rows.get(value_id)
        if row is None:
            return _refusal("unknown_id")
        self._values[value_id] = max(row.minimum, min(amount, row.maximum))
        self._settle()
        return self._receipt()

    def set_on_duty(self, staff_id: str, on_duty: bool) -> Result:
        if not self._roster.employs(staff_id):
            return _refusal("unknown_id")
        if on_duty:
            self._roster.on_duty.add(staff_id)
        else:
            self._roster.on_duty.discard(staff_id)
        self._settle()
        return self._receipt()

    def fire(self, event_id: str) -> Result:
        """An event is one change: nothing is decided between its unmounts and its mounts."""
        event = self._event_rows.get(event_id)
        if event is None:
            return _refusal("unknown_id")
        for placement in event.unmounts:
            if buff := self._find(placement.buff_id, placement.target):
                self._unmount(buff)
        for placement in event.mounts:
            self._mount(self._buff_rows[placement.buff_id], placement.target)
        self._settle()
        return self._receipt()

    def tick(self, minutes: int) -> Result:
        """The same as that many ticks of one minute, but it skips the minutes in which nothing can happen."""
        if minutes < 0:
            return _refusal("bad_argument")
        while minutes > 0:
            step = self._minutes_until_next_stop(minutes)
            minutes -= step
            self._clock.advance(step)
            self._run_timers(step)
            self._settle()
        return self._receipt()

    def attribute(self, attribute_id: str) -> int:
        """An unknown attribute reads as 0, and leaves the diagnostic `unknown_id` with the ConfigDB."""
        row = self._attribute_rows.get(attribute_id)
        if row is None:
            self._config.diagnose("unknown_id", f'there is no attribute "{attribute_id}"')
            return 0
        return effects.modified(row, self._active_buffs())

    def snapshot(self) -> dict[str, Any]:
        return {
            "clock": self._clock.minute,
            "state": self._state,
            "tags": effects.tags_of(self._active_buffs()),
            "values": dict(self._values),
            "on_duty": sorted(self._roster.on_duty),
            "buffs": [buff.view() for buff in self._buffs],
        }

    def _settle(self) -> None:
        """What follows from any change, in the order in which it follows."""
        self._follow_conditions()
        self._resolve_overrides()
        if self._clock.is_open():
            self._decide_state()

    def _follow_conditions(self) -> None:
        for row in self._buff_rows.values():
            if row.condition is None:
                continue
            buff = self._find(row.buff_id, row.condition.target)
            if self._holds(row.condition, is_mounted=buff is not None):
                self._mount(row, row.condition.target)
            elif buff:
                self._unmount(buff)

    def _holds(self, condition: InnConditionRow, is_mounted: bool) -> bool:
        """Between its two thresholds, a buff stays as it is."""
        if condition.on_duty:
            return condition.on_duty in self._roster.on_duty
        threshold = condition.unmount_at if is_mounted else condition.mount_below
        return self._values[condition.value_id] < threshold

    def _resolve_overrides(self) -> None:
        losers = effects.overridden([buff for buff in self._buffs if self._roster.is_present(buff)])
        for buff in self._buffs:
            if buff.suspended != (buff in losers):
                buff.suspended = not buff.suspended
                self._note_buff("suspended" if buff.suspended else "resumed", buff)

    def _decide_state(self) -> None:
        state = self._decision.decide(effects.tags_of(self._active_buffs()))
        if state != self._state:
            self._changes.append(
                {"type": "state", "clock": self._clock.minute, "from": self._state, "to": state}
            )
            self._state = state

    def _active_buffs(self) -> list[InnBuff]:
        """Those whose tags and modifiers count."""
        return [
            buff for buff in self._buffs if not buff.suspended and self._roster.projects(buff, self._buffs)
        ]

    def _minutes_until_next_stop(self, limit: int) -> int:
        """While the inn is open its state is up to date, so only a closed one stops for the opening."""
        stops = [limit, *(buff.remaining_minutes for buff in self._buffs if buff.is_timed())]
        if not self._clock.is_open():
            stops.append(self._clock.minutes_until_opening())
        return min(stops)

    def _run_timers(self, minutes: int) -> None:
        """They run on while a buff is suspended, its holder is off duty or the inn is closed."""
        for buff in [buff for buff in self._buffs if buff.is_timed()]:
            buff.remaining_minutes -= minutes
            if buff.remaining_minutes == 0:
                self._unmount(buff)

    def _why_not_by_hand(self, buff_id: str, target: str) -> str:
        """The error code of a mount or unmount, or "" if the caller may decide."""
        row = self._buff_rows.get(buff_id)
        if row is None:
            return "unknown_id"
        if not self._is_target(row.target_type, target):
            return "bad_target"
        return "conditional" if row.condition else ""

    def _is_target(self, kind: TargetType, target: str) -> bool:
        if kind is TargetType.STAFF:
            return self._roster.employs(target)
        if kind is TargetType.ZONE:
            return target in self._zone_ids
        return target == INN

    def _find(self, buff_id: str, target: str) -> InnBuff | None:
        for buff in self._buffs:
            if buff.row.buff_id == buff_id and buff.target == target:
                return buff
        return None

    def _mount(self, row: InnBuffRow, target: str) -> None:
        buff = self._find(row.buff_id, target)
        if buff is None:
            buff = InnBuff(row, target)
            self._buffs.append(buff)
            self._note_buff("mounted", buff)
        buff.restart_timer()

    def _unmount(self, buff: InnBuff) -> None:
        self._buffs.remove(buff)
        self._note_buff("unmounted", buff)

    def _note_buff(self, change: str, buff: InnBuff) -> None:
        self._changes.append(
            {"type": change, "clock": self._clock.minute, "buff_id": buff.row.buff_id, "target": buff.target}
        )

    def _receipt(self) -> Result:
        changes, self._changes = self._changes, []
        return {"ok": True, "error": None, "changes": changes}


def _refusal(error: str) -> Result:
    return {"ok": False, "error": error, "changes": []}
