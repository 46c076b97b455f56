"""The reference of toy.gd."""

import contextlib
import os
import struct
import sys
import time

from gdsmoke.script import Generator, Suite, main


class Toy:
    def __init__(self):
        self._history = []

    def add(self, amount: int, note: str = ""):
        self._history.append(amount)
        return sum(self._history)

    def history(self):
        return list(self._history)

    def echo(self, value):
        return value

    def describe(self, value):
        if isinstance(value, float):
            return struct.pack("<d", value).hex()
        return [ord(each) for each in value] if isinstance(value, str) else str(value)

    def typed(self, cell: tuple[int, int], ids: list[str], weights: dict[str, float]):
        return [cell, ids, weights, ids, [1], [0.5, 1.0]]

    def later(self):
        return 7

    def unplain(self):
        return self

    def die(self, reason: str):
        sys.exit(f"FATAL {reason}: on purpose")

    def misbehave(self, how: str):
        actions = {
            "error": lambda: None.boom(),
            "crash": lambda: os.kill(os.getpid(), 9),
            "quit": lambda: os._exit(0),
            "die": lambda: self.die("surprise"),
            "hang": lambda: time.sleep(300),
        }
        return actions[how]()


class Adapter:
    def create(self, object_name, data_root):
        return Toy() if object_name in ("toy", "unported") else None


def play(case):
    toy = case.object("toy")
    for _ in range(case.random.randint(1, 10)):
        toy.add(case.random.randint(-3, 9), case.random.choice(["a note", "another"]))
        toy.history()


checks, idle, broken = Suite(), Suite(), Suite()
checks.check("sum")(lambda case: case.equal([case.object("toy").add(each) for each in (15, 9)], [15, 24]))
checks.check("root")(lambda case: case.object("toy").echo(case.data_root + "/a"))
checks.check("unported")(lambda case: case.object("unported").add(1))
idle.check("no calls")(lambda case: case.that(case.option("x", "y") == "y", "the default stands"))
broken.check("type")(lambda case: case.equal(case.object("toy").echo([1]), [1.0], "the echo"))
broken.check("claim")(lambda case: case.that(False, "pigs fly"))
broken.check("call")(lambda case: case.object("toy").add(0.5))
broken.check("raises")(lambda case: case.object("toy").misbehave("error"))
broken.check("absent")(lambda case: case.object("ghost"))

broken.check("named")(lambda case: case.object("toy").add(amount=1))
broken.check("set")(lambda case: case.object("toy").echo({1, 2}))


@broken.check("yields")
def never_runs(case):
    yield


@broken.check("swallows")
def swallows_an_error(case):
    with contextlib.suppress(AttributeError):
        case.object("toy").misbehave("error")


SUITES = {"checks": checks, "idle": idle, "broken": broken}
main(SUITES | {"fuzz": Generator(play, copies=True), "lazy": Generator(lambda case: None)}, Adapter)
