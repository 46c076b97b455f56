"""Tells the files that rows write from the user's saves, so that a run does not cancel itself for ever."""

from collections import Counter
from collections.abc import Collection
from pathlib import Path

# People save these again and again while a run goes on, and few rows write them.
_CODE = (".gd", ".gdshader", ".cs", ".py", ".toml", ".godot")
_RUNS_TO_LEARN = 2
_RUNS_TO_LEARN_CODE = 5

_Family = tuple[Path, str]


class RowOutput:
    """A file counts as output once its like has changed during some runs in a row, and not between them."""

    def __init__(self) -> None:
        self._runs = Counter[_Family]()
        self._known: set[_Family] = set()

    def saves_among(self, paths: set[Path], folders: Collection[Path]) -> set[Path]:
        return {path for path in paths if _family(path, folders) not in self._known}

    def learn_from_run(self, paths: set[Path], folders: Collection[Path]) -> None:
        families = {_family(path, folders) for path in paths}
        self._runs.update(families)
        # Code that a run left alone was saved by a person after all.
        self._known = {each for each in self._known if each in families or each[1] not in _CODE}
        self._known |= {
            each
            for each in families
            if self._runs[each] >= (_RUNS_TO_LEARN_CODE if each[1] in _CODE else _RUNS_TO_LEARN)
        }

    def learn_from_pause(self, paths: set[Path], folders: Collection[Path]) -> None:
        self._known -= {_family(path, folders) for path in paths}
        self._runs.clear()


def has_code(paths: set[Path]) -> bool:
    return any(path.suffix in _CODE for path in paths)


def _family(path: Path, folders: Collection[Path]) -> _Family:
    """Logs often get a new name each time, so their top folder and their ending stand for them."""
    folder = max((each for each in folders if path.is_relative_to(each)), default=path.parent)
    top, *below = path.relative_to(folder).parts or [""]
    return (folder / top if below else folder), path.suffix
