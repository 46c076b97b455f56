"""Format 2 on the real engine. Expected values come from its description and GDScript's rules."""

import json
import re
import shutil
import subprocess

import pytest

from tests.support.harness import REPO, gdsmoke, why
from tests.support.projects import write, write_manifest

YARD = REPO / "tests/gdsmoke/crosscheck/yard"
SHELF = {"new": "res://shelf.gd", "as": "shelf"}
DOOR = {"new": "res://door.gd", "as": "door"}
GRADIENT = {"$load": "res://gradient.tres"}


def ref(name):
    return {"$ref": name}


def call(subject, *args, **more):
    return {"call": subject, "args": list(args), **{key.rstrip("_"): value for key, value in more.items()}}


def get(subject, returns):
    return {"get": subject, "returns": returns}


def put(subject, value):
    return {"set": subject, "value": value}


def write_cases(path, cases, head=({"format": 2},)):
    lines = [*head, *(line for name, steps in cases.items() for line in [{"case": name}, *steps])]
    write(path, "".join(json.dumps(line) + "\n" for line in lines))


def floats(count):
    return [index + 0.5 for index in range(count)]


SIZES = {"Rect2": 4, "Transform2D": 6, "Plane": 4, "Quaternion": 4, "AABB": 6, "Basis": 9, "Transform3D": 12}
FORMS = {tag: floats(size) for tag, size in (SIZES | {"Projection": 16}).items()} | {"Rect2i": [1, 2, 3, 4]}
ARRAYS = {
    **{f"Vector{size}": floats(size) for size in (2, 3, 4)},
    **{f"Vector{size}i": list(range(size)) for size in (2, 3, 4)},
    **{f"Packed{kind}Array": [1, 2, 3] for kind in ("Byte", "Int32", "Int64")},
    **{f"PackedFloat{bits}Array": floats(3) for bits in (32, 64)},
    **{f"PackedVector{size}Array": [floats(size)] for size in (2, 3, 4)},
    "Color": floats(4),
    "PackedColorArray": [floats(4)],
}


def crosses(tag, numbers, returns):
    """An echo would hide two faults that cancel, so the engine also spells what it received."""
    spelt = f"{tag}({str(numbers).replace('[', '').replace(']', '')})"
    form = {f"${tag}": numbers}
    return [call("shelf.spell", form, returns=spelt), call("shelf.echo", form, returns=returns)]


