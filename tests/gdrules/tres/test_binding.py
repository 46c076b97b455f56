from collections.abc import Mapping
from dataclasses import dataclass, field, make_dataclass
from enum import IntEnum
from typing import Annotated

import pytest

from gdrules import tres
from gdrules.tres import Name, OneOf, Range, Unset, Vector2i


class Side(IntEnum):
    HERO = 1
    ENEMY = 2


@dataclass(frozen=True)
class ItemRow:
    id: Annotated[Name, Unset("")] = ""
    level: Annotated[int, Range(1, 99)] = 1
    chance: Annotated[float, Range(0, 1)] = 0.5
    side: Side = Side.HERO
    reach: Annotated[str, OneOf("melee", "ranged")] = "melee"
    cell: Annotated[Vector2i, Range(0)] = Vector2i(0, 0)  # noqa: RUF009
    costs: tuple[Annotated[int, Range(high=9)], ...] = (1,)
    stats: Mapping[Name, int] = field(default_factory=dict)
    next: "ItemRow | None" = None


@dataclass(frozen=True)
class ItemTable:
    rows: Annotated[tuple[ItemRow, ...], Unset(())] = ()


ID = 'id = &"a"'


def summary(bound):
    return [(problem.line, problem.category, problem.field) for problem in bound.problems]


@pytest.mark.parametrize(
    ("name", "written", "plain", "category", "words"),
    [
        ("level", '"50"', "50", "type_mismatch", "String '50'"),
        ("level", "true", True, "type_mismatch", "bool true"),
        ("level", "2.0", 2.0, "type_mismatch", "float 2.0"),
        ("level", "null", None, "type_mismatch", "null"),
        ("level", "100", 100, "out_of_range", "1..99"),
        ("level", str(2**63), 2**63, "out_of_range", "64-bit"),
        ("chance", "nan", float("nan"), "out_of_range", "0..1"),
        ("side", "0", 0, "out_of_range", "1 (HERO), 2 (ENEMY)"),
        ("side", "true", True, "type_mismatch", "bool"),
        ("side", '"enemy"', "enemy", "type_mismatch", "ENEMY is 2"),
        ("reach", '"rangd"', "rangd", "out_of_range", "did you mean 'ranged'?"),
        ("cell", "Vector2i(0, -1)", [0, -1], "out_of_range", "at least 0"),
        ("cell", "Vector2i(0.5, 1)", [0.5, 1], "type_mismatch", "whole numbers"),
        ("costs", "[1, 10, 11]", [1, 10, 11], "out_of_range", "costs[1]: must be at most 9"),
        ("costs", "Vector2i(1, 2)", Vector2i(1, 2), "type_mismatch", "expected Array"),
        ("stats", '{"agi": 1.5}', {"agi": 1.5}, "type_mismatch", "stats.agi: expected int"),
        ("stats", "[]", [], "type_mismatch", "expected Dictionary"),
        ("next", "3", 3, "type_mismatch", "expected ItemRow"),
    ],
)
def test_a_bad_field_takes_its_default_and_gets_one_problem(
    table_file, name, written, plain, category, words
):
    from_file = tres.read(table_file(f"{ID}\n{name} = {written}"), ItemTable)
    from_plain = tres.bind_plain({"rows": [{"id": "a", name: plain}]}, ItemTable)
    for bound, line in ((from_file, 7), (from_plain, 0)):
        (problem,) = bound.problems
        assert (problem.line, problem.category, problem.path[:3]) == (line, category, ("rows", 0, name))
        assert words in str(problem)
        assert bound.value == ItemTable((ItemRow(id="a"),))
        assert not bound.is_sound("rows", 0, name)
        assert bound.is_sound("rows", 0, "id")


def test_plain_data_becomes_frozen_and_typed():
    data = {"id": "a", "chance": 1, "side": 2, "cell": [1, 2], "costs": [3], "stats": {"agi": 4}}
    row = tres.bind_plain(data, ItemRow).value
    assert repr((row.chance, row.side, row.cell, row.costs)) == repr((1.0, Side.ENEMY, Vector2i(1, 2), (3,)))
    with pytest.raises(TypeError):
        row.stats["agi"] = 5


