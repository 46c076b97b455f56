"""Each file in corpus/ lies beside a record of what Godot 4.6 loaded from it."""

import json

import pytest

from gdrules import tres
from tests.gdrules.tres.corpus_schemas import CORPUS, ItemRow, ItemTable, WeaponRow, schema_of
from tests.gdrules.tres.engine_json import exact, properties_only, tagged_by_schema

# Their values come from setters and _init, which only the engine can run.
NEED_THE_ENGINE = {"saved_tricky_defaults", "lax_setter"}
FILES = [path for path in sorted(CORPUS.rglob("*.tres")) if path.stem not in NEED_THE_ENGINE]
GOOD = [path for path in FILES if not path.stem.startswith(("bad_", "lax_"))]

# Every line that is wrong, with words that its message must have.
REFUSALS = {
    "bad_bom": {1: "BOM"},
    "bad_caret_nodepath": {7: "NodePath"},
    "bad_dangling_sub": {14: "'zz'"},
    "bad_enum_name": {8: "enum is written as its number"},
    "bad_format5": {1: "format"},
    "bad_forward_sub": {9: "defined above"},
    "bad_leading_dot": {8: "digit before its point"},
    "bad_merge_conflict": {9: "merge conflict", 11: "merge conflict", 12: "twice", 13: "merge conflict"},
    "bad_missing_ext": {5: "no.tres' does not exist"},
    "bad_truncated_value": {19: "cut off"},
    "lax_duplicate_property": {9: "'hp' is set twice", 10: "'a' appears twice"},
    "lax_duplicate_sub_id": {12: "already used on line 6"},
    "lax_gbk": {9: "not UTF-8"},
    "lax_null_and_orphan_row": {12: "nothing uses", 19: "found null"},
    "lax_out_of_range": {
        8: "1..10",
        9: "5 (EPIC)",
        10: "'ranged'",
        11: "0, 4, 5",
        12: "64-bit",
        13: "32 bits",
    },
    "lax_stray_text": {
        8: "comments start",
        14: "decimal point",
        19: "separators",
        24: "full-width",
        29: "space",
        34: "merge",
    },
    "lax_truncated_before_rows": {6: "'r1'", 12: "'r2'"},
    "lax_uid_beats_path": {4: "weapon_row.gd"},
    "lax_unicode_escape": {7: "corrupts the escape"},
    "lax_unknown_property": {9: "did you mean 'hp'?", 12: "above 'script ='"},
    "lax_wrong_containers": {8: "String 'x'", 9: "String 'x'", 13: "7.9", 14: "1.9", 18: "PackedInt32Array"},
    "lax_wrong_row_script": {8: "effect.gd"},
    "lax_wrong_scalars": dict.fromkeys([7, *range(8, 13), *range(16, 21), *range(24, 28)], "expected"),
}


def test_every_file_has_a_verdict():
    assert len(GOOD) == 15
    assert {path.stem for path in FILES if path not in GOOD} == set(REFUSALS)


@pytest.mark.parametrize("project", [CORPUS, None], ids=["project", "alone"])
@pytest.mark.parametrize("path", GOOD, ids=lambda path: path.stem)
def test_values_are_the_engines(path, project):
    schema = schema_of(path)
    value = tagged_by_schema(
        tres.load(path, schema, project=project), tres.FieldType("Object", schema=schema)
    )
    recorded = json.loads(path.with_suffix(".expected.json").read_bytes())
    assert exact(value) == exact(properties_only(recorded["value"]))


@pytest.mark.parametrize("name", REFUSALS)
def test_refusal_gives_file_line_and_cause(name):
    path = CORPUS / f"{name}.tres"
    with pytest.raises(tres.TresError) as refusal:
        tres.load(path, schema_of(path), project=CORPUS)
    problems = refusal.value.problems
    assert {problem.line for problem in problems} == set(REFUSALS[name])
    for problem in problems:
        assert REFUSALS[name][problem.line] in problem.message
        assert str(problem).startswith(f"{path}:{problem.line}: {problem.category}: ")


def test_a_row_may_use_a_subclass_script():
    rows = tres.load(CORPUS / "saved_table.tres", ItemTable).rows
    assert [type(row) for row in rows] == [ItemRow, WeaponRow]


def test_uids_are_checked_only_with_a_project():
    assert tres.read(CORPUS / "lax_uid_beats_path.tres", ItemTable).problems == ()
