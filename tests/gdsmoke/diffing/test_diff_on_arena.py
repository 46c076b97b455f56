"""With its default budget, `gdsmoke diff` finds the faults of a small game and passes its refactorings."""

import shutil

import pytest

from tests.gdsmoke.crosscheck.test_arena import ARENA, FAULTS
from tests.support.harness import gdsmoke
from tests.support.projects import write_manifest
from tests.support.repositories import commit_all, contents, edit, git

REFACTORINGS = {
    "extracted function": (
        "arena.gd",
        "\t\tcells.erase(cells.find_key(target))\n\t\tEvents.unit_died.emit(target)\n"
        "\t\ttarget.queue_free()\n\treturn blow\n",
        "\t\t_bury(target)\n\treturn blow\n\n\nfunc _bury(dead: Unit) -> void:\n"
        "\tcells.erase(cells.find_key(dead))\n\tEvents.unit_died.emit(dead)\n\tdead.queue_free()\n",
    ),
    "min and max for clamp": ("unit.gd", "clampi(value, 0, MAX_HEALTH)", "mini(maxi(value, 0), MAX_HEALTH)"),
    "early continue": (
        "unit.gd",
        "\t\tif charm.turns == 0:\n\t\t\tcharms.erase(charm)\n\t\t\tcharm_expired.emit(charm)",
        "\t\tif charm.turns != 0:\n\t\t\tcontinue\n\t\tcharms.erase(charm)\n\t\tcharm_expired.emit(charm)",
    ),
    "ternary for max": (
        "blow.gd",
        "return maxi(1, power - guard / 2)",
        "var left := power - guard / 2\n\treturn left if left > 1 else 1",
    ),
}


def all_but_one_slow(names, quick):
    return [pytest.param(name, marks=[] if name == quick else [pytest.mark.full]) for name in names]


@pytest.fixture(scope="module")
def repository(godot, tmp_path_factory):
    folder = tmp_path_factory.mktemp("repository")
    shutil.copytree(ARENA, folder / "game")
    return commit_all(folder)


@pytest.fixture
def game(repository):
    yield repository / "game"
    git(repository, "checkout", ".")


@pytest.mark.parametrize("name", all_but_one_slow(FAULTS, "no duplicate"))
def test_fault_is_found_and_nothing_of_the_users_is_changed(game, name):
    file, old, new, *_ = FAULTS[name]
    edit(game / file, old, new)
    before = contents(game.parent)
    run = gdsmoke("diff", "HEAD", game)
    assert run.code == 1, run.out
    assert len(run.only.difference.shrunk) <= 20, run.out
    assert "It ran the changed line" in run.out
    assert f"res://{file}:" in run.only.difference.listing[-1]
    assert contents(game.parent) == before


@pytest.mark.parametrize("name", all_but_one_slow(REFACTORINGS, "ternary for max"))
def test_refactoring_passes(game, name):
    file, old, new = REFACTORINGS[name]
    edit(game / file, old, new)
    run = gdsmoke("diff", "HEAD", game)
    assert run.code == 0, run.out
    assert run.only.compared_calls > 1000


@pytest.mark.full
def test_saved_case_passes_on_the_revision_and_fails_on_the_working_tree(game, tmp_path):
    file, old, new, *_ = FAULTS["not freed"]
    edit(game / file, old, new)
    assert gdsmoke("diff", "HEAD", game, "--save", tmp_path / "calls").code == 1
    targets = {"old": {"project": str(game), "revision": "HEAD"}, "new": {"project": str(game)}}
    row = {"name": "kept", "calls": "calls/*.jsonl", "replay": False}
    run = gdsmoke("run", write_manifest(tmp_path, targets, [row]))
    git(game, "clean", "-fdxq")
    assert {name: result.outcome for name, result in run.items.items()} == {
        "kept[old]": "passed",
        "kept[new]": "failed",
    }
