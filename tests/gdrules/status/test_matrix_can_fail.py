"""Each way in which the status rows could go wrong makes them red, with the cause named."""

import shutil
import subprocess

import pytest

from tests.support.planted import Copy

DUP_KEY = "fixture_roots/status_effect_dup_key/status_effects.tres"
TABLE = "game/data/tables/status_effects.tres"
CONTAINERS = {
    "reference": "reference/gdrules/status/container.py",
    "godot": "game/systems/status/status_container.gd",
}
BOTH = ["reference", "godot"]


def assert_red(run, item, *causes):
    said = "\n".join(problem.text for problem in run.items[item].problems)
    assert run.code == 1, run.out
    assert run.items[item].outcome == "failed", run.out
    assert all(cause in said for cause in causes), said


def test_dup_key_without_its_duplicate(godot, tmp_path):
    run = Copy(godot, tmp_path, "dup_key").edit(DUP_KEY, ', SubResource("Row_4")', "").run()
    for target in BOTH:
        assert_red(run, f"dup_key[{target}]", "duplicate_key")


def test_dup_key_dying_of_another_cause(godot, tmp_path):
    copy = Copy(godot, tmp_path, "dup_key")
    shutil.copy(tmp_path / TABLE, tmp_path / DUP_KEY)
    run = copy.edit(DUP_KEY, "magnitude = 50", "magnitude = 500").run()
    for target in BOTH:
        assert_red(run, f"dup_key[{target}]", "duplicate_key", "out_of_range")


def test_a_skip_that_appears_and_others_that_go(godot, tmp_path):
    copy = Copy(godot, tmp_path, "default")
    copy.edit(TABLE, "magnitude = 50\n", "magnitude = 50\nduration_settlements = 2\n")
    run = copy.edit(TABLE, "magnitude = -65", "magnitude = -6").run()
    for target in BOTH:
        assert_red(run, f"default[{target}]", "AC-14.3", "AC-4.2", "AC-8", "AC-17.merge")


def test_a_check_that_vanishes(godot, tmp_path):
    copy = Copy(godot, tmp_path, "default")
    copy.edit("reference/gdrules/smoke/status/checks.py", '@suite.check("AC-12")\n', "")
    run = copy.edit(
        "game/smoke/suites/status_effects.gd", '"AC-12": _an_unknown_effect_is_refused,', ""
    ).run()
    for target in BOTH:
        assert_red(run, f"default[{target}]", "AC-12")


def test_a_wrong_return_value(godot, tmp_path):
    copy = Copy(godot, tmp_path, "default")
    copy.edit("reference/gdrules/smoke/status/checks.py", '"AC-11.overflow", overflow', '"AC-11.overflow", 0')
    run = copy.edit(
        "game/smoke/suites/status_effects.gd", '"AC-11.overflow", overflow', '"AC-11.overflow", true'
    ).run()
    for target in BOTH:
        assert_red(run, f"default[{target}]", "AC-11.overflow", "false")


@pytest.mark.parametrize("target", BOTH)
def test_a_layer_that_resets_the_clock(target, godot, tmp_path):
    reset = "instance.layers += 1; instance.remaining_settlements = row.duration_settlements"
    run = Copy(godot, tmp_path, "duration_2").edit(CONTAINERS[target], "instance.layers += 1", reset).run()
    assert_red(run, f"duration_2[{target}]", "AC-4.2", "remaining_settlements")
    assert run.items["duration_2[reference->godot]"].outcome == "failed"
    other = next(name for name in BOTH if name != target)
    assert run.items[f"duration_2[{other}]"].outcome == "passed"


@pytest.mark.parametrize(
    ("argument", "failure"),
    [
        ("--suite=status_effects", "FAIL AC-2: it does not hold that the check ran without a script error"),
        ("--suite=nonsense", 'FAIL usage: there is no suite "nonsense"'),
    ],
)
def test_smoke_all_by_hand_exits_1_where_the_engine_alone_would_not(argument, failure, godot, tmp_path):
    abort = "func _nothing_outlives_its_battle() -> void:\n"
    Copy(godot, tmp_path).edit("game/smoke/suites/status_effects.gd", abort, abort + "\t[].pop_back().x()\n")
    command = [godot, "--headless", "--path", tmp_path / "game", "--script", "res://smoke/smoke_all.gd"]
    log = ["--log-file", tmp_path / "log"]
    ran = subprocess.run(
        [*command, *log, "--", argument], stdin=subprocess.DEVNULL, capture_output=True, text=True, timeout=60
    )
    assert ran.returncode == 1
    assert failure in ran.stdout
