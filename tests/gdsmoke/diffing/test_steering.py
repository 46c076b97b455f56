"""Changes that chance alone would not bring to light. The expected answers follow from each script."""

import json

import pytest

from tests.gdsmoke.diffing.test_signature_rows import SAME, compare, write_sides
from tests.support.harness import gdsmoke, why
from tests.support.projects import write, write_manifest


def versions(text, old, new):
    return text.replace("<>", old), text.replace("<>", new)


BUTTON = (
    "var score := 0\nfunc _ready():\n\tvar button := Button.new()\n\tbutton.disabled = {}\n"
    "\tadd_child(button)\n\tbutton.pressed.connect(_on_pressed)\nfunc _on_pressed():\n\tscore += <>\n" + SAME
)
HELD = 'var steps := 0\nfunc _process(_delta):\n\tif Input.is_action_pressed("ui_left"):\n\t\tsteps += <>\n'
DICE = (
    "var _rng := RandomNumberGenerator.new()\nfunc roll() -> int:\n"
    "\trandomize()\n\t_rng.randomize()\n\treturn _rng.randi_range(1, <>) + randi() % 2\n"
)
QUICK = {
    "boundary": versions("func can_pay(gold: int) -> bool:\n\treturn gold <> 61 * 67\n", ">=", ">"),
    "argument": versions("func heal(unit: Dictionary) -> void:\n\tunit.hp = <>\n", "1", "2"),
    "button": versions(BUTTON.format("false"), "1", "2"),
    "setting": versions("func _ready():\n\tprocess_priority = <>\n" + SAME, "3", "4"),
}
SLOW = {
    "disabled": versions(BUTTON.format("true"), "1", "2"),
    "action": versions(HELD, "1", "2"),
    "key": versions(
        "var jumps := 0\nfunc _input(event):\n"
        "\tif event is InputEventKey and event.keycode == KEY_ESCAPE:\n\t\tjumps += <>\n",
        "1",
        "2",
    ),
    "record": versions(
        "func rank(hero: Dictionary) -> int:\n"
        '\tif hero.get("guild", "") != "thieves".md5_text():\n\t\treturn 0\n'
        "\tif hero.stats.luck != 41 * 43:\n\t\treturn 0\n\treturn <>\n",
        "1",
        "2",
    ),
    "shape": versions(
        "func _ready():\n\tvar area := CollisionShape2D.new()\n\tarea.shape = CircleShape2D.new()\n"
        "\tarea.shape.radius = <>\n\tadd_child(area)\n",
        "3",
        "4",
    ),
    "theme": versions(
        "func _ready():\n\tadd_child(Label.new())\n"
        '\tget_child(0).add_theme_constant_override("outline_size", <>)\n',
        "3",
        "4",
    ),
    "hand": versions(
        "var rank := 3\nfunc total(cards: Array) -> int:\n\tvar sum := 0\n"
        "\tfor card in cards:\n\t\tsum += card.rank_twice() + <>\n\treturn sum\n"
        "func rank_twice() -> int:\n\treturn 2 * rank\n",
        "1",
        "2",
    ),
    "dice": versions(DICE, "6", "7"),
    "same_dice": (
        DICE.replace("<>", "6"),
        DICE.replace("<>", "6 + 0").replace("\trandomize()\n\t_rng.randomize()\n", ""),
    ),
    "mistyped": versions("func is_named(n: int) -> bool:\n\treturn n == <>\n", "1", '"one"'),
    "one_way": versions(
        "func is_late() -> int:\n\tif name.length() > <>:\n\t\treturn 1\n\treturn 0\n", "900", "901"
    ),
}


@pytest.fixture(scope="module")
def quick(godot, tmp_path_factory):
    return compare(tmp_path_factory.mktemp("quick"), QUICK, 2000)


@pytest.fixture(scope="module")
def slow(godot, tmp_path_factory):
    return compare(tmp_path_factory.mktemp("slow"), SLOW, 10_000)


def test_boundary_that_no_literal_spells_is_met(quick):
    assert ".can_pay(4087)` gives true on old, but gives false on new" in why(quick["boundary"])


def test_what_a_method_does_to_its_argument_is_compared(quick):
    result = quick["argument"]
    assert "`argument.hp` gives 1 on old, but gives 2 on new" in why(result)
    assert result.difference.shrunk[-1].startswith('{"argument": 1, "returns": {')


def test_button_that_the_script_listens_to_is_pressed(quick):
    assert ".pressed.emit()" in str(quick["button"].difference.listing)


def test_property_that_is_read_when_a_case_ends_is_shown_without_the_steps_after_its_cause(quick):
    steps = [json.loads(line) for line in quick["setting"].difference.shrunk]
    assert [next(iter(each)) for each in steps if "format" not in each and "case" not in each] == [
        "new",
        "get",
    ]
    assert steps[-1] == {"get": "setting_1.process_priority", "returns": 3}


@pytest.mark.full
@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("action", '"ui_left"'),
        ("shape", ".shape.radius"),
        ("hand", ".total([hand_"),
        ("theme", 'get("theme_override_constants/outline_size")'),
        ("key", "keycode = 4194305"),
        ("record", '"luck": 1763'),
        ("mistyped", "Parse Error"),
    ],
)
def test_difference_is_found(slow, name, text):
    assert text in str(slow[name].difference.listing), why(slow[name])


@pytest.mark.full
@pytest.mark.parametrize(
    ("name", "text"), [("disabled", "line 9, in _on_pressed"), ("one_way", "in no compared call was it true")]
)
def test_what_no_player_could_reach_is_red_without_a_difference(slow, name, text):
    assert (slow[name].outcome, slow[name].difference) == ("failed", None)
    assert text in why(slow[name])


@pytest.mark.full
def test_chance_that_no_call_can_seed_is_fixed(slow):
    assert "gdsmoke fixed a seed" in slow["dice"].problems[0].hint
    assert (slow["same_dice"].outcome, slow["same_dice"].notes) == ("passed", []), why(slow["same_dice"])


@pytest.mark.full
def test_autoload_that_no_longer_compiles_is_a_difference(godot, tmp_path):
    text = "# This is Story.\nsignal told\nconst PARTS := {1: 0, <>: 0}\n" + SAME
    targets = write_sides(tmp_path, {"story": versions(text, "2", "1")})
    for name in targets:
        write(tmp_path / name / "project.godot", 'config_version=5\n[autoload]\nStory="*res://story.gd"\n')
    result = gdsmoke("run", write_manifest(tmp_path, targets, [{"script": "story.gd", "fuzz": 100}])).only
    assert "has no error on old, but fails (its script did not load) on new" in why(result)
