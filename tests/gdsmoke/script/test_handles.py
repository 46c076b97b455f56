"""What a check does to a handle is either recorded or refused."""

import io
import json
from random import Random

import pytest

from gdsmoke import gd
from gdsmoke.script import Arguments, Case, Node, Signal
from gdsmoke.script.case import Process
from gdsmoke.script.conversion import BadCallError
from gdsmoke.script.objects import Game
from gdsmoke.script.recording import Recording


class Sword:
    pass


class Hero:
    found = Signal()

    def __init__(self):
        self.hp, self.speed, self.bag, self.spot = 10, 1.5, [{"gold": 1}], gd.Vector2()
        self._sword = Sword()

    def loot(self):
        self.found.emit(Sword())
        return {1: self._sword}

    def wield(self, sword: Sword):
        return sword is self._sword

    def echo(self, value):
        return value


class Deck:
    def __init__(self):
        gd.randi()


class Fuse(Node):
    def _process(self, delta):
        self.queue_free()


class Adapter:
    teardowns = 0

    def create(self, name, root):
        return {"hero": Hero, "deck": Deck}[name]()

    def load(self, path):
        return {"res://fuse.gd": Fuse}.get(path)

    def teardown(self):
        Adapter.teardowns += 1


@pytest.fixture
def file():
    return io.BytesIO()


@pytest.fixture
def case(file):
    return Case("a", Process(Game(Adapter, "", 60), Arguments([]), Recording(file), Random(0)))


def steps(file):
    return [json.loads(line) for line in file.getvalue().splitlines()[2:]]


def test_properties_are_read_and_written(case, file):
    hero = case.object("hero")
    hero.speed = 2
    hero.bag += [3]
    assert hero.speed == 2.0
    assert steps(file) == [
        {"set": "hero.speed", "value": 2},
        {"get": "hero.bag", "returns": [{"gold": 1}]},
        {"set": "hero.bag", "value": [{"gold": 1}, 3]},
        {"get": "hero.speed", "returns": 2.0},
    ]


@pytest.mark.parametrize(
    "statement",
    [
        "hero.ph = 1",
        "hero._sword = None",
        "hero.speed = 'fast'",
        "hero.bag.append(1)",
        "hero.bag[0]['gold'] = 2",
        "hero.spot.x = 1",
        "del hero.hp",
        "hero.wield(Sword())",
        "case.restart(); hero.hp = 1",
        "hero.echo(1); hero.echo(1); case.restart(); hero.echo(1)",
        "case.frames(-1)",
    ],
)
def test_change_that_no_line_could_record_is_refused(case, statement):
    with pytest.raises((BadCallError, AttributeError)):
        exec(statement, {"hero": case.object("hero"), "case": case, "Sword": Sword})


def test_objects_are_named_by_the_line_that_first_shows_them(case, file):
    hero = case.object("hero")
    case.watch(hero)
    sword = hero.loot()[1]
    assert hero.wield(sword)
    ((owner, signal, other),) = case.emitted()
    assert (owner, signal, hero.wield(other), hero.loot()[1]) == (hero, "found", False, sword)
    assert steps(file)[1] == {
        "call": "hero.loot",
        "as": ["sword_1", "sword_2"],
        "returns": {"$dict": [[1, {"$ref": "sword_1"}]]},
        "emits": [["hero.found", {"$ref": "sword_2"}]],
    }


@pytest.mark.parametrize(
    ("value", "written", "returned"),
    [
        ({1: 2}, *[{"$dict": [[1, 2]]}] * 2),
        ({"$ref": "a"}, *[{"$dict": [["$ref", "a"]]}] * 2),
        (gd.Vector2(0.5, 1), {"$Vector2": [0.5, 1.0]}, [0.5, 1.0]),
    ],
)
def test_value_that_json_would_blur_gets_its_form(case, file, value, written, returned):
    hero = case.object("hero")
    # The first call of a method takes another way than those after it.
    assert [hero.echo(value), hero.echo(value)] == [value, value]
    assert steps(file) == [{"call": "hero.echo", "args": [written], "returns": returned}] * 2


def test_object_that_draws_when_it_is_made_is_made_at_the_same_point_in_a_replay(case, file):
    case.object("deck")
    case.object("hero")
    assert steps(file) == [{"get": "deck", "returns": {"$ref": "deck"}}]


def test_node_is_processed_and_freed(case):
    fuse, outside = case.new("res://fuse.gd"), case.new("res://fuse.gd", in_tree=False)
    case.frames()
    assert (case.is_alive(fuse), case.is_alive(outside)) == (False, True)
    with pytest.raises(BadCallError, match="no living object"):
        fuse.get_parent()


def test_adapter_is_torn_down_after_each_case(case):
    before = Adapter.teardowns
    with case:
        case.restart()
    assert Adapter.teardowns == before + 2