GOOD = {
    "types of numbers": [
        SHELF,
        *(line for tag, numbers in FORMS.items() for line in crosses(tag, numbers, {f"${tag}": numbers})),
        *(line for tag, numbers in ARRAYS.items() for line in crosses(tag, numbers, numbers)),
    ],
    "types of text": [
        SHELF,
        call("shelf.spell", {"$StringName": "a"}, returns='&"a"'),
        call("shelf.spell", {"$PackedStringArray": ["a", ""]}, returns='PackedStringArray("a", "")'),
        call("shelf.echo", {"$NodePath": "/root/a:b:c"}, returns={"$NodePath": "/root/a:b:c"}),
        call("shelf.spell", {"$dict": [["$ref", "a"]]}, returns='{\n"$ref": "a"\n}'),
        call("shelf.echo", {"$dict": [[1, "a"], ["1", "b"]]}, returns={"$dict": [["1", "b"], [1, "a"]]}),
    ],
    "types that hold objects": [
        SHELF,
        DOOR,
        call("shelf.apply", {"$Callable": [ref("shelf"), "echo"]}, returns=1),
        call("shelf.echo", bound := {"$Callable": [ref("shelf"), "echo", 5]}, returns=bound),
        get("door.opened", opened := {"$Signal": [ref("door"), "opened"]}),
        call("shelf.echo", opened, returns=opened),
        call("shelf.world_space", ref("door"), returns={"$RID": 1}),
        call("shelf.echo", [{"$RID": 1}, {"$RID": 0}], returns=[{"$RID": 1}, {"$RID": 0}]),
        call("shelf.take", cells := {"$dict": [[[1, 2], ref("door")]]}, returns=cells),
    ],
    "declared types": [
        SHELF,
        call(
            "shelf.shapes",
            *([1, 2, 3, 4], [1, 0, 0, 1, 5, 6], [[1, 2]], [[1, 0, 0, 1]]),
            returns="[P: (1, 2), S: (3, 4)] (5.0, 6.0) [(1.0, 2.0)] [(1.0, 0.0, 0.0, 1.0)]",
        ),
        call("shelf.is_tenth", [0.1, 1], returns=True),
        call("shelf.echo", {"$Vector2": [0.1, 1]}, returns={"$Vector2": [0.1, 1]}),
        call(
            "shelf.enums",
            "VERY_ANGRY",
            "PROCESS_MODE_ALWAYS",
            "KEY_A",
            ["CALM", 5],
            returns=[5, 3, 65, [0, 5]],
        ),
    ],
    "properties": [
        SHELF | {"args": [4]},
        DOOR,
        get("shelf.count", 4),
        get("shelf.LIMIT", 3),
        *(put("shelf.mood", "VERY_ANGRY"), get("shelf.mood", 5)),
        *(put("shelf.moods", ["VERY_ANGRY"]), get("shelf.moods", [5])),
        *(put("shelf.prices", {"CALM": [1, 2]}), get("shelf.prices", {"$dict": [[0, [1.0, 2.0]]]})),
        *(put("shelf.things", [ref("door")]), get("shelf.things", [ref("door")])),
        *(put("shelf.spot.y", 2), get("shelf.spot", [0.0, 2.0]), get("shelf.spot.y", 2.0)),
        *(put("shelf.notes.a", "b"), get("shelf.notes", {"a": "b"})),
        *(get("door.watched", 1), get("door.watched", 2)),
    ],
    "identity": [
        SHELF,
        call("shelf.echo", ref("shelf"), as_="again"),
        call("shelf.echo", ref("shelf"), returns=ref("again")),
        call("shelf.gradient", returns=GRADIENT),
        {"load": "res://gradient.tres", "as": "gradient"},
        call("shelf.echo", GRADIENT, returns=ref("gradient")),
        *(put("gradient.interpolation_mode", 2), get("gradient.interpolation_mode", 2)),
        {"load": "res://shelf.gd", "as": "Shelf"},
        *(call("Shelf.twice", 2, returns=4), get("Shelf.LIMIT", 3)),
        {"new": "RandomNumberGenerator", "as": "rng"},
        *(put("rng.seed", 1), get("rng.seed", 1)),
    ],
    "an edited resource is loaded anew": [
        {"load": "res://gradient.tres", "as": "gradient"},
        get("gradient.interpolation_mode", 1),
    ],
    "frames": [
        DOOR,
        *({"frames": 3}, get("door.processed", 3), get("door.ticks", 3)),
        *({"physics_frames": 1}, get("door.ticks", 4), get("door.seconds", 0.02 + 0.02 + 0.02 + 0.02)),
        *(call("door.queue_free"), get("door", ref("door")), {"frames": 1}, get("door", {"$freed": True})),
    ],
    "signals": [
        {"new": "res://door.tscn", "as": "door"},
        call("door.get_children", as_=["timer"], returns=[ref("timer")]),
        *({"watch": "door"}, {"watch": "timer.timeout"}),
        *({"frames": 4, "emits": []}, {"frames": 1, "emits": [["timer.timeout"]]}),
        call("door.creak", emits=[["door.creaked", [1]]]),
        call("door.open", returns=True, emits=[["door.opened"]]),
    ],
    "nodes": [
        call("door.in_tree", returns=True),
        call("door.litter", returns=ref("#1")),
        call("#1.is_inside_tree", returns=False),
        call("door.lose_child", returns=[{"$freed": True}, None]),
        DOOR | {"as": "outside", "in_tree": False},
        call("outside.in_tree", returns=False),
    ],
    "only the autoload and this door are left": [DOOR, call("door.root_size", returns=2)],
    "argument": [SHELF, call("shelf.stock", [1], 2), {"argument": 1, "returns": [1, 2]}],
    "emitted from outside": [
        DOOR,
        {"watch": "door"},
        call("door.creaked.emit", [1], emits=[["door.creaked", [1]]]),
    ],
    "pressed": [
        {"new": "InputEventKey", "as": "key"},
        put("key.keycode", 32),
        put("key.pressed", True),
        call("Input.parse_input_event", ref("key")),
        call("Input.flush_buffered_events"),
        call("Input.action_press", "ui_left"),
        call("Input.is_key_pressed", 32, returns=True),
    ],
    "released": [call("Input.is_anything_pressed", returns=False)],
    # The engine's first draws after seed(0) and after seed(42).
    "chance": [
        DOOR,
        call("door.roll", returns=881477183),
        {"seed": 42},
        call("door.roll", returns=492690617),
    ],
}
GOOD["autoload"] = [get("Ledger.teardowns", len(GOOD))]

BAD = {
    "no property": (put("shelf.cuont", 1), 'bad_call: there is no property "cuont"'),
    "private": (get("shelf._secret", 1), 'bad_call: there is no property "_secret"'),
    "object's own": (call("shelf.set_script", None), "Object's own and may change the object"),
    "lossy": (put("shelf.count", 2.5), "bad_call: the value is 2.5, not int"),
    "no such name": (put("shelf.mood", "ANGRY"), "(CALM, VERY_ANGRY)"),
    "wrong class": (put("shelf.things", [ref("shelf")]), "not Array[Node]"),
    "other object": (call("shelf.echo", ref("door"), returns=ref("shelf")), 'got {"$ref": "door"}'),
    "no file": ({"new": "res://nothing.gd"}, '"res://nothing.gd" cannot be loaded'),
    "no signal": ({"watch": "shelf"}, "is no signal"),
    "not new": (call("shelf.echo", ref("door"), as_="copy", returns=ref("copy")), 'got {"$ref": "door"}'),
    "endless": (call("shelf.endless"), "nested deeper than 100"),
    "silent": ({"frames": 1, "emits": [["door.opened"]]}, 'expected it to emit [["door.opened"]], got []'),
}
PLACED = {
    "method": [DOOR, call("door.inherited", returns=2)],
    "property": [DOOR, get("door.ticks", 1)],
    "announced": [DOOR, {"frames": 2}, get("door.processed", 2), call("door.fail"), get("door.ticks", 2)],
}
OLD = {"a": [call("door.in_tree", returns=False), call("Ledger.echo", ref("a"), returns=ref("a"))]}


