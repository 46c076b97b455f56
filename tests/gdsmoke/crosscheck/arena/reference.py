"""The arena in Python, with the scenario of truth.gd as a check, and a generator."""

from __future__ import annotations

from dataclasses import dataclass, replace
from enum import IntEnum

from gdsmoke import gd
from gdsmoke.script import Generator, Node, Signal, Suite, main

MAX_HEALTH = 30
RUST = "res://data/rust.tres"


class Stat(IntEnum):
    POWER = 0
    GUARD = 1
    SPEED = 2


@dataclass(eq=False)
class Charm:
    id: str = ""
    stat: Stat = Stat.POWER
    amount: int = 0
    turns: int = 1


class Events(Node):
    unit_died = Signal()


class Unit(Node):
    health_changed = Signal()
    charm_expired = Signal()

    def __init__(self):
        self.position = self.goal = gd.Vector2()
        self.charms = []
        self._health = MAX_HEALTH

    @property
    def health(self):
        return self._health

    @health.setter
    def health(self, value: int):
        old, self._health = self._health, max(0, min(value, MAX_HEALTH))
        if self._health != old:
            self.health_changed.emit(old, self._health)

    def _ready(self):
        self.add_to_group("units")
        self.goal = self.position

    def _physics_process(self, delta):
        self.position = self.position.move_toward(self.goal, self.stats()[Stat.SPEED] * 10.0 * delta)

    def attach(self, charm: Charm):
        self.charms.append(replace(charm))
        return self.charms[-1]

    def stats(self):
        total = {Stat.POWER: 6, Stat.GUARD: 1, Stat.SPEED: 3}
        for charm in self.charms:
            total[charm.stat] += charm.amount
        return total

    def end_turn(self):
        for charm in self.charms.copy():
            charm.turns -= 1
            if charm.turns == 0:
                self.charms.remove(charm)
                self.charm_expired.emit(charm)

    def bounds(self):
        return gd.Rect2(self.position - (0.4, 0.4), (0.8, 0.8))


@dataclass(eq=False)
class Blow:
    target: Unit
    damage: int
    critical: bool
    push: gd.Vector2


class Arena(Node):
    struck = Signal()

    def __init__(self, events):
        self.rng = gd.RandomNumberGenerator()
        self.cells = {}
        self._events = events

    def spawn(self, cell: gd.Vector2i):
        if cell in self.cells:
            return None
        unit = self.cells[cell] = Unit()
        unit.position = gd.Vector2(cell) * 1.5
        self.add_child(unit)
        return unit

    def pick_target(self, attacker: Unit):
        return gd.pick_random(
            [unit for unit in self.get_tree().get_nodes_in_group("units") if unit != attacker]
        )

    def strike(self, attacker: Unit, target: Unit):
        critical = self.rng.randf() < 0.25
        power = attacker.stats()[Stat.POWER] + self.rng.randi_range(-1, 1)
        damage = max(1, power * (2 if critical else 1) - gd.divide(target.stats()[Stat.GUARD], 2))
        blow = Blow(target, damage, critical, attacker.position.direction_to(target.position) * 0.3)
        target.goal += blow.push
        target.health -= damage
        self.struck.emit(blow)
        if target.health == 0:
            self.cells = {cell: unit for cell, unit in self.cells.items() if unit is not target}
            self._events.unit_died.emit(target)
            target.queue_free()
        return blow

    def units_in(self, area: gd.Rect2):
        return [unit for unit in self.cells.values() if area.intersects(unit.bounds())]


class Adapter:
    def __init__(self):
        self._events = Events()

    def create(self, object_name, data_root):
        return {"arena": lambda: Arena(self._events), "Events": lambda: self._events}[object_name]()

    def load(self, path):
        return {"res://arena.gd": lambda: Arena(self._events), RUST: Charm("rust", Stat.GUARD, -4, 2)}[path]


checks = Suite()


@checks.check("scenario")
def scenario(case):
    arena, events = case.object("arena"), case.object("Events")
    case.seed(7)
    arena.rng.seed = 42
    a, b, c = (arena.spawn(cell) for cell in ((0, 0), (1, 2), (3, 0)))
    case.watch(b)
    case.watch(events)
    b.attach(case.load(RUST))
    case.equal(b.stats(), {0: 6, 1: -3, 2: 3})
    case.equal([arena.pick_target(a) for _ in range(4)], [c, c, b, c])
    blow = arena.strike(a, b)
    case.equal([blow.target, blow.damage, blow.critical], [b, 15, True])
    case.equal(blow.push, [0.13416408002376556, 0.26832816004753113])
    case.physics_frames(2)
    case.equal(b.position, b.goal)
    b.health = 1
    arena.strike(a, b)
    case.equal(
        case.emitted(),
        [*([b, "health_changed", *pair] for pair in ((30, 15), (15, 1), (1, 0))), [events, "unit_died", b]],
    )
    case.frames(2)
    case.equal(case.is_alive(b), False)


def play(case):
    random, arena = case.random, case.object("arena")
    case.seed(random.randrange(100))
    arena.rng.seed = random.randrange(100)
    case.watch(arena)
    case.watch(case.object("Events"))
    cells = random.sample([(x, y) for x in range(3) for y in range(3)], 3)
    units = [arena.spawn(cell) for cell in cells]
    for unit in units:
        case.watch(unit)
    for _ in range(random.randint(3, 12)):
        unit, move = random.choice(units), random.randrange(7)
        # The game logs an error if a dead unit is struck again.
        if move < 2 and (target := arena.pick_target(unit)) and target.health:
            blow = arena.strike(unit, target)
            _ = blow.damage, blow.critical, blow.push
        elif move == 2:
            _ = unit.attach(case.load(RUST)).turns, unit.stats()
        elif move == 3:
            unit.end_turn()
        elif move == 4 and unit.health:
            unit.health = random.randint(1, 8)
        elif move == 5:
            arena.units_in(gd.Rect2(0, 0, random.uniform(0, 4), random.uniform(0, 4)))
        else:
            case.physics_frames(random.randint(1, 3))
            units = [each for each in units if case.is_alive(each)]
            if not units:
                return
            _ = units[0].position


main({"checks": checks, "fuzz": Generator(play)}, Adapter)
