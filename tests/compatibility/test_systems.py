"""On the release's tables, the inn, the duel and the supports answer as the release did.

The release recorded the calls in release_0_1/systems/, so they are never written anew.
"""

from pathlib import Path

from tests.support.harness import REPO, gdsmoke
from tests.support.projects import write_manifest

STORED = Path(__file__).with_name("release_0_1") / "systems"
ROOTS = {"inn": STORED / "inn", "duel": STORED / "duel", "supports": REPO / "game/data/supports/revisions/1"}


def test_recorded_calls_give_the_same_answers_on_both_targets(godot, tmp_path):
    targets = {
        "reference": {"command": ["{python}", "-m", "gdrules.smoke"]},
        "godot": {"project": str(REPO / "game"), "adapter": "res://smoke/adapter.gd", "binary": godot},
    }
    rows = [
        {
            "name": name,
            "root": str(root),
            "calls": str(STORED / f"{name}.jsonl"),
            "args": [f"--catalog={name}"],
        }
        for name, root in ROOTS.items()
    ]
    run = gdsmoke("run", write_manifest(tmp_path, targets, rows), "-j1")
    assert (run.code, [item.compared_calls > 40 for item in run.items.values()]) == (0, [True] * 6), run.out
