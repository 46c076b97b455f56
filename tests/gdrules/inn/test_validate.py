"""`gdrules validate --catalog inn` points at the line of each fatal root's mistake."""

import json
import shutil
import tomllib

import pytest

from gdrules.cli import main
from tests.support.harness import REPO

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
    rows = tomllib.loads((REPO / "manifest.toml").read_text("utf-8"))["smoke"]
    roots = {row["root"] for row in rows if "fatal" in row and "inn" in row.get("tags", ())}
    assert roots == {f"fixture_roots/inn_{name}" for name in MISTAKES}


@pytest.mark.parametrize("name", MISTAKES)
def test_the_mistake_is_reported_with_file_and_line(name, tmp_path, capsys):
    for layer in ("game/data/inn", f"fixture_roots/inn_{name}"):
        shutil.copytree(REPO / layer, tmp_path, dirs_exist_ok=True)
    assert main(["validate", "--catalog", "inn", "--json", str(tmp_path)]) == 1
    errors = json.loads(capsys.readouterr().out)["errors"]
    for error, (table, category, text) in zip(errors, MISTAKES[name], strict=True):
        file = tmp_path / f"{table}.tres"
        assert (error["file"], error["category"]) == (str(file), category)
        assert text in file.read_text("utf-8").splitlines()[error["line"] - 1]
