"""The static scan on planted violations, and on their innocent look-alikes."""

import pytest

from gdrules.smoke.scan import GAME_SCOPES, scan_game, scan_reference

GAMEPLAY_GD, STATUS_GD, HUD_GD = "systems/duel/rules.gd", "systems/status/rules.gd", "ui/hud.gd"
GAMEPLAY_PY, STATUS_PY = "duel/rules.py", "status/rules.py"
HERO = '[gd_resource type="Resource" format=3 uid="uid://bhero1"]\n\n[resource]\n'


def write(folder, file, text):
    (folder / file).parent.mkdir(parents=True, exist_ok=True)
    (folder / file).write_bytes(text if isinstance(text, bytes) else text.encode())


def found(folder, file, text):
    write(folder, "systems/status/empty.gd", "")
    write(folder, "data/tables/hero.tres", HERO)
    write(folder, file, text)
    scan = scan_game if file.endswith(".gd") else scan_reference
    return {(finding.line, finding.kind) for finding in scan(folder)}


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
        "const PATH = 'res://data/tables/hero.tres'",
        'preload("uid://bhero1")',
        'ResourceLoader.load("res://data/tables/" + table + ".tres")',
        'FileAccess.get_file_as_string("res://data/tables/%s.tres" % table)',
        "TableSet.read(catalog, root)",
        'load(folder.path_join("hero.tres"))',
    ],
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
        "(root / 'hero.tres').read_text()",
    ],
    "number": ["hp -= 30", "BONUS = -1.5"],
}


@pytest.mark.parametrize(
    ("file", "kind", "text"),
    [
        (file, kind, text)
        for file, kinds in ((GAMEPLAY_GD, GDSCRIPT_VIOLATIONS), (GAMEPLAY_PY, PYTHON_VIOLATIONS))
        for kind, texts in kinds.items()
        for text in texts
    ],
)
def test_a_violation_is_found_on_its_line(tmp_path, file, kind, text):
    assert found(tmp_path, file, "\ufeff# 规则\r\n\r\n" + text + "\r\n") == {(3, kind)}


@pytest.mark.parametrize(
    ("suffix", "kind", "text"),
    [
        ("gd", "generator", "var dice: RandomNumberGenerator"),
        ("gd", "generator", 'var dice = RngService.take("encounter")'),
        ("gd", "generator", 'var dice = service.take("encounter")'),
        ("gd", "generator", 'root.get_node("/root/RngService")'),
        ("gd", "generator", "var service = $/root/RngService"),
        ("gd", "generator", "layers += dice.randi()"),
        ("gd", "file_read", "load(path)"),
        ("gd", "file_read", "ResourceLoader.load(path)"),
        ("gd", "file_read", 'FileAccess.open("user://save.json", FileAccess.WRITE)'),
        ("gd", "ui", "extends Control"),
        ("gd", "ui", "VBoxContainer.new()"),
        ("gd", "ui", 'preload("res://hud.tscn")'),
        ("py", "generator", "from gdrules.rng import RngService"),
        ("py", "generator", "self._dice = rng.take('encounter')"),
        ("py", "file_read", "open(path)"),
        ("py", "ui", "import tkinter.ttk"),
    ],
)
def test_status_files_have_bans_that_other_gameplay_code_has_not(tmp_path, suffix, kind, text):
    status, gameplay = (STATUS_GD, GAMEPLAY_GD) if suffix == "gd" else (STATUS_PY, GAMEPLAY_PY)
    assert found(tmp_path / "status", status, text) == {(1, kind)}
    assert found(tmp_path / "gameplay", gameplay, text) == set()


@pytest.mark.parametrize("file", ["core/config_db.gd", "data/schemas/tables/hero_row.gd"])
def test_the_config_system_names_no_ui_class(tmp_path, file):
    assert found(tmp_path, file, "var bar: ProgressBar") == {(1, "ui")}


def test_a_game_names_its_own_files(tmp_path):
    for file in "buffs/box.gd", "battle/dice.gd", "battle/db.gd", HUD_GD:
        write(tmp_path, file, 'var dice: RandomNumberGenerator\nload("res://numbers/a.tres")\nvar a: Label')
    write(tmp_path, "numbers/a.tres", "")
    scopes = GAME_SCOPES._replace(
        status=["res://buffs/"], gameplay=["battle", "batle"], config=["*/db.gd"], table=["numbers"]
    )
    findings = scan_game(tmp_path, scopes)
    assert findings[0].text == "no gameplay file matches batle"
    assert sorted((finding.path.name, finding.kind) for finding in findings[1:]) == [
        ("box.gd", "generator"),
        ("box.gd", "table_read"),
        ("box.gd", "ui"),
        ("db.gd", "ui"),
        ("dice.gd", "table_read"),
    ]


@pytest.mark.parametrize(
    ("file", "text"),
    [
        ("systems/x.gd", '# randi() and Control\nprint("randomize() 30", """\nload(x) \\" Label""")'),
        ("systems/x.gd", "func deal(dice: RandomNumberGenerator) -> int:\n\treturn dice.randi_range(0, 1)"),
        ("systems/x.gd", "var status: StatusContainer\nvar cell: Vector2i\nenum Tier { LOW = 2, HIGH = 3 }"),
        ("systems/x.gd", 'const Deck := preload("res://systems/deck.gd")\ndeck.shuffle(dice)'),
        ("systems/x.gd", "func load(saved: Dictionary) -> void:\n\tvar same := dice.seed == 0"),
        ("systems/x.gd", 'load("res://ui/theme.tres")\nResourceLoader.load("user://save.tres")'),
        (HUD_GD, 'extends Control\nconst ICON := preload("res://icon.tscn")\nvar shake := randf() * 8'),
        ("core/rng_service.gd", "RandomNumberGenerator.new().seed = 64"),
        ("core/config/table_set.gd", "ResourceLoader.load(path)"),
        (GAMEPLAY_PY, '"""import random"""\nrandom = deck.random\nrandom.take(-1)'),
        (GAMEPLAY_PY, "from gdrules.tres import Range\nclass Tier(IntEnum):\n    HIGH = 3"),
        ("duel/tables.py", "MAX_PERCENT = 100"),
        ("smoke/fuzz.py", "from random import Random\nCROWD = 18"),
    ],
)
def test_what_only_looks_like_one_is_not(tmp_path, file, text):
    assert found(tmp_path, file, text) == set()


@pytest.mark.parametrize(
    ("text", "kind"), [("randi()", "randomness"), ('load("res://data/tables/a.tres")', "table_read")]
)
def test_native_checks_are_scanned_too(tmp_path, text, kind):
    assert found(tmp_path, "smoke/status/check.gd", text) == {(1, kind)}


@pytest.mark.parametrize(
    ("file", "text", "line"), [(GAMEPLAY_GD, "增伤".encode("gbk"), 0), (GAMEPLAY_PY, "\ndef (", 2)]
)
def test_a_file_that_cannot_be_scanned_is_no_pass(tmp_path, file, text, line):
    assert found(tmp_path, file, text) == {(line, "unreadable")}


def test_a_folder_without_sources_is_no_pass(tmp_path):
    assert {finding.kind for finding in scan_game(tmp_path / "missing")} == {"unreadable"}
