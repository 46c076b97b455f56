"""With `copies`, the engine's driver empties each result, so a call sees whatever an earlier one shared."""

import json

from tests.support.harness import gdsmoke, why
from tests.support.projects import write, write_manifest

STORE = """extends RefCounted

const FIXED := {"cells": [1, 2]}

var _cells := [1, 2]


func count() -> int:
	return _cells.size()


func copied() -> Array:
	return [{"cells": _cells.duplicate()}]


func nested() -> Array:
	return [0, {"inner": {"cells": _cells}}]


func in_read_only() -> Array:
	var entries := {"cells": _cells}
	entries.make_read_only()
	var items := [entries]
	items.make_read_only()
	return items


func constant() -> Dictionary:
	return FIXED
"""
CELLS_LEFT = {"copied": 2, "nested": 0, "in_read_only": 0, "constant": 2}


def test_shared_containers_are_emptied_at_any_depth(godot, tmp_path):
    write(tmp_path / "game/project.godot", "config_version=5\n")
    write(tmp_path / "game/store.gd", STORE)
    lines = [{"format": 2}]
    for method, left in CELLS_LEFT.items():
        lines += [
            {"case": method, "copies": True},
            {"new": "res://store.gd", "as": "store"},
            {"call": f"store.{method}"},
            {"call": "store.count", "returns": left},
        ]
    write(tmp_path / "calls.jsonl", "\n".join(map(json.dumps, lines)))
    targets = {"godot": {"project": "game", "import": False}}
    run = gdsmoke("run", write_manifest(tmp_path, targets, [{"name": "store", "calls": "calls.jsonl"}]))
    (result,) = run.items.values()
    assert (result.outcome, result.passes) == ("passed", len(CELLS_LEFT)), why(result)
