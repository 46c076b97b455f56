"""Generates days at the inn from whatever tables are loaded.

A case keeps to a few buffs that can meet, and steers values and ticks to the edges where rules turn.
If the row gives a `--next-root`, the tables also change under the running inn.
"""

from collections.abc import Callable

from gdrules.inn.rows import INN, Comparison, InnBuffRow, InnConditionRow, TargetType
from gdrules.inn.tables import ATTRIBUTES, BUFFS, EVENTS, HOURS, STAFF, VALUES, ZONES
from gdrules.smoke.choices import any_int64, choose_moves, choose_unused
from gdrules.smoke.corruption import corrupt
from gdrules.smoke.services import Services
from gdsmoke.script import Case

UNKNOWN_NAMES = ("", "nobody", "Inn", "无名")
LONGEST_TICK = 2**63 - 1


def play(case: Case) -> None:
    InnFuzzer(case).play()


class InnFuzzer:
    def __init__(self, case: Case) -> None:
        self.case = case
        self.random = case.random
        self.inn = case.object("inn")
        self.tables = Services(case.data_root).config
        self.targets = {
            TargetType.INN: [INN],
            TargetType.STAFF: [row.staff_id for row in self.tables.rows(STAFF)],
            TargetType.ZONE: [row.zone_id for row in self.tables.rows(ZONES)],
        }
        buffs = self.tables.rows(BUFFS)
        self.main_buff = choose_unused(self.random, "main buff", buffs)
        rivals = [row for row in buffs if row.conflict_group == self.main_buff.conflict_group]
        self.chosen = [self.main_buff, *self.random.choices(rivals, k=2), *self.random.choices(buffs, k=2)]
        self.seen = self.inn.snapshot()
        self.saves = [self.seen]

    def play(self) -> None:
        for staff_id in self.targets[TargetType.STAFF]:
            if self.random.random() < 0.5:
                self.inn.set_on_duty(staff_id, True)
        self.mount_widely()
        moves: dict[Callable[[], None], int] = {
            self.mount: 5,
            self.tick: 5,
            self.change_shift: 3,
            self.set_value: 3,
            self.unmount: 2,
            self.fire: 2,
            self.mount_widely: 1,
            self.make_bad_call: 2,
            self.restore: 1,
        }
        if self.case.options("next-root"):
            moves = {self.change_tables: 5} | moves
        for move in choose_moves(self.random, moves, self.random.randint(8, 24)):
            move()
            self.read_state()

    def read_state(self) -> None:
        self.seen = self.inn.snapshot()
        self.saves.append(self.seen)
        touched = [modifier.attribute_id for row in self.chosen for modifier in row.modifiers]
        holder = self.random.choice([INN, *(buff["target"] for buff in self.seen["buffs"])])
        if touched and self.random.random() < 0.7:
            read = self.random.choice((self.inn.attribute, self.inn.thousandths))
            read(self.random.choice(touched), *([holder] if self.random.random() < 0.35 else []))
        elif self.random.random() < 0.3:
            self.inn.tags(holder)

    def restore(self) -> None:
        saved = self.random.choice(self.saves)
        self.inn.restore(corrupt(self.random, saved) if self.random.random() < 0.5 else saved)

    def change_tables(self) -> None:
        """Edits one field, or swaps all the tables. The fuzzer goes on steering by the first ones."""
        config, random = self.case.object("config"), self.random
        buff_id, value = random.choice(self.chosen).buff_id, random.choice(self.tables.rows(VALUES))
        edits = [
            (BUFFS.name, "duration_minutes", random.choice((1, 5, 200)), buff_id),
            (BUFFS.name, "duration_type", random.choice((0, 2)), buff_id),
            (BUFFS.name, "target_type", random.randrange(len(TargetType)), buff_id),
            (BUFFS.name, "priority", random.choice((-9, 5, 200)), buff_id),
            (BUFFS.name, "buff_id", "renamed", buff_id),
            (VALUES.name, random.choice(("minimum", "maximum")), value.start, value.value_id),
            (STAFF.name, "staff_id", "renamed", random.choice(self.targets[TargetType.STAFF])),
            (HOURS.name, "day_minutes", self.tables.single(HOURS).closes_at),
            (HOURS.name, "follow_reloads", False),
            None,
            None,
        ]
        if edit := choose_unused(random, "edit", edits):
            if "day_minutes" in edit:  # A shorter day matters most to a clock that is past its new end.
                hours = self.tables.single(HOURS)
                self.inn.tick((hours.closes_at - self.seen["clock"]) % hours.day_minutes)
            config.set_override(*edit)
        else:
            config.load_tables(random.choice([self.case.data_root, *self.case.options("next-root")]))

    def mount(self) -> None:
        row = self.random.choice(self.chosen)
        self.cause_mount(row, self.random.choice(self.targets[row.target_type]))

    def mount_widely(self) -> None:
        """Gives the main buff to most of its targets, which is what All and Weighted wait for."""
        for target in self.targets[self.main_buff.target_type]:
            if self.random.random() < 0.7:
                self.cause_mount(self.main_buff, target)

    def cause_mount(self, row: InnBuffRow, target: str) -> None:
        if row.condition is None:
            self.inn.mount(row.buff_id, target)
            return
        for condition in (*row.clauses, row.condition):
            if condition.on_duty:
                self.inn.set_on_duty(condition.on_duty, True)
            elif condition.value_id:
                self.inn.set_value(condition.value_id, _edges(condition)[0])

    def unmount(self) -> None:
        if self.seen["buffs"]:
            buff = self.random.choice(self.seen["buffs"])
            self.inn.unmount(buff["buff_id"], buff["target"])

    def change_shift(self) -> None:
        staff_id = self.random.choice(self.targets[TargetType.STAFF])
        is_on_duty = staff_id in self.seen["on_duty"]
        self.inn.set_on_duty(staff_id, is_on_duty if self.random.random() < 0.15 else not is_on_duty)

    def set_value(self) -> None:
        """Usually sets a value to the very edges of a band, inside and outside it."""
        conditions = [each for row in self.tables.rows(BUFFS) for each in (*row.clauses, row.condition)]
        bands = [each for each in conditions if each and each.value_id]
        if not bands or self.random.random() < 0.25:
            self.inn.set_value(self.random.choice(self.tables.rows(VALUES)).value_id, any_int64(self.random))
            return
        band = choose_unused(self.random, "band", bands)
        for amount in self.random.sample(_edges(band), 2):
            self.inn.set_value(band.value_id, amount)

    def fire(self) -> None:
        if events := self.tables.rows(EVENTS):
            self.inn.fire(choose_unused(self.random, "event", events).event_id)

    def tick(self) -> None:
        """Usually ticks to within a minute of an expiry, the closing or the opening."""
        hours = self.tables.single(HOURS)
        boundaries = [
            (bell - self.seen["clock"]) % hours.day_minutes for bell in (hours.opens_at, hours.closes_at)
        ]
        timers = [buff["remaining_minutes"] for buff in self.seen["buffs"] if buff["remaining_minutes"]]
        if self.random.random() < 0.2:
            spans = (0, 1, hours.day_minutes // 3, hours.day_minutes, 365 * hours.day_minutes, LONGEST_TICK)
            self.inn.tick(choose_unused(self.random, "span", spans))
        else:
            self.inn.tick(self.random.choice(boundaries + timers) + self.random.choice((-1, 0, 0, 1)))

    def make_bad_call(self) -> None:
        """Passes any name in any place, which now and then is the right one."""
        names = [*UNKNOWN_NAMES, *(target for targets in self.targets.values() for target in targets)]
        name, buff_id = self.random.choice(names), self.random.choice(self.chosen).buff_id
        calls: list[tuple[str, *tuple[object, ...]]] = [
            ("mount", name, name),
            ("mount", buff_id, name),
            ("mount", buff_id, INN),
            ("unmount", name, INN),
            ("unmount", buff_id, name),
            ("unmount", self.main_buff.buff_id, self.targets[self.main_buff.target_type][0]),
            ("set_value", self.random.choice(self.tables.rows(ATTRIBUTES)).attribute_id, 0),
            ("set_on_duty", name, True),
            ("fire", buff_id),
            ("tick", -abs(any_int64(self.random))),
            ("attribute", name),
            ("thousandths", self.random.choice(self.tables.rows(ATTRIBUTES)).attribute_id, name),
            ("tags", name),
        ]
        method, *args = choose_unused(self.random, "bad call", calls)
        getattr(self.inn, method)(*args)


def _edges(band: InnConditionRow) -> list[int]:
    """Returns the values on both sides of each threshold, beginning with the one that meets the band."""
    if band.comparison is Comparison.ABOVE:
        return [band.mount_above + 1, band.mount_above, band.unmount_at + 1, band.unmount_at]
    return [band.mount_below - 1, band.mount_below, band.unmount_at - 1, band.unmount_at]
