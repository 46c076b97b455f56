"""What the game has as autoloads, made anew for each case."""

from functools import cache, cached_property
from pathlib import Path

from gdrules.config import ConfigDB
from gdrules.rng import PURPOSES, RngService
from gdsmoke.script import Arguments, arguments


class Services:
    """One ConfigDB and one RngService, for the catalog that `--catalog` picks, each made on first use.

    Calls on them are not recorded. So a check or a generator reads its knobs from
    `Services(case.data_root).config`, and its cases need no `config` object on the other side.
    """

    def __init__(self, data_root: str) -> None:
        self.catalog = _catalog()
        self.data_root = data_root or str(game_folder() / "data" / self.catalog)

    @cached_property
    def config(self) -> ConfigDB:
        # That package's `create` takes a Services, so it imports this module.
        from gdrules.smoke.config import open_config

        return open_config(self.data_root)

    @cached_property
    def rng(self) -> RngService:
        return RngService(PURPOSES[self.catalog])


def boot(given: Arguments) -> None:
    """Loads the tables or dies, as the game does before its first frame."""
    _ = Services(given.data_root).config


@cache
def game_folder() -> Path:
    """The Godot project: inside the package once installed, beside `reference/` in a checkout."""
    installed = Path(__file__).resolve().parents[1] / "game"
    return installed if installed.is_dir() else installed.parents[2] / "game"


@cache
def _catalog() -> str:
    return arguments().option("catalog", "tables")
