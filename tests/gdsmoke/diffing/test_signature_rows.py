"""Rows that make calls from signatures: what they compare, what they set aside, and what they never run."""

import hashlib
import sys

import pytest

from tests.support.harness import gdsmoke, why
from tests.support.projects import write, write_manifest, write_project

SAME = "func double(n: int) -> int:\n\treturn n * 2\n"
REWRITTEN = "func double(n: int) -> int:\n\treturn n + n\n"


def scripts(outside):
    """Gives the old and the new text of each script."""
    unsafe = (
        f'func run() -> void:\n\tOS.execute("{sys.executable}", ["-c", "open(\'{outside}/ran\', \'w\')"])\n'
        'func by_name() -> void:\n\tcall("run")\n'
        f'func keep() -> void:\n\t_store("{outside}/stored")\n'
        'func save() -> bool:\n\treturn _store("user://save")\n'
        "func _store(path: String) -> bool:\n\treturn FileAccess.open(path, FileAccess.WRITE) != null\n"
        "func leave() -> void:\n\tget_tree().quit()\n"
    )
    clock = "var born := Time.get_ticks_usec()\nfunc now() -> int:\n\treturn Time.get_ticks_usec()\n"
    hidden = "func _input(_event):\n\tprint({})\n"
    failing = "func broken(n: int) -> int:\n\treturn [].get_typed_script().{} + n\n"
    return {
        "unsafe": (unsafe + SAME, unsafe + REWRITTEN),
        "clock": (clock + SAME, clock + REWRITTEN),
        "unreached": (hidden.format(1) + SAME, hidden.format(2) + SAME),
        "failing": (failing.format("one") + SAME, failing.format("other") + SAME),
        "members": (
            SAME + "func gone():\n\treturn 1\nfunc wider(a: int):\n\treturn a\n",
            SAME + "var extra := 1\nfunc come():\n\treturn 2\nfunc wider(a: int, b: int):\n\treturn a + b\n",
        ),
    }


SLOW_SCRIPTS = {
    "hang": tuple("func spin() -> void:\n\twhile true:\n\t\tpass\n" + each for each in (SAME, REWRITTEN)),
    "quits": ("func stay() -> void:\n\tpass\n", "func stay() -> void:\n\tget_tree().quit()\n"),
    "exits": tuple(f"func stay() -> void:\n\t{each}\n" for each in ("pass", 'get_tree().call("quit")')),
    "waits": tuple(
        "signal never\nfunc wait() -> void:\n\tawait never\n" + each for each in (SAME, REWRITTEN)
    ),
    "dice": tuple(
        "var _rng := RandomNumberGenerator.new()\nfunc reseed(n: int):\n\t_rng.seed = n\n"
        f"func roll() -> int:\n\treturn _rng.randi_range(1, {sides})\n"
        for sides in (6, 7)
    ),
    "stamp": tuple(
        "var at := 0\nfunc stamped():\n\tvar made = get_script().new()\n"
        f"\tmade.at = Time.get_ticks_usec() {sign} 1\n\treturn made\n" + SAME
        for sign in "+-"
    ),
    "broken": (SAME, "func double(n: int) -> int:\n\treturn missing\n"),
    "untyped": tuple(f"func is_big(n):\n\treturn n {sign} 737\n" for sign in (">", ">=")),
    "child": tuple(
        "func _ready():\n\tadd_child(Label.new())\n"
        f"func show_score(n: int) -> void:\n\tget_child(0).text = str(n {sign} 1)\n"
        for sign in "+-"
    ),
}


def write_sides(folder, pairs):
    for side, name in enumerate(("old", "new")):
        write_project(
            folder / name, {f"{key}.gd": "extends Node\n" + each[side] for key, each in pairs.items()}
        )
    return {name: {"project": name, "import": False} for name in ("old", "new")}


def compare(folder, pairs, calls):
    targets = write_sides(folder, pairs)
    run = gdsmoke("run", write_manifest(folder, targets, [{"script": "*.gd", "fuzz": calls}]), "-j1")
    return {result.row: result for result in run.items.values()}


@pytest.fixture(scope="module")
def outside(tmp_path_factory):
    return tmp_path_factory.mktemp("outside")


@pytest.fixture(scope="module")
def results(godot, tmp_path_factory, outside):
    return compare(tmp_path_factory.mktemp("sides"), scripts(outside.as_posix()), 280)


@pytest.fixture(scope="module")
def slow_results(godot, tmp_path_factory):
    return compare(tmp_path_factory.mktemp("sides"), SLOW_SCRIPTS, 3000)


def test_unsafe_code_is_left_out_and_named(results, outside):
    result = results["unsafe"]
    assert (result.outcome, list(outside.iterdir())) == ("passed", []), why(result)
    assert {
        "left out: res://unsafe.gd:3, in run, which could reach programs",
        "left out: res://unsafe.gd:11, which could reach files elsewhere",
        "left out: res://unsafe.gd:13, in leave, which quits the game",
    } <= set(result.notes)
    assert "unsafe.save" not in str(result.notes)


def test_what_differs_between_two_runs_is_set_aside_and_named(results):
    result = results["clock"]
    assert result.outcome == "passed", why(result)
    assert "the property born of res://clock.gd, the result of clock.now" in str(result.notes)


def test_changed_line_that_no_call_reaches_is_red(results):
    assert results["unreached"].outcome == "failed"
    assert "reached the changed line 3, in _input" in why(results["unreached"])


def test_failing_on_both_sides_is_no_difference_and_no_evidence(results):
    result = results["failing"]
    assert (result.outcome, result.difference) == ("failed", None)
    assert "line 3, in broken; the calls that got there fail on both sides" in why(result)


