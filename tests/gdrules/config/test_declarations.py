"""The parts of a declaration that the fourteen tables do not use, on a small catalog."""

from dataclasses import dataclass
from enum import IntEnum
from typing import Annotated

import pytest

from gdrules.config import Catalog, Distinct, Range, References, Required, Table, TableAudit
from gdrules.config.table_set import TableSet
from gdrules.tres import Vector2i


class Size(IntEnum):
    UNSET = 0
    SMALL = 1


@dataclass(frozen=True)
class HerbRow:
    herb_id: str = ""
    price: Annotated[int, Range(0, 9)] = 0


@dataclass(frozen=True)
class GarnishRow:
    herb_id: Annotated[str, References("HerbTable"), Required] = ""


@dataclass(frozen=True)
class PotionRow:
    name: str = "tonic"
    size: Annotated[Size, Required] = Size.UNSET
    herbs: Annotated[tuple[str, ...], References("HerbTable"), Distinct] = ()
    garnish: GarnishRow | None = None
    price: int = 9


def price_covers_dearest_herb(table):
    herbs = table.other(HERBS)
    if herbs.is_sound("price"):
        for index, row in table.sound_rows("price"):
            if row.price < max(herb.price for herb in herbs.rows):
                table.error("out_of_range", index, "price", "too cheap")


HERBS = Table("HerbTable", "herbs.tres", HerbRow, key=("herb_id",))
POTIONS = Table(
    "PotionTable", "potions.tres", PotionRow, key=("name", "size"), rules=[price_covers_dearest_herb]
)
MINT = {"herb_id": "mint", "price": 3}


@pytest.fixture
def errors(tmp_path):
    def check(potions, herbs=(MINT,)):
        tables = TableSet(Catalog("potions", tables=[HERBS, POTIONS]), tmp_path, {}, []).with_rows(
            HERBS, list(herbs)
        )
        return [(e.category, e.row, e.field) for e in tables.with_rows(POTIONS, potions).errors]

    return check


@pytest.mark.parametrize(
    ("potion", "expected"),
    [
        ({"herbs": ["mint"], "garnish": {"herb_id": "mint"}}, []),
        ({"size": 0}, [("out_of_range", 0, "size")]),
        (
            {"herbs": ["mint", "", "mint"]},
            [("dangling_ref", 0, "herbs[1]"), ("duplicate_key", 0, "herbs[2]")],
        ),
        ({"garnish": {"herb_id": "sage"}}, [("dangling_ref", 0, "garnish.herb_id")]),
        ({"garnish": {}}, [("out_of_range", 0, "garnish.herb_id")]),
        ({"garnish": 5}, [("type_mismatch", 0, "garnish")]),
        ({"price": 2}, [("out_of_range", 0, "price")]),
    ],
)
def test_each_declaration_is_checked(errors, potion, expected):
    assert errors([{"size": 1} | potion]) == expected


def test_a_long_key_repeats_only_when_all_its_columns_do(errors):
    potions = [{"size": 1}, {"size": 1, "name": "balm"}, {"size": 1}]
    assert errors(potions) == [("duplicate_key", 2, "name")]


def test_nothing_is_checked_against_a_table_without_rows(errors):
    assert errors([{"size": 1, "herbs": ["sage"], "price": 0}], herbs=[]) == []


def test_a_column_that_the_engine_side_cannot_check_is_refused():
    @dataclass(frozen=True)
    class SpotRow:
        cell: Vector2i = Vector2i(0, 0)  # noqa: RUF009

    with pytest.raises(TypeError, match="the column cell cannot hold a Vector2i"):
        _ = Table("SpotTable", "spots.tres", SpotRow).columns


def test_a_rule_cannot_ask_for_a_column_that_does_not_exist():
    with pytest.raises(ValueError, match="has no column prise"):
        TableAudit(POTIONS, [], {}).sound_rows("size", "prise")


def test_a_table_alone_validates_rows_and_dictionaries_but_nothing_against_other_tables():
    rows = [PotionRow(size=Size.SMALL, herbs=("sage",), price=0), {"name": "balm"}]
    assert [(e.category, e.row, e.field) for e in POTIONS.validate(rows)] == [("out_of_range", 1, "size")]
