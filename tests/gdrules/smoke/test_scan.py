"""The static scan on planted violations, and on their innocent look-alikes."""

import pytest

from gdrules.smoke.scan import scan_game, scan_reference


def found(tmp_path, file, text):
    path = tmp_path / file
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(text if isinstance(text, bytes) else text.encode())
    scan = scan_game if file.endswith(".gd") else scan_reference
    return {(finding.line, finding.kind) for finding in scan(tmp_path)}


GDSCRIPT_VIOLATIONS = {
    "randomness": [
        "randomize()",
        "var roll := randi_range(0, 1)",
        "var roll := [].map(randf)",
        "seed(0)",
        "deck.shuffle()",
        "var card: int = deck.pick_random()",
        "var dice := RandomNumberGenerator.new()",
        'ClassDB.instantiate("RandomNumberGenerator")',
        "generator.seed = 0",
        "RandomService.new()",
        "Crypto.new()",
        'print("#", randi())',
    ],
    "table_read": [
        'const TABLE := preload("res://data/tables/hero.tres")',
        "load(\n\t'res://data/tables/hero.tres'\n)",
        'load(folder.path_join("hero.tres"))',
        "load(path)",
        "ResourceLoader.load(path)",
        "FileAccess.get_file_as_string(path)",
    ],
    "ui": ["extends Control", "var bar: ProgressBar", "VBoxContainer.new()", 'preload("res://hud.tscn")'],
    "number": ["hp -= 30", "const BONUS := 1.5", "var mask := 0xFF", "var big := 1_000"],
}
PYTHON_VIOLATIONS = {
    "randomness": [
        "import random",
        "from secrets import choice as pick",
        "import os; os.urandom(1)",
        "import numpy as np; np.random.rand()",
        "from gdrules.rng import RandomNumberGenerator as Dice; Dice(0)",
    ],
    "table_read": [
        "from gdrules.tres import load",
        "from gdrules import tres; tres.read(path, Hero)",
        "open(path)",
        "(root / 'hero.tres').read_text()",
    ],
    "ui": ["import tkinter.ttk", "from PySide6 import QtWidgets"],
    "number": ["hp -= 30", "BONUS = -1.5"],
}


@pytest.mark.parametrize(
    ("file", "kind", "text"),
    [
        (file, kind, text)
        for file, kinds in (("systems/x/rules.gd", GDSCRIPT_VIOLATIONS), ("x/rules.py", PYTHON_VIOLATIONS))
        for kind, texts in kinds.items()
        for text in texts
    ],
)
def test_a_violation_is_found_on_its_line(tmp_path, file, kind, text):
    assert found(tmp_path, file, "\ufeff# 规则\r\n\r\n" + text + "\r\n") == {(3, kind)}


@pytest.mark.parametrize(
    ("file", "text"),
    [
        ("systems/x.gd", '# randi() and Control\nprint("randomize() 30", """\nload(x) \\" Label""")'),
        ("systems/x.gd", "func deal(dice: RandomNumberGenerator) -> int:\n\treturn dice.randi_range(0, 1)"),
        ("systems/x.gd", "var status: StatusContainer\nvar cell: Vector2i\nenum Tier { LOW = 2, HIGH = 3 }"),
        ("systems/x.gd", 'const Deck := preload("res://systems/deck.gd")\ndeck.shuffle(dice)'),
        ("systems/x.gd", "func load(saved: Dictionary) -> void:\n\tvar same := dice.seed == 0"),
        ("core/rng_service.gd", "RandomNumberGenerator.new().seed = 64"),
        ("core/config/table_set.gd", "ResourceLoader.load(path)"),
        ("x/rules.py", '"""import random"""\nrandom = deck.random\nrandom.take(-1)'),
        ("x/rules.py", "from gdrules.tres import Range\nclass Tier(IntEnum):\n    HIGH = 3"),
        ("x/tables.py", "MAX_PERCENT = 100"),
        ("smoke/fuzz.py", "from random import Random\nCROWD = 18"),
    ],
)
def test_what_only_looks_like_one_is_not(tmp_path, file, text):
    assert found(tmp_path, file, text) == set()


@pytest.mark.parametrize(
    ("text", "kind"), [("randi()", "randomness"), ('load("res://a.tres")', "table_read")]
)
def test_native_checks_are_scanned_too(tmp_path, text, kind):
    assert found(tmp_path, "smoke/check.gd", text) == {(1, kind)}


@pytest.mark.parametrize(
    ("file", "text", "line"), [("x.gd", "增伤".encode("gbk"), 0), ("x.py", "\ndef (", 2)]
)
def test_a_file_that_cannot_be_scanned_is_no_pass(tmp_path, file, text, line):
    assert found(tmp_path, file, text) == {(line, "unreadable")}


def test_a_folder_without_sources_is_no_pass(tmp_path):
    assert [finding.kind for finding in scan_game(tmp_path / "missing")] == ["unreadable"]
