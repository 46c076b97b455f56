"""Lays a fixture root over a folder of the project, so that any game boots on it."""

from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path, PurePosixPath
from typing import TYPE_CHECKING

from gdsmoke.errors import UsageError
from gdsource.settings import read_config

if TYPE_CHECKING:
    from gdsmoke.godot.copies import Copy

# Each name is a path in the project. None stands for a file that is taken away.
Changes = dict[str, bytes | None]

# The game reads such a file itself, unless a plugin has imported it.
_TEXT = (
    ".tres",
    ".tscn",
    ".json",
    ".txt",
    ".cfg",
    ".ini",
    ".csv",
    ".tsv",
    ".yaml",
    ".yml",
    ".toml",
    ".xml",
    ".md",
)


@dataclass(frozen=True)
class Mount:
    folder: str  # This is a path in the project, without res://.
    root: Path | None = None
    remove: tuple[str, ...] = ()

    def changes(self, project: Path) -> Changes:
        layers = [project / self.folder, *filter(None, [self.root])]
        try:
            changes: Changes = {
                self._name(file, root): file.read_bytes() for root in layers[1:] for file in _files([root])
            }
        except OSError as error:
            raise UsageError(f"{error.filename}: {error.strerror}, so the root cannot be mounted") from None
        for layer, pattern in ((layer, pattern) for layer in layers for pattern in self.remove):
            changes |= {self._name(file, layer): None for file in _files(to_remove(layer, pattern))}
        return changes

    def file(self, name: str) -> Path | None:
        """Finds the fixture that stands in for this path of the project, if there is one."""
        path = PurePosixPath(name)
        file = (
            self.root / path.relative_to(self.folder)
            if self.root and path.is_relative_to(self.folder)
            else None
        )
        return file if file and file.is_file() else None

    def _name(self, file: Path, layer: Path) -> str:
        return PurePosixPath(self.folder, file.relative_to(layer).as_posix()).as_posix()


def to_remove(folder: Path, pattern: str) -> list[Path]:
    """Gives what a pattern of `remove` matches, with each folder after what it holds."""
    return [folder / pattern] if (folder / pattern).exists() else sorted(folder.glob(pattern), reverse=True)


def apply(changes: Changes, copy: "Copy") -> None:
    for name, content in changes.items():
        if content is None:
            copy.remove(name)
        else:
            copy.write(name, content)


def touches_imported_files(changes: Changes, project: Path) -> bool:
    def is_imported(name: str) -> bool:
        importer = read_config(project / f"{name}.import").values.get("remap/importer")
        return importer not in ("keep", "skip") if importer else not name.lower().endswith(_TEXT)

    return any(is_imported(name) for name in changes if not PurePosixPath(name).name.startswith("."))


def _files(paths: Iterable[Path]) -> list[Path]:
    """A root inside the project hides behind a .gdignore, which must not be mounted with it."""
    found = [file for path in paths for file in (sorted(path.rglob("*")) if path.is_dir() else [path])]
    return [file for file in found if file.is_file() and file.name != ".gdignore"]
