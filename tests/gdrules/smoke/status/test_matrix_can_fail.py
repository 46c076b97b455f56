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
CHECKS = {
    "reference": "reference/gdrules/smoke/status/checks.py",
    "godot": "game/smoke/suites/status_effects.gd",
}
BOTH = ["reference", "godot"]

ADD_LAYER = "instance.layers += 1"
RESET_CLOCK = ADD_LAYER + "; instance.remaining_settlements = row.duration_settlements"
OTHER_CAUSE_ROW = '\n[[smoke]]\nname = "other_cause"\nroot = "other_cause"\nfatal = "duplicate_key"\n'


def assert_red(run, item, *causes):
    said = "\n".join(problem.text for problem in run.items[item].problems)
    assert run.code == 1, run.out
    assert run.items[item].outcome == "failed", run.out
    assert all(cause in said for cause in causes), said


@pytest.fixture(scope="module")
def faulty(godot, tmp_path_factory):
    """One run with all the faults that cannot hide one another. Each must be a problem of its own."""
    folder = tmp_path_factory.mktemp("faulty")
    copy = Copy(godot, folder, "default", "dup_key")
    copy.edit("manifest.toml", "replay = true\n", OTHER_CAUSE_ROW)
    (folder / "other_cause").mkdir()
    shutil.copy(folder / TABLE, folder / "other_cause")
    copy.edit("other_cause/status_effects.tres", "magnitude = 50", "magnitude = 500")
    copy.edit(DUP_KEY, ', SubResource("Row_4")', "")
    copy.edit(TABLE, "magnitude = 50\n", "magnitude = 50\nduration_settlements = 2\n")
    copy.edit(TABLE, "magnitude = -65", "magnitude = -6")
    copy.edit(CHECKS["reference"], '@suite.check("AC-12")\n', "")
    copy.edit(CHECKS["godot"], '"AC-12": _an_unknown_effect_is_refused,', "")
    copy.edit(CHECKS["reference"], '"AC-11.overflow", overflow', '"AC-11.overflow", 0')
    copy.edit(CHECKS["godot"], '"AC-11.overflow", overflow', '"AC-11.overflow", true')
    return copy.run()


@pytest.mark.parametrize("target", BOTH)
@pytest.mark.parametrize(
    ("row", "causes"),
    [
        pytest.param("dup_key", ["duplicate_key"], id="dup_key without its duplicate"),
        pytest.param("other_cause", ["duplicate_key", "out_of_range"], id="dup_key dying of another cause"),
        pytest.param("default", ["AC-14.3"], id="a skip that appears"),
        pytest.param("default", ["AC-4.2", "AC-8", "AC-17.merge"], id="skips that go"),
        pytest.param("default", ["AC-12"], id="a check that vanishes"),
        pytest.param("default", ["AC-11.overflow", "false"], id="a wrong return value"),
    ],
)
def test_a_fault_is_red_and_named(row, causes, target, faulty):
    assert_red(faulty, f"{row}[{target}]", *causes)


def test_a_layer_that_resets_the_clock_in_both_containers(godot, tmp_path):
    """The replay finds no difference, so only the checks can tell."""
    copy = Copy(godot, tmp_path, "duration_2")
    for container in CONTAINERS.values():
        copy.edit(container, ADD_LAYER, RESET_CLOCK)
    run = copy.run()
    for target in BOTH:
        assert_red(run, f"duration_2[{target}]", "AC-4.2", "remaining_settlements")


@pytest.mark.full
@pytest.mark.parametrize("target", BOTH)
def test_a_layer_that_resets_the_clock_in_one_container(target, godot, tmp_path):
    run = Copy(godot, tmp_path, "duration_2").edit(CONTAINERS[target], ADD_LAYER, RESET_CLOCK).run()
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
    Copy(godot, tmp_path).edit(CHECKS["godot"], abort, abort + "\t[].pop_back().x()\n")
    command = [godot, "--headless", "--path", tmp_path / "game", "--script", "res://smoke/smoke_all.gd"]
    log = ["--log-file", tmp_path / "log"]
    ran = subprocess.run(
        [*command, *log, "--", argument], stdin=subprocess.DEVNULL, capture_output=True, text=True, timeout=60
    )
    assert ran.returncode == 1
    assert failure in ran.stdout