def test_only_well_named_metadata_is_passed_over(table_file):
    bound = tres.read(table_file(f"{ID}\nmetadata/note = 1\nmetadata/a#b = 1"), ItemTable)
    assert summary(bound) == [(8, "type_mismatch", "rows[0].metadata/a#b")]


def test_plain_data_has_no_engine_properties():
    assert summary(tres.bind_plain({"id": "a", "script": 1}, ItemRow)) == [(0, "type_mismatch", "script")]


def test_plain_data_that_holds_itself_is_refused():
    row = {"id": "a"}
    row["next"] = row
    (problem,) = tres.bind_plain(row, ItemRow).problems
    assert "cycle" in problem.message


def test_an_omitted_field_is_checked_at_its_rows_line(table_file):
    assert summary(tres.read(table_file(ID, "level = 2"), ItemTable)) == [(7, "out_of_range", "rows[1].id")]


def test_a_container_of_rows_has_constraints_too(table_file):
    assert summary(tres.read(table_file(), ItemTable)) == [(6, "out_of_range", "rows")]


@pytest.mark.parametrize("attempt", ['idd = &"a"', 'ID = &"a"', 'id: &"a"', "id = a", '\u3000id = &"a"'])
def test_a_failed_attempt_to_set_a_field_is_not_also_reported_as_unset(table_file, attempt):
    bound = tres.read(table_file(attempt), ItemTable)
    assert [problem.line for problem in bound.problems] == [6]
    assert not bound.is_sound("rows", 0, "id")


def test_no_mistake_hides_another(table_file):
    path = table_file(
        f"{ID}\n# note\nlevel = 0",
        'id = &"b\nlevle = 3',
        f"{ID}\nchance = 0,5\nside = 7",
        ID,
        replace=('SubResource("r3")', "null"),
    )
    assert summary(tres.read(path, ItemTable)) == [
        (7, "parse_error", ""),
        (8, "out_of_range", "rows[0].level"),
        (11, "parse_error", "rows[1].id"),
        (12, "type_mismatch", "rows[1].levle"),
        (16, "parse_error", "rows[2].chance"),
        (17, "out_of_range", "rows[2].side"),
        (18, "parse_error", ""),
        (23, "type_mismatch", "rows[3]"),
    ]


def test_a_bad_row_keeps_the_others_indices(table_file):
    bound = tres.read(
        table_file(ID, 'id = &"b"', replace=('SubResource("r0")', 'SubResource("x")')), ItemTable
    )
    assert summary(bound) == [(12, "parse_error", "rows[0]")]
    assert [row.id for row in bound.value.rows] == ["", "b"]
    assert bound.is_replaced("rows", 0, "level")
    assert bound.is_sound("rows", 1)
    assert not bound.is_sound("rows")
    assert not bound.is_replaced("rows")


def test_a_shared_resource_is_blamed_once_and_unsound_everywhere(table_file):
    bound = tres.read(table_file(f"{ID}\nlevel = 0", f'{ID}\nnext = SubResource("r0")'), ItemTable)
    assert summary(bound) == [(7, "out_of_range", "rows[0].level")]
    assert not bound.is_sound("rows", 1, "next", "level")


def test_any_path_can_be_located(table_file):
    path = table_file(f"{ID}\nlevel = 2", f'{ID}\nnext = SubResource("r0")\nstats = {{"agi": 1}}')
    bound = tres.read(path, ItemTable)
    lines = {
        (): 13,
        ("rows",): 15,
        ("rows", 0): 4,
        ("rows", 0, "level"): 7,
        ("rows", 1, "level"): 8,
        ("rows", 1, "next", "level"): 7,
        ("rows", 1, "stats", "agi"): 12,
        ("rows", 9, "id"): 15,
    }
    assert {steps: bound.locate(*steps) for steps in lines} == {
        steps: (str(path), line) for steps, line in lines.items()
    }


