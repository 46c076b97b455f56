"""`gdrules validate --catalog duel` points at the line of each fatal root's one mistake."""

import pytest

from gdrules.config import ConfigDB
from tests.support.catalogs import assert_validate_reports, fatal_roots, laid_over

MISTAKES = {
    "duplicate_id": ("characters", "duplicate_key", 'character_id = "licai"'),
    "missing_tier": ("characters", "missing_anchor", 'character_id = "jinghuan"'),
    "repeated_tier": ("skills", "duplicate_key", 'character_id = "licai"'),
    "unknown_character": ("skills", "dangling_ref", 'character_id = "lichai"'),
    "negative_figure": ("skills", "out_of_range", "heal = -5"),
    "hp_below_revival": ("characters", "out_of_range", "max_hp = 59"),
    "cost_above_max": ("skills", "out_of_range", "energy_cost = 101"),
    "threshold": ("characters", "out_of_range", "liberation_threshold = 101"),
    "both_liberations": ("characters", "out_of_range", "manual_liberation = true"),
}


def test_every_fatal_root_is_listed():
    assert fatal_roots("duel") == set(MISTAKES)


@pytest.mark.parametrize("name", MISTAKES)
def test_the_mistake_is_reported_with_file_and_line(name, tmp_path, capsys):
    assert_validate_reports("duel", name, [MISTAKES[name]], tmp_path, capsys)


def test_a_missing_tier_is_named(tmp_path):
    errors = ConfigDB("duel").load_tables(laid_over("duel", "missing_tier", tmp_path), collect_only=True)
    assert [error.message for error in errors] == ['DuelSkillTable has no enhanced skill for "jinghuan"']
