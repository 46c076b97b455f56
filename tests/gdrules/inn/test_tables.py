"""`gdrules validate --catalog inn` points at the line of each fatal root's mistake."""

import pytest

from tests.support.catalogs import assert_validate_reports, fatal_roots

# For each root: the file, the category and the text of the line that is to blame.
MISTAKES = {
    "duplicate_id": [("buffs", "duplicate_key", 'buff_id = "BUFF_PROBE"')],
    "duplicate_priority": [("states", "duplicate_key", "priority = 1")],
    "bad_enum": [("buffs", "out_of_range", "category = 8")],
    "bad_tag": [("buffs", "out_of_range", '"PeakHour"')],
    # A heading takes the blame for a whole block, and for a default, which the engine does not save.
    "zero_duration": [("buffs", "out_of_range", 'id="Row_0"')],
    "misplaced_condition": [
        ("buffs", "out_of_range", 'id="Row_0"'),
        ("buffs", "out_of_range", "[sub_resource"),
    ],
    "inverted_band": [("buffs", "out_of_range", "unmount_at = 30")],
    "negative_mul": [("buffs", "out_of_range", "amount = -1")],
    "mixed_rules": [("buffs", "out_of_range", 'id="Row_1"')],
    "dangling_ref": [
        ("buffs", "dangling_ref", '"Guest_Flaw"'),
        ("buffs", "dangling_ref", '"Fund"'),
        ("buffs", "dangling_ref", '"bai_zhantan"'),
        ("events", "dangling_ref", '"BUFF_PROBES"'),
    ],
    "conditional_event": [("events", "out_of_range", '"BUFF_PROBE"')],
    "misplaced_fallback": [("states", "out_of_range", "[resource]")],
}


def test_every_fatal_root_is_listed():
    assert fatal_roots("inn") == set(MISTAKES)


@pytest.mark.parametrize("name", MISTAKES)
def test_the_mistake_is_reported_with_file_and_line(name, tmp_path, capsys):
    assert_validate_reports("inn", name, MISTAKES[name], tmp_path, capsys)
