"""Tells the files that rows write from the user's saves, so that a run does not cancel itself for ever."""

from collections.abc import Collection
from pathlib import Path

# People save these again and again while a run goes on, and rows do not write them.
_CODE = (".gd", ".gdshader", ".cs", ".py", ".toml", ".godot")

_Family = tuple[Path, str]


class RowOutput:
    """A file counts as output once its like has changed during two runs in a row, and not between them."""

    def __init__(self) -> None:
        self._suspected: set[_Family] = set()
        self._known: set[_Family] = set()

    def saves_among(self, paths: set[Path], folders: Collection[Path]) -> set[Path]:
        return {path for path in paths if _family(path, folders) not in self._known}

    def learn_from_run(self, paths: set[Path], folders: Collection[Path]) -> None:
        families = {_family(path, folders) for path in paths if path.suffix not in _CODE}
        self._known |= families & self._suspected
        self._suspected |= families

    def learn_from_pause(self, paths: set[Path], folders: Collection[Path]) -> None:
        self._known -= {_family(path, folders) for path in paths}
        self._suspected.clear()


def _family(path: Path, folders: Collection[Path]) -> _Family:
    """Logs often get a new name each time, so their top folder and their ending stand for them."""
    folder = max((each for each in folders if path.is_relative_to(each)), default=path.parent)
    top, *below = path.relative_to(folder).parts or [""]
    return (folder / top if below else folder), path.suffix
