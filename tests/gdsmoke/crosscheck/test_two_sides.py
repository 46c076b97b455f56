"""Small references against small projects, and two projects against each other."""

import json
import subprocess

import pytest

from tests.support.harness import COMMAND, gdsmoke, why
from tests.support.projects import script, write, write_manifest, write_project

GAME = """
extends RefCounted
var total := 0
var adds := 0
var hp := 10:
    set(value): hp = -value
func create(name: String, _root: String) -> Object:
    if name != "door":
        return self
    for old in Engine.get_main_loop().root.get_children():
        old.free()
    return Door.new()
func alive() -> bool: return hp > 0
func add(kind: String, amount: int) -> int:
    if kind == "key": amount = 0
    else: adds += 1
    if adds != LOST_ADD: total += amount
    return total
func by_slot() -> Dictionary: return {1: "sword"}
func area() -> Rect2i: return Rect2i(0, 0, 2, 3)
signal rang(times)
func stock(items: Array) -> void: items.append(1)
func me() -> Object: return self
func tenth() -> Vector2: return Vector2(0.1, 0)
func slowly() -> int:
    OS.delay_msec(400)
    return 1
class Door extends Node:
    signal opened
    func open() -> bool:
        get_tree().process_frame.connect(func(): opened.emit(), CONNECT_ONE_SHOT)
        await opened
        return true
"""
REFERENCE = """
import time
from gdsmoke.script import Generator, Signal, Suite, main

class Game:
    hp, total = 10, 0
    def create(self, name, root): return self
    def alive(self): return self.hp > 0
    def add(self, kind, amount):
        self.total += amount
        return self.total
    def open(self): return True
    rang = Signal()
    def stock(self, items): items.append(1)
    def tenth(self): return [0.1, 0.0]
    def slowly(self):
        time.sleep(0.4)
        return 1

def adding(case):
    bag = case.object("bag")
    for _ in range(8):
        bag.add(*(("key", 0) if case.random.random() < 0.4 else ("gold", case.random.randint(1, 9))))

def healing(case):
    hero = case.object("hero")
    hero.hp = 25
    case.equal(hero.alive(), True)

plays = {
    "adding": adding,
    "healing": healing,
    "door": lambda case: case.object("door").open(),
    "tenth": lambda case: case.object("a").tenth(),
    "slow": lambda case: case.object("a").slowly(),
    "stuck": lambda case: [case.object("a").alive(), time.sleep(300)],
}
main({name: Generator(play) for name, play in plays.items()}, Game)
"""
VALUES = {
    "same": ('print("VALUE a [1, 2]\\nVALUE b x")', 'print("VALUE b x\\nVALUE a [1,2]")'),
    "other": ('print("VALUE a 1\\nVALUE a [1, 2]")', 'print("VALUE a 1\\nVALUE a [1, 2.0]")'),
    "fewer": ('print("VALUE a 1\\nVALUE a 1")', 'print("VALUE a 1")'),
    "none": ('print("PASS a")', 'print("PASS a")'),
    "close": ('print("VALUE a 0.1")', 'print("VALUE a 0.10000001")'),
}
FILE = '{"case": "a"}\n{"call": "m.by_slot"}\n{"call": "m.area"}\n'
OUTSIDE = (
    '{"format": 2}\n{"call": "m.stock", "args": [[0]]}\n{"argument": 1, "returns": [0, 1]}\n'
    '{"watch": "m.rang"}\n{"call": "m.rang.emit", "args": [2], "emits": [["m.rang", 2]]}\n'
)


@pytest.fixture(scope="module")
def folder(godot, tmp_path_factory):
    folder = tmp_path_factory.mktemp("two_sides")
    for side, (name, lost_add) in enumerate((("old", "-1"), ("new", "4"))):
        scripts = {f"{row}.gd": script(lines[side] + "\nquit()") for row, lines in VALUES.items()}
        write_project(folder / name, {"game.gd": GAME.replace("LOST_ADD", lost_add), **scripts})
    write(folder / "reference.py", REFERENCE)
    write(folder / "unplain.jsonl", FILE)
    write(folder / "object.jsonl", '{"call": "m.me"}')
    return folder


