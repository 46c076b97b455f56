"""AC-18 and AC-19 on a copy of the game in which something has drifted."""

import shutil
import subprocess
import sys

import pytest

from tests.support.harness import REPO

REGISTRY = "design/registry/entities.yaml"
CONTAINER = "systems/status/status_container.gd"
ROW, TABLE = (f"data/schemas/tables/status_effect_{part}.gd" for part in ("row", "table"))


@pytest.mark.parametrize(
    ("file", "old", "new", "code", "said"),
    [
        (
            REGISTRY,
            "[1, 16]",
            "[1, 17]",
            1,
            "FAIL AC-18: `fields` in design/registry/entities.yaml, at .max_stack",
        ),
        (REGISTRY, "    display_name: {type: String}\n", "", 1, "display_name"),
        (REGISTRY, "[hero, enemy]", "[enemy, hero]", 1, "target_side"),
        (REGISTRY, "unit: flat", "unit: percent", 1, "at .ambush.unit"),
        (REGISTRY, "rule4_exemption", "rule5_exemption", 1, "has the note rule4_exemption"),
        (REGISTRY, "status_effect:", "status_effect: [", 1, "entities.yaml can be read"),
        (REGISTRY, "status_effect:", "other:", 1, "has the entry status_effect"),
        (REGISTRY, "status_effect:", None, 1, "entities.yaml can be read"),
        (REGISTRY, "unit: flat", "unit: flat, magnitude: 77", 0, "PASS AC-18"),
        (REGISTRY, "增伤", "增益", 1, "at .attack_up.display_name"),
        (ROW, "(1, 16)", "(1, 17)", 1, "FAIL AC-18: the GDScript schema"),
        (ROW, "(1, 16)", '(1, 16, 1, "or_greater")', 1, "at .max_stack.range"),
        (ROW, "PERCENT, FLAT", "PERCENT, FLAT = 2", 1, "flat = 2"),
        (ROW, "magnitude: int", "magnitude: float", 1, "at .magnitude.type"),
        (ROW, "@export var unit", "var unit", 1, "FAIL AC-18: the GDScript schema"),
        (ROW, "class_name StatusEffectRow", None, 1, "no script declares the class StatusEffectRow"),
        (
            ROW,
            "@export_range(1, 16) var max_stack: int =",
            "const M = 16\n@export_range(1, M) var max_stack :=",
            0,
            "PASS AC-18",
        ),
        (TABLE, ":= 100", ":= 200", 1, "at .magnitude.range.percent"),
        (CONTAINER, "var _active", 'var _dice = RngService.take("encounter")\nvar _active', 1, "generator: "),
        (CONTAINER, "layers += 1", "layers += randi()", 1, "FAIL AC-19"),
        (CONTAINER, "layers += 1", "layers += 7", 0, "number: 7"),
    ],
)
def test_a_drift_is_named(tmp_path, file, old, new, code, said):
    for part in ("design", "systems/status", "data/schemas/tables", "data/tables"):
        shutil.copytree(REPO / "game" / part, tmp_path / part)
    (tmp_path / "rules.py").touch()
    text = (tmp_path / file).read_text("utf-8")
    assert old in text
    (tmp_path / file).unlink()
    if new is not None:
        (tmp_path / file).write_text(text.replace(old, new), "utf-8")
    folders = [f"--game={tmp_path}", f"--reference={tmp_path}"]
    command = [sys.executable, "-m", "gdrules.smoke", "--suite=static", *folders]
    ran = subprocess.run(command, capture_output=True, text=True, timeout=60)
    assert (ran.returncode, ran.stderr) == (code, "")
    assert said in ran.stdout
