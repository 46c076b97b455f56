"""Makes the game's autoloads anew for each case."""

from functools import cache, cached_property
from pathlib import Path

from gdrules.config import ConfigDB
from gdrules.config.database import Cache
from gdrules.rng import PURPOSES, RngService
from gdsmoke.script import Arguments, arguments

TABLE_CACHE: Cache = {}  # Each root is read once per process.


class Services:
    """Makes one ConfigDB and one RngService on first use, for the catalog that `--catalog` picks.

    Calls on them are not recorded. So a check or a generator reads its figures from
    `Services(case.data_root).config`, and its cases need no `config` object on the other side.
    """

    def __init__(self, data_root: str) -> None:
        self.catalog, _ = selection()
        self._shipped_root = f"{game_folder()}/data/{self.catalog}"
        self.data_root = data_root if data_root and __debug__ else self._shipped_root

    @cached_property
    def config(self) -> ConfigDB:
        config = new_config(__debug__)
        config.boot(self._shipped_root, self.data_root)
        return config

    @cached_property
    def rng(self) -> RngService:
        return RngService(PURPOSES.get(self.catalog, ()))


def new_config(debug: bool) -> ConfigDB:
    """Makes a ConfigDB for the command line's catalog, which has loaded nothing.

    It shows no warnings, because checks are refused on purpose.
    """
    catalog, only = selection()
    config = ConfigDB(catalog, only if debug else (), debug, TABLE_CACHE)
    config.send_warnings_to(None)
    return config


def boot(given: Arguments) -> None:
    """Loads the tables or dies, as the game does before its first frame."""
    _ = Services(given.data_root).config


@cache
def game_folder() -> Path:
    """Finds the Godot project, which is inside the installed package or beside `reference/` in a checkout."""
    installed = Path(__file__).resolve().parents[1] / "game"
    return installed if installed.is_dir() else installed.parents[2] / "game"


@cache
def selection() -> tuple[str, tuple[str, ...]]:
    """Returns the command line's catalog, and the tables that it limits loads to."""
    option = arguments().option
    return option("catalog", "tables"), tuple(filter(None, option("tables", "").split(",")))
