"""Checks ConfigDB on catalogs that a game declares for itself."""

from dataclasses import dataclass, make_dataclass, replace
from typing import Any

from gdrules.config import Catalog, ConfigDB, Table
from gdrules.config.tables import HERO
from gdrules.fatal import Fatal
from gdrules.smoke.services import game_folder
from gdrules.tres import Vector2i
from gdsmoke.script import Case, Suite

suite = Suite()

CATALOG = Catalog("heroes", tables=[HERO])


@dataclass(frozen=True)
class TreeRow:
    branches: tuple["TreeRow", ...] = ()


@dataclass(frozen=True)
class SpotRow:
    cells: tuple[Vector2i, ...] = ()


@suite.check("own.load")
def a_catalog_serves_as_an_object_and_by_its_name(case: Case) -> None:
    for catalog in CATALOG, f"{__name__}:CATALOG":
        config = ConfigDB(catalog, only=[HERO.name])
        config.load_tables(game_folder() / "data/tables")
        case.equal(config.set_override(HERO, "max_hp", 80), "ok", "the override")
        case.equal([config.hero.max_hp, hasattr(config, "meta")], [80, False], "the properties")


@suite.check("own.faults")
def a_declaration_that_would_leave_data_unchecked_is_refused(case: Case) -> None:
    hero: Table[Any] = HERO
    faulty = {
        "gives HeroTable the key name": replace(hero, key=("name",)),
        "a TreeRow cannot hold a TreeRow": replace(hero, row_class=TreeRow),
        "cannot hold a Vector2i": replace(hero, row_class=SpotRow),
        "must be a frozen dataclass": replace(hero, row_class=make_dataclass("OpenRow", [])),
    }
    for cause, table in faulty.items():
        case.that(cause in _death("faulty", [table]), f'a catalog is refused with "{cause}"')
    case.that("neither a Catalog" in _death(f"{__name__}:suite"), "another object is no catalog")
    case.that("cannot import" in _death(f"{__name__}:ABSENT"), "an absent name is no catalog")


def _death(name: str, tables: list[Table[Any]] | None = None) -> str:
    try:
        Catalog(name, tables=tables)
    except Fatal as fatal:
        return str(fatal)
    return ""
