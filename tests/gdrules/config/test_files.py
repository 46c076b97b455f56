import pytest

from gdrules.config import ConfigDB
from gdrules.config.tables.combat import HERO
from gdrules.fatal import Fatal
from tests.support.harness import REPO
from tests.support.table_roots import copy_of_shipped, edit


@pytest.fixture
def root(tmp_path):
    return copy_of_shipped(tmp_path)


def errors_in(root):
    return ConfigDB().load_tables(root, collect_only=True)


@pytest.mark.parametrize(
    ("file", "old", "new", "category", "field"),
    [
        ("status_effects", "magnitude = 50", 'magnitude = "50"', "type_mismatch", "magnitude"),
        ("status_effects", "magnitude = 50", "magnitued = 50", "type_mismatch", "magnitued"),
        ("status_effects", "magnitude = 50", "magnitude = true", "type_mismatch", "magnitude"),
        ("status_effects", "magnitude = 50", "magnitude = FIFTY", "parse_error", ""),
        ("status_effects", 'effect_id = "attack_up"', 'efect_id = "attack_up"', "type_mismatch", "efect_id"),
        ("status_effects", 'effect_id = "attack_up"', "effect_id = 7", "type_mismatch", "effect_id"),
        ("status_effects", "rows =", "rowz =", "type_mismatch", "rowz"),
        ("status_effects", "schema_version = 2", 'schema_version = "2"', "type_mismatch", "schema_version"),
        (
            "settlement",
            'effect_id = "ambush"',
            'efect_id = "ambush"',
            "type_mismatch",
            "effect_pools[2].efect_id",
        ),
        (
            "settlement",
            'effect_id = "ambush"',
            'effect_id = "ambsh"',
            "dangling_ref",
            "effect_pools[2].effect_id",
        ),
        ("levels", "([1, 2, 3, 2, 1])", "([1, 0, 3, 2, 1])", "out_of_range", "nodes_per_depth[1]"),
        ("enemies", '["strike", "lurk"]', '["lurk", "lurk"]', "duplicate_key", "skill_pool[1]"),
        ("enemies", "min_count = 2", "min_count = 4", "out_of_range", "min_count"),
        ("board_gen", "node_depth = 4", "node_depth = -4", "out_of_range", "node_depth"),
        ("board_gen", "mine_density = 0.12", "mine_density = nan", "out_of_range", "mine_density"),
        ("rewards", "weight = 5", "weight = 5.5", "type_mismatch", "weight"),
    ],
)
def test_one_mistake_gives_one_error_at_its_line(root, file, old, new, category, field):
    path = root / f"{file}.tres"
    line = edit(path, old, new)
    assert [(e.category, e.field, e.location()) for e in errors_in(root)] == [
        (category, field, f"{path}:{line}")
    ]


def test_a_mistake_hides_none_in_other_fields_or_files(root):
    edit(root / "status_effects.tres", "schema_version = 2", "schema_version = 3")
    edit(root / "status_effects.tres", "max_stack = 2", 'max_stack = "2"')
    edit(root / "status_effects.tres", "magnitude = 50", "magnitude = 101")
    (root / "hero.tres").write_bytes(b"")
    (root / "meta.tres").unlink()
    assert [(error.table, error.category, error.field) for error in errors_in(root)] == [
        ("HeroTable", "parse_error", ""),
        ("MetaTable", "file_missing", ""),
        ("StatusEffectTable", "schema_version", "schema_version"),
        ("StatusEffectTable", "out_of_range", "magnitude"),
        ("StatusEffectTable", "type_mismatch", "max_stack"),
    ]


def test_a_table_without_rows_cannot_pass_for_another(root):
    (root / "variations.tres").write_bytes((root / "difficulty.tres").read_bytes())
    assert [error.describe() for error in errors_in(root)] == [
        "VariationTable: the file holds DifficultyTable"
    ]


def test_only_visible_tres_files_in_the_root_itself_must_be_listed(root):
    (root / "rows").mkdir()
    (root / "folder.tres").mkdir()
    for name in "notes.txt", "._hero.tres", "hero.tres.bak", "rows/sword.tres":
        (root / name).write_text("anything")
    assert errors_in(root) == []


def test_a_misnamed_file_is_matched_with_the_missing_one(root):
    (root / "hero.tres").rename(root / "heros.tres")
    missing, unlisted = errors_in(root)
    assert missing.category == "file_missing"
    assert unlisted.message.endswith("did you mean 'hero.tres'?")


def test_a_stray_file_is_blamed_whole_and_matched_with_no_table_that_is_there(root):
    (root / "heros.tres").touch()
    [unlisted] = errors_in(root)
    assert unlisted.location() == str(root / "heros.tres")
    assert "did you mean" not in unlisted.message


@pytest.mark.parametrize(
    ("line", "messages"),
    [
        ("schema_version = 1", []),
        ("schema_version = 3", ["3 is outside 1..2"]),
        ("", ["is not set, and must be in 1..2"]),
    ],
)
def test_the_schema_version_is_1_or_2(root, line, messages):
    edit(root / "hero.tres", "schema_version = 2", line)
    assert [error.message for error in errors_in(root)] == messages


def test_an_empty_table_is_blamed_at_its_rows(root):
    path = root / "status_effects.tres"
    text = (REPO / "fixture_roots/config/empty_table/status_effects.tres").read_text("utf-8")
    path.write_text(text.replace("schema_version =", "rows = []\nschema_version ="), "utf-8")
    line = path.read_text("utf-8").splitlines().index("rows = []") + 1
    assert [(e.category, e.location()) for e in errors_in(root)] == [("empty_table", f"{path}:{line}")]


def test_a_dangling_reference_is_matched_with_a_near_key(root):
    edit(root / "settlement.tres", '"ambush"', '"ambsh"')
    assert [error.message for error in errors_in(root)] == [
        "StatusEffectTable has no \"ambsh\"; did you mean 'ambush'?"
    ]


def test_windows_line_endings_change_nothing(root):
    for path in root.iterdir():
        path.write_bytes(path.read_bytes().replace(b"\n", b"\r\n"))
    db = ConfigDB()
    assert db.load_tables(root) == []
    assert db.single(HERO).atk == 12


def test_the_game_channel_dies_with_one_line_per_error(root):
    edit(root / "hero.tres", "max_hp = 60", "max_hp = 0")
    edit(root / "rewards.tres", '"attack_up"', '"two\nlines"')
    with pytest.raises(Fatal) as death:
        ConfigDB().load_tables(root)
    first, second = str(death.value).split("\n")
    assert first.startswith("FATAL out_of_range: HeroTable row 0 max_hp: ")
    assert first.endswith(f"({root / 'hero.tres'}:8)")
    assert second.startswith("FATAL dangling_ref: RewardTable row 0 effect_id: ")
