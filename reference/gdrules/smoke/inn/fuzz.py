"""Generates days at the inn from whatever tables are loaded.

A case keeps to a few buffs that can meet, and steers values and ticks to the edges where rules turn.
"""

from collections.abc import Callable

from gdrules.inn.rows import INN, InnBuffRow, TargetType
from gdrules.inn.tables import ATTRIBUTES, BUFFS, EVENTS, HOURS, STAFF, VALUES, ZONES
from gdrules.smoke.chance import any_int64, deal, swarm
from gdrules.smoke.services import Services
from gdsmoke.script import Case

STRANGERS = ("", "nobody", "Inn", "无名")
LONGEST_TICK = 2**63 - 1


def play(case: Case) -> None:
    Player(case).play()


class Player:
    def __init__(self, case: Case) -> None:
        self.random = case.random
        self.inn = case.object("inn")
        self.tables = Services(case.data_root).config
        self.targets = {
            TargetType.INN: [INN],
            TargetType.STAFF: [row.staff_id for row in self.tables.rows(STAFF)],
            TargetType.ZONE: [row.zone_id for row in self.tables.rows(ZONES)],
        }
        buffs = self.tables.rows(BUFFS)
        self.lead = deal(self.random, "lead buff", buffs)
        rivals = [row for row in buffs if row.conflict_group == self.lead.conflict_group]
        self.cast = [self.lead, *self.random.choices(rivals, k=2), *self.random.choices(buffs, k=2)]
        self.seen = self.inn.snapshot()

    def play(self) -> None:
        for staff_id in self.targets[TargetType.STAFF]:
            if self.random.random() < 0.5:
                self.inn.set_on_duty(staff_id, True)
        self.spread()
        moves: dict[Callable[[], None], int] = {
            self.mount: 5,
            self.tick: 5,
            self.change_shift: 3,
            self.set_value: 3,
            self.unmount: 2,
            self.fire: 2,
            self.spread: 1,
            self.blunder: 2,
        }
        for move in swarm(self.random, moves, self.random.randint(8, 24)):
            move()
            self.look()

    def look(self) -> None:
        self.seen = self.inn.snapshot()
        touched = [modifier.attribute_id for row in self.cast for modifier in row.modifiers]
        if touched and self.random.random() < 0.7:
            self.inn.attribute(self.random.choice(touched))

    def mount(self) -> None:
        row = self.random.choice(self.cast)
        self.bring_about(row, self.random.choice(self.targets[row.target_type]))

    def spread(self) -> None:
        """Most of its targets get the lead buff, which is what All and Weighted wait for."""
        for target in self.targets[self.lead.target_type]:
            if self.random.random() < 0.7:
                self.bring_about(self.lead, target)

    def bring_about(self, row: InnBuffRow, target: str) -> None:
        if row.condition is None:
            self.inn.mount(row.buff_id, target)
        elif row.condition.on_duty:
            self.inn.set_on_duty(row.condition.on_duty, True)
        else:
            self.inn.set_value(row.condition.value_id, row.condition.mount_below - 1)

    def unmount(self) -> None:
        if self.seen["buffs"]:
            buff = self.random.choice(self.seen["buffs"])
            self.inn.unmount(buff["buff_id"], buff["target"])

    def change_shift(self) -> None:
        staff_id = self.random.choice(self.targets[TargetType.STAFF])
        is_on_duty = staff_id in self.seen["on_duty"]
        self.inn.set_on_duty(staff_id, is_on_duty if self.random.random() < 0.15 else not is_on_duty)

    def set_value(self) -> None:
        """Usually in and out of a band, from below it, by its very edges."""
        bands = [row.condition for row in self.tables.rows(BUFFS) if row.condition and row.condition.value_id]
        if not bands or self.random.random() < 0.25:
            self.inn.set_value(self.random.choice(self.tables.rows(VALUES)).value_id, any_int64(self.random))
            return
        band = deal(self.random, "band", bands)
        edges = [band.mount_below - 1, band.mount_below, band.unmount_at - 1, band.unmount_at]
        for amount in self.random.sample(edges, 2):
            self.inn.set_value(band.value_id, amount)

    def fire(self) -> None:
        if events := self.tables.rows(EVENTS):
            self.inn.fire(deal(self.random, "event", events).event_id)

    def tick(self) -> None:
        """Usually to within a minute of an expiry, the closing or the opening."""
        hours = self.tables.single(HOURS)
        bells = [
            (bell - self.seen["clock"]) % hours.day_minutes for bell in (hours.opens_at, hours.closes_at)
        ]
        timers = [buff["remaining_minutes"] for buff in self.seen["buffs"] if buff["remaining_minutes"]]
        if self.random.random() < 0.2:
            spans = (0, 1, hours.day_minutes // 3, hours.day_minutes, 365 * hours.day_minutes, LONGEST_TICK)
            self.inn.tick(deal(self.random, "span", spans))
        else:
            self.inn.tick(self.random.choice(bells + timers) + self.random.choice((-1, 0, 0, 1)))

    def blunder(self) -> None:
        """Any name in any place, which now and then is the right one."""
        names = [*STRANGERS, *(target for targets in self.targets.values() for target in targets)]
        name, buff_id = self.random.choice(names), self.random.choice(self.cast).buff_id
        calls: list[tuple[str, *tuple[object, ...]]] = [
            ("mount", name, name),
            ("mount", buff_id, name),
            ("mount", buff_id, INN),
            ("unmount", name, INN),
            ("unmount", buff_id, name),
            ("unmount", self.lead.buff_id, self.targets[self.lead.target_type][0]),
            ("set_value", self.random.choice(self.tables.rows(ATTRIBUTES)).attribute_id, 0),
            ("set_on_duty", name, True),
            ("fire", buff_id),
            ("tick", -abs(any_int64(self.random))),
            ("attribute", name),
        ]
        method, *args = deal(self.random, "blunder", calls)
        getattr(self.inn, method)(*args)
