"""Which files of a project the engine sees, and what their `res://` paths mean."""

import os
import posixpath
from collections.abc import Iterator
from pathlib import Path

ROOT = "res://"
SCENE_SUFFIXES = (".tscn", ".scn")


def walk_project(project: Path) -> Iterator[tuple[str, os.DirEntry[str]]]:
    """Yield the `res://` path and the entry of each file, by name, a folder's files before its subfolders."""
    return ((prefix + entry.name, entry) for prefix, files in walk_folders(project) for entry in files)


def walk_folders(project: Path) -> Iterator[tuple[str, list[os.DirEntry[str]]]]:
    """Yield the `res://` path of each folder, with its last slash, and the entries of its files by name.

    As in the engine, hidden names, folders with a `.gdignore` and other projects are left out.
    """
    visited = set()
    waiting = [(ROOT, os.fspath(project))]
    while waiting:
        prefix, folder = waiting.pop()
        try:
            with os.scandir(folder) as listing:
                entries = {entry.name: entry for entry in listing}
        except OSError:
            continue
        is_ignored = prefix != ROOT and (".gdignore" in entries or "project.godot" in entries)
        # A link may lead back to a folder that has been seen.
        if is_ignored or (identity := os.path.realpath(folder)) in visited:
            continue
        visited.add(identity)
        files, subfolders = [], []
        for name in sorted(entries):
            entry = entries[name]
            kind = None if name[0] == "." else _kind(entry)
            if kind == "file":
                files.append(entry)
            elif kind == "folder":
                subfolders.append((f"{prefix}{name}/", entry.path))
        yield prefix, files
        waiting += reversed(subfolders)


def project_files(project: Path) -> Iterator[Path]:
    return (Path(entry.path) for _, entry in walk_project(project))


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


def _kind(entry: os.DirEntry[str]) -> str | None:
    try:
        return "file" if entry.is_file() else "folder" if entry.is_dir() else None
    except OSError:  # A link that leads to itself is neither.
        return None