def manifest(folder, *rows):
    engines = {
        name: {"project": name, "adapter": "res://game.gd", "import": False} for name in ("old", "new")
    }
    return write_manifest(folder, {"reference": {"command": ["{python}", "reference.py"]}, **engines}, rows)


def fuzz(name, calls, suite=None, **keys):
    return {"name": name, "args": [f"--suite={suite or name}"], "fuzz": calls, "targets": ["new"], **keys}


@pytest.fixture(scope="module")
def results(folder):
    rows = [
        fuzz("adding", 200),
        fuzz("between", 200, "adding", replay=["old", "new"]),
        fuzz("alike", 20, "healing", replay=["old", "new"]),
        fuzz("healing", 2),
        fuzz("door", 6),
        fuzz("exact", 2, "tenth"),
        fuzz("tolerant", 2, "tenth", tolerance=1e-6),
        *(
            {"name": name, "calls": f"{name}.jsonl", "targets": ["old", "new"]}
            for name in ("unplain", "object")
        ),
        *({"script": f"{name}.gd", "agree": True, "tolerance": 1e-6} for name in VALUES),
    ]
    run = gdsmoke("run", manifest(folder, *rows), "-j2", "--target", "new")
    return {result.row: result for result in run.items.values() if "->" in result.column}


@pytest.mark.parametrize("row", ["alike", "door", "tolerant", "unplain", "same", "close"])
def test_agreement_is_green(results, row):
    assert results[row].outcome == "passed", why(results[row])


@pytest.mark.parametrize(
    ("row", "cause"),
    [
        ("healing", "hero.alive(): expected true, got false"),
        ("exact", "at [0], expected 0.1, got 0.10000000149011612"),
        ("object", "on old: object, call 1, m.me(): its result cannot be compared: it has an Object"),
        ("other", "VALUE a, line 2, at [1] was 2 on old and 2.0 on new"),
        ("fewer", "the lines of VALUE a number 2 on old and 1 on new"),
        ("none", "neither target printed a VALUE line"),
    ],
)
def test_red_says_why(results, row, cause):
    assert (results[row].outcome, cause in why(results[row])) == ("failed", True), why(results[row])


@pytest.mark.parametrize(("row", "is_needed"), [("tolerant", True), ("close", True), ("same", False)])
def test_report_says_when_the_tolerance_was_needed(results, row, is_needed):
    assert any("the tolerance of 1e-06 was needed" in note for note in results[row].notes) == is_needed


@pytest.mark.parametrize(("row", "column"), [("adding", "reference->new"), ("between", "old->new")])
def test_shrunk_case_shows_the_bug_that_was_found(results, row, column):
    lines = [json.loads(line) for line in results[row].difference.shrunk]
    assert (results[row].column, [line["args"] for line in lines if "call" in line]) == (
        column,
        [["gold", 1]] * 4,
    )


def test_both_drivers_read_an_argument_and_emit_a_signal(folder):
    write(folder / "outside.jsonl", OUTSIDE)
    row = {"name": "outside", "calls": "outside.jsonl", "targets": ["reference", "new"]}
    run = gdsmoke("run", manifest(folder, row))
    assert (run.code, len(run.items)) == (0, 3), run.out


def test_replay_drops_no_result(folder):
    options = ["--row", "a", "--target", "old"]
    manifest(folder, {"name": "a", "calls": "filled.jsonl"})
    with (folder / "filled.jsonl").open("w") as filled:
        subprocess.run([*COMMAND, "replay", "unplain.jsonl", *options], cwd=folder, stdout=filled, check=True)
    lines = [json.loads(line) for line in (folder / "filled.jsonl").read_text().splitlines()]
    assert lines[0] == {"format": 2}
    assert [line["returns"] for line in lines[2:]] == [{"$dict": [[1, "sword"]]}, {"$Rect2i": [0, 0, 2, 3]}]
    run = gdsmoke("replay", "object.jsonl", *options, cwd=folder)
    assert (run.code, "its result cannot be compared" in run.out) == (1, True)


@pytest.mark.full
def test_generator_and_driver_time_out_on_silence_alone(folder):
    """Each side of the slow row takes 12 s in all."""
    run = gdsmoke("run", manifest(folder, fuzz("slow", 30, timeout=10), fuzz("stuck", 30, timeout=2)), "-j2")
    assert [result.outcome for result in run.items.values()] == ["passed", "timed out"], run.out
