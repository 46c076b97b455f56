"""`gdrules validate --catalog supports` points at the line of each fatal root's one mistake."""

import pytest

from tests.support.catalogs import assert_validate_reports, fatal_roots

# The engine leaves a default out of the file, and then the row's heading takes the blame.
HEADING = 'id="Row_0"'
MISTAKES = {
    "outcome_unset": ("supports", "out_of_range", HEADING),
    "bad_interval": ("supports", "out_of_range", "owner_activation_interval = 10001"),
    "bad_scope": ("policies", "out_of_range", "inventory_scope = 7"),
    "combat_window": ("policies", "out_of_range", "edit_windows = "),
    "empty_list": ("routines", "out_of_range", HEADING),
    "repeated_id": ("routines", "duplicate_key", '"sentinel-attack", "sentinel-attack"'),
    "default_routine": ("supports", "out_of_range", 'default_routine_id = "offense"'),
    "starting_not_owned": ("policies", "out_of_range", 'starting_support_id = "sentinel"'),
    "owned_not_eligible": ("policies", "out_of_range", '"sentinel", "squire"'),
    "dangling_ref": ("supports", "dangling_ref", '"sentinel-entty"'),
    "self_damage": ("actions", "out_of_range", HEADING),
}


def test_every_fatal_root_is_listed():
    assert fatal_roots("supports") == set(MISTAKES)


@pytest.mark.parametrize("name", MISTAKES)
def test_the_mistake_is_reported_with_file_and_line(name, tmp_path, capsys):
    assert_validate_reports("supports", name, [MISTAKES[name]], tmp_path, capsys)