@pytest.mark.full
def test_ids_come_from_the_table_of_an_object_that_a_factory_made(godot, tmp_path):
    """No literal spells the key, and no call can set what the factory does."""
    table = (
        'const Table := preload("table.gd")\nvar enemies := {{}}\nvar _key := "none"\n'
        "static func made() -> Table:\n\tvar table := Table.new()\n"
        "\ttable._key = table.get_class().md5_text()\n"
        "\ttable.enemies[table._key] = 3\n\treturn table\n"
        "func bounty(enemy_id: String) -> int:\n"
        "\treturn 1 {} 1 if enemy_id == _key and _key.length() == 32 else 5\n"
    )
    result = compare(tmp_path, {"table": (table.format("+"), table.format("-"))}, 700)["table"]
    assert f'.bounty("{hashlib.md5(b"Node").hexdigest()}")` gives 2 on old, but gives 0' in why(result)


def test_other_members_are_listed(results):
    result = results["members"]
    assert result.outcome == "passed", why(result)
    assert {"added: come()", "removed: gone()", "given another signature: wider()"} <= set(result.notes)


@pytest.mark.full
def test_hang_is_pinned_and_the_rest_goes_on(slow_results):
    result = slow_results["hang"]
    assert result.outcome == "passed", why(result)
    assert any(note.startswith("hang.spin: the process") for note in result.notes)


@pytest.mark.full
def test_line_whose_product_is_set_aside_counts_as_unreached(slow_results):
    assert "reached the changed line 5, in stamped" in why(slow_results["stamp"])


@pytest.mark.full
def test_endless_await_costs_no_process(slow_results):
    result = slow_results["waits"]
    assert (result.outcome, result.notes) == ("passed", ["every call failed on both sides: waits.wait"])


@pytest.mark.full
@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("quits", "it quits the game"),
        ("exits", "exited 0"),
        ("dice", "roll()"),
        ("broken", "missing"),
        ("untyped", "is_big(737"),
        ("child", ".text`"),
    ],
)
def test_difference_is_found(slow_results, name, text):
    assert slow_results[name].difference
    assert text in why(slow_results[name])


@pytest.mark.full
def test_hunt_finds_errors_and_false_invariants(godot, tmp_path):
    purse = "var coins := 5\nfunc is_sound() -> bool:\n\treturn coins >= 0\nfunc pay(n: int) -> void:\n"
    files = {
        "error.gd": "func share(n: int) -> int:\n\treturn 10 / n\n",
        "leaky.gd": purse + "\tif n <= coins + 1:\n\t\tcoins -= n\n",
        "sound.gd": purse + "\tif n <= coins:\n\t\tcoins -= n\n",
    }
    write_project(tmp_path, files)
    rows = [
        {"script": "error.gd", "fuzz": 1000},
        {"script": "leaky.gd", "fuzz": 1000, "invariant": "is_sound"},
        {"script": "sound.gd", "fuzz": 1000, "invariant": "is_sound"},
        {"name": "misspelt", "script": "sound.gd", "fuzz": 1000, "invariant": "is_sund"},
    ]
    items = gdsmoke("run", write_manifest(tmp_path, {"g": {"project": ".", "import": False}}, rows)).items
    assert "res://error.gd:2: `error_1.share(0)` fails" in why(items["error[g]"])
    assert "is_sound()` gives false" in why(items["leaky[g]"])
    assert items["sound[g]"].outcome == "passed"
    assert 'did you mean "is_sound"?' in why(items["misspelt[g]"])


def test_invariant_that_logs_its_reason_is_red_and_can_be_a_known_failure(godot, tmp_path):
    code = 'func is_sound() -> bool:\n\tpush_error("negative")\n\treturn false\nfunc pay() -> void:\n\tpass\n'
    write_project(tmp_path, {"loud.gd": code})
    row = {"script": "loud.gd", "fuzz": 50, "invariant": "is_sound", "xfail": "a known bug"}
    result = gdsmoke("run", write_manifest(tmp_path, {"g": {"project": ".", "import": False}}, [row])).only
    assert (result.outcome, "negative" in str(result.notes)) == ("xfailed", True), result


@pytest.mark.parametrize(
    ("names", "allowed", "code"),
    [(["closed"], True, 2), (["closed", "open"], False, 1), (["closed", "open"], True, 0)],
)
def test_script_that_cannot_be_made_is_never_green_by_itself(godot, tmp_path, names, allowed, code):
    closed = "func _init(made: Callable) -> void:\n\tmade.call_deferred({})\n"
    pairs = {"closed": (closed.format(1), closed.format(2)), "open": (SAME, REWRITTEN)}
    rows = [{"script": f"{name}.gd", "fuzz": 60, "allow_unreached": allowed} for name in names]
    run = gdsmoke("run", write_manifest(tmp_path, write_sides(tmp_path, pairs), rows), "-j2")
    assert (run.code, "nothing of res://closed.gd could be compared" in run.out) == (code, True), run.out


@pytest.mark.parametrize(
    ("row", "message"),
    [
        ({"script": "a.gd", "invariant": "ok"}, "key invariant: it needs script and fuzz"),
        ({"script": "a.tscn", "fuzz": 5}, "key script: with fuzz it must be a .gd file"),
        ({"script": "a.gd", "fuzz": 5, "checks": 1}, "key checks: a row with script and fuzz cannot have it"),
    ],
)
def test_keys_that_cannot_work_are_refused(tmp_path, row, message):
    write(tmp_path / "project.godot", "config_version=5\n")
    run = gdsmoke("list", write_manifest(tmp_path, {"g": {"project": "."}}, [row]))
    assert (run.code, message in run.out) == (2, True), run.out