@pytest.fixture(scope="module")
def results(godot, tmp_path_factory):
    folder = tmp_path_factory.mktemp("format_2")
    write_cases(folder / "good.jsonl", GOOD)
    bad = [(name, [SHELF, DOOR, {"watch": "door"}, line]) for name, (line, _) in BAD.items()]
    # A report shows only ten cases.
    write_cases(folder / "bad.jsonl", dict(bad[:10]))
    write_cases(folder / "worse.jsonl", dict(bad[10:]))
    write_cases(folder / "placed.jsonl", PLACED)
    write_cases(folder / "old.jsonl", OLD, head=())
    write_cases(folder / "bare.jsonl", {"a": GOOD["frames"], "b": [call("ghost.walk", returns=1)]})
    godot_target = {"project": str(YARD), "import": False}
    targets = {"godot": godot_target | {"adapter": "res://adapter.gd"}, "bare": godot_target}
    rows = [
        {"name": name, "calls": f"{name}.jsonl", "targets": ["bare" if name == "bare" else "godot"]}
        for name in ("good", "bad", "worse", "placed", "old", "bare")
    ]
    run = gdsmoke(
        "run", write_manifest(folder, targets, [row | {"strict_leaks": True} for row in rows]), "-j2"
    )
    return {result.row: result for result in run.items.values()}


def test_every_kind_of_line_and_value_works_and_nothing_leaks(results):
    assert (results["good"].outcome, results["good"].passes) == ("passed", len(GOOD)), why(results["good"])


@pytest.mark.parametrize("name", BAD)
def test_red_line_says_why(results, name):
    problems = results["bad"].problems + results["worse"].problems
    (problem,) = [each for each in problems if each.text.startswith(f"{name}, call 4, ")]
    assert BAD[name][1] in problem.text


def test_difference_points_at_the_declaration_even_if_inherited(results):
    assert [problem.place for problem in results["placed"].problems[:2]] == [
        "res://fixture.gd:4",
        "res://door.gd:7",
    ]


def test_looking_for_the_step_that_logged_an_error_lets_no_frames_pass(results):
    assert "announced, call 4, door.fail(): ERROR: the hinge broke" in why(results["placed"])


def test_format_1_means_what_it_did(results):
    assert (results["old"].outcome, results["old"].compared_calls) == ("passed", 2), why(results["old"])


def test_target_needs_no_adapter(results):
    (problem,) = results["bare"].problems
    assert '"ghost" is no autoload, no line names it, and there is no adapter' in problem.text


WARNING_NAMES = """extends SceneTree
func _init():
\tfor setting in ProjectSettings.get_property_list():
\t\tif setting.name.begins_with("debug/gdscript/warnings/") and setting.hint == PROPERTY_HINT_ENUM:
\t\t\tprint("VALUE ", setting.name.trim_prefix("debug/"))
\tquit()
"""


def test_driver_and_explorer_compile_where_every_warning_is_an_error(godot, tmp_path):
    shutil.copy(YARD / "ledger.gd", tmp_path)
    write(tmp_path / "project.godot", "config_version=5\n")
    write(tmp_path / "names.gd", WARNING_NAMES)
    command = [godot, "--headless", "--path", tmp_path, "--script", "res://names.gd"]
    listing = subprocess.run(command, capture_output=True, text=True, timeout=120).stdout
    names = re.findall(r"VALUE (\S+)", listing)
    assert "gdscript/warnings/return_value_discarded" in names
    write(
        tmp_path / "project.godot", "config_version=5\n[debug]\n" + "".join(f"{name}=2\n" for name in names)
    )
    write_cases(tmp_path / "a.jsonl", {"a": [{"new": "res://ledger.gd", "as": "a"}, get("a.teardowns", 0)]})
    targets = {"godot": {"project": ".", "import": False}}
    write(
        tmp_path / "scale.gd",
        "func is_big(n: int) -> bool:\n\tRandomNumberGenerator.new().randomize()\n\treturn n > 7\n",
    )
    rows = [{"name": "a", "calls": "a.jsonl"}, {"script": "scale.gd", "fuzz": 20}]
    run = gdsmoke("run", write_manifest(tmp_path, targets, rows))
    assert [each.outcome for each in run.items.values()] == ["passed"] * 2, run.out
