"""Which files of a project the engine sees, and what their `res://` paths mean."""

import os
import posixpath
from collections.abc import Callable, Iterable, Iterator, Mapping
from pathlib import Path

from gdsource.listings import Listing, listing_of, read_folder

ROOT = "res://"
SCENE_SUFFIXES = (".tscn", ".scn")
# The engine keeps such a file beside a script or an asset. It also makes translations, from a table.
SIDECAR_SUFFIXES = (".uid", ".import")
GENERATED_SUFFIXES = (*SIDECAR_SUFFIXES, ".translation")
VERSION_CONTROL_FOLDERS = (".git", ".hg", ".svn", ".jj")


def walk_project(project: Path) -> Iterator[tuple[str, os.DirEntry[str]]]:
    """Yield the `res://` path and the entry of each file, by name, a folder's files before its subfolders."""
    return ((prefix + entry.name, entry) for prefix, files in walk_folders(project) for entry in files)


def walk_folders(project: Path) -> Iterator[tuple[str, list[os.DirEntry[str]]]]:
    """Yield the `res://` path of each folder, with its last slash, and the entries of its files by name."""
    entries: dict[str, os.DirEntry[str]] = {}

    def read(folder: str) -> Listing:
        nonlocal entries
        listing, entries = read_folder(folder)
        return listing

    for prefix, names in _walk(project, read):
        yield prefix, [entries[name] for name in names]


def project_paths(project: Path) -> list[str]:
    """List the `res://` paths of `walk_project`, which is much quicker for one who needs no more."""
    return [prefix + name for prefix, names in _walk(project, listing_of) for name in names]


def _walk(project: Path, read: Callable[[str], Listing]) -> Iterator[tuple[str, list[str]]]:
    """As in the engine, hidden names, folders with a `.gdignore` and other projects are left out."""
    visited = set()
    waiting = [(ROOT, os.fspath(project))]
    while waiting:
        prefix, folder = waiting.pop()
        files, subfolders = read(folder)
        is_ignored = prefix != ROOT and (".gdignore" in files or "project.godot" in files)
        # A link may lead back to a folder that has been seen.
        if is_ignored or (identity := os.path.realpath(folder)) in visited:
            continue
        visited.add(identity)
        yield prefix, [name for name in files if name[0] != "."]
        waiting += [
            (f"{prefix}{name}/", folder + os.sep + name) for name in reversed(subfolders) if name[0] != "."
        ]


def read_source(path: Path) -> str:
    """Read text with `\\n` for every line end. Whether the bytes are valid is for the engine to say."""
    return path.read_text(encoding="utf-8-sig", errors="replace")


def absolute_path(written: str, beside: str = ROOT) -> str:
    """Return the `res://` path that the file `beside` means by a path. Other schemes stay as they are."""
    written = written.replace("\\", "/")
    if written.startswith(ROOT):
        return ROOT + posixpath.normpath(written.removeprefix(ROOT).lstrip("/"))
    if ":/" in written or written.startswith("/"):
        return written
    return ROOT + posixpath.normpath(posixpath.join(posixpath.dirname(beside.removeprefix(ROOT)), written))


def spelling_on_disk(project: Path, path: str) -> str | None:
    """Return the path in the case that it has on disk, or None if no file or folder is spelt like it."""
    names: list[str] = []
    for written in path.removeprefix(ROOT).split("/"):
        files, folders = listing_of(os.fspath(project.joinpath(*names)))
        alike = [name for name in ("..", *files, *folders) if name.casefold() == written.casefold()]
        if not alike:
            return None
        names.append(written if written in alike else min(alike))
    return ROOT + "/".join(names)


class Files(Mapping[str, Path]):
    """Files by their `res://` paths. A large project has too many to make a Path for each in advance."""

    def __init__(self, project: Path, paths: Iterable[str]) -> None:
        self._project = project
        self._paths = dict.fromkeys(paths)

    def __getitem__(self, path: str) -> Path:
        if path not in self._paths:
            raise KeyError(path)
        return self._project / path.removeprefix(ROOT)

    def __contains__(self, path: object) -> bool:
        return path in self._paths

    def __iter__(self) -> Iterator[str]:
        return iter(self._paths)

    def __len__(self) -> int:
        return len(self._paths)