def test_a_chain_of_resources_is_limited(table_file):
    chain = [ID] + [f'{ID}\nnext = SubResource("r{index}")' for index in range(2000)]
    path = table_file(*chain, replace=('([SubResource("r0")', '([SubResource("r2000")'))
    assert "nested more than 100 deep" in str(tres.read(path, ItemTable).problems)


def test_another_games_script_names_are_taken_on_trust(table_file):
    path = table_file(ID, replace=("any/item_", "theirs/Loot"))
    assert tres.load(path, ItemTable).rows[0].id == "a"


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        ('script = ExtResource("row")', "", "no script"),
        ('script = ExtResource("row")', "script = 1", "expected a script"),
        ('script = ExtResource("row")', 'script = ExtResource("table")', "item_table.gd"),
        ('Array[ExtResource("row")]', 'Array[ExtResource("table")]', "typed for ItemTable"),
        ('Array[ExtResource("row")]', 'Array[Resource("row")]', "container's type"),
        ('type="Resource" id', 'type="ItemRow" id', 'rather than "Resource"'),
        ('script = ExtResource("table")', 'script = ExtResource("row")', "expected ItemTable"),
    ],
)
def test_wrong_script(table_file, old, new, words):
    (problem,) = tres.read(table_file(ID, replace=(old, new)), ItemTable).problems
    assert problem.category == "type_mismatch"
    assert words in problem.message


def test_any_built_in_type_can_be_required(table_file):
    area = ("area", Annotated[object, tres.EngineType("Rect2i")], (0, 0, 0, 0))
    table = make_dataclass("Areas", [("rows", tuple[make_dataclass("Area", [area]), ...], ())])
    bound = tres.read(table_file("area = Rect2i(1, 2, 3, 4)", "area = Vector2i(1, 2)"), table)
    assert bound.value.rows[0].area == tres.Builtin("Rect2i", (1, 2, 3, 4))
    assert summary(bound) == [(9, "type_mismatch", "rows[1].area")]


def test_a_resource_that_may_not_be_null_is_required():
    holder = make_dataclass("Holder", [("item", ItemRow, None)])
    assert summary(tres.bind_plain({}, holder)) == [(0, "out_of_range", "item")]
    assert summary(tres.bind_plain({"item": None}, holder)) == [(0, "type_mismatch", "item")]


@pytest.mark.parametrize(
    ("written", "words"), [("{1: 0, 1.0: 0}", "equals an earlier"), ("{[]: 0}", "container")]
)
def test_keys_that_python_cannot_keep_apart_are_refused(table_file, written, words):
    row = make_dataclass("Keyed", [("by", Mapping[object, int], field(default_factory=dict))])
    table = make_dataclass("AllKeyed", [("rows", tuple[row, ...], ())])
    (problem,) = tres.read(table_file(f"by = {written}"), table).problems
    assert words in problem.message


def test_what_is_no_resource_has_no_value():
    bound = tres.bind_plain([], ItemRow)
    assert (bound.value, summary(bound)) == (None, [(0, "type_mismatch", "")])
    assert bound.locate("id") == ("", 0)
    assert not bound.is_sound("id")


def test_a_schema_describes_itself():
    fields = tres.fields_of(ItemRow)
    names = ["StringName", "int", "float", "int", "String", "Vector2i", "Array", "Dictionary", "Object"]
    assert [field.type.name for field in fields.values()] == names
    assert (fields["level"].default, fields["level"].type.range) == (1, Range(1, 99))
    assert fields["side"].type.enum is Side
    assert fields["costs"].type.element.range == Range(None, 9)
    assert fields["stats"].type.key.name == "StringName"
    assert fields["next"].type.schema is ItemRow


@pytest.mark.parametrize(
    ("declaration", "words"),
    [((int,), "needs the default"), ((set, None), "not a type"), ((int, "1"), "bad default")],
)
def test_a_faulty_schema_is_the_programmers_error(declaration, words):
    with pytest.raises(TypeError, match=f"Faulty.hp: .*{words}"):
        tres.bind_plain({}, make_dataclass("Faulty", [("hp", *declaration)], frozen=True))
