"""An ordinary small game is cross-checked with an adapter that has no wrappers, and its faults are shrunk."""

import json
import shutil

import pytest

from tests.support.harness import REPO, gdsmoke, why

ARENA = REPO / "tests/gdsmoke/crosscheck/arena"
CRITICAL = "\tblow.critical = rng.randf() < 0.25\n"
POWER = "\tvar power: int = attacker.stats()[Charm.Stat.POWER] + rng.randi_range(-1, 1)\n"

# Each fault has its edit, the most steps that its shrunk case may have, and a member that the case must use.
FAULTS = {
    "swapped draws": ("arena.gd", CRITICAL + POWER, POWER + CRITICAL, 6, "seed"),
    "no signal": ("unit.gd", "health_changed.emit(old, health)", "pass", 6, "health_changed"),
    "shift for division": ("blow.gd", "guard / 2", "(guard >> 1)", 9, "attach"),
    "no duplicate": ("unit.gd", "charm.duplicate()", "charm", 3, "attach"),
    "not freed": ("arena.gd", "\t\ttarget.queue_free()\n", "", 8, "$freed"),
}


@pytest.fixture(scope="module")
def arena(godot, tmp_path_factory):
    folder = shutil.copytree(ARENA, tmp_path_factory.mktemp("arena") / "game")
    return folder, gdsmoke("run", folder / "manifest.toml", "-j2")


def test_scenario_and_generator_agree_with_the_engine(arena):
    _, run = arena
    assert (run.code, len(run.items)) == (0, 7), run.out
    assert run.items["fuzz[reference->godot]"].compared_calls > 2500


@pytest.mark.full
@pytest.mark.parametrize("name", FAULTS)
def test_fault_is_caught_and_shrunk_to_a_regression_test(arena, name, tmp_path):
    file, old, new, most_steps, telling = FAULTS[name]
    folder = shutil.copytree(arena[0], tmp_path / "game")
    manifest, sound = folder / "manifest.toml", (folder / file).read_text()
    manifest.write_text(manifest.read_text().replace('project = "."', 'project = "."\nimport = false'))
    assert old in sound
    (folder / file).write_text(sound.replace(old, new))

    result = gdsmoke("run", manifest, "--row", "fuzz").only
    assert (result.outcome, "cut short" in why(result)) == ("failed", False), why(result)
    shrunk = "\n".join(result.difference.shrunk)
    assert json.loads(result.difference.shrunk[0]) == {"format": 2}
    assert (len(result.difference.shrunk) - 2 <= most_steps, telling in shrunk) == (True, True), shrunk

    (folder / "scenario.jsonl").write_text(shrunk)
    assert gdsmoke("run", manifest, "-k", "file[godot]").code == 1
    (folder / file).write_text(sound)
    assert gdsmoke("run", manifest, "-k", "file[godot]").code == 0
