"""Makes one folder equal to a project, touching only the files that differ on either side."""

import hashlib
import os
import shutil
import stat
import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from gdsmoke.godot.copies.links import is_real_folder, link, make_folder, remove, shows
from gdsmoke.godot.records import settled_signature, signature
from gdsource.files import VERSION_CONTROL_FOLDERS

# A running game reads none of these parts of the data folder, and they change all the time.
_LEFT_OUT = ("editor", "shader_cache", "exported", "gdsmoke-import.json", "gdsmoke-lock")
_BLOCK = 4096


@dataclass(frozen=True)
class Rewrite:
    """Changes chosen files on their way into the copy. A name is a path in the project, with `/`."""

    # This gives None for a file to be copied as it is. A file is rewritten when it or its version changes.
    version: Callable[[str], str | None]
    apply: Callable[[str, bytes], bytes]
    # This is given the copy's folder of notes, before either of the others is called.
    begin: Callable[[Path], None] | None = None


class Mirror:
    """One pass over a project and its copy.

    The ledger holds, for each file, the signatures of the original and of the copy as they were when it
    was copied, and for a rewritten file the version and the original's digest.
    """

    def __init__(
        self,
        earlier: dict[str, list[str]],
        rewrite: Rewrite | None,
        cache: Path,
        data: str,
        *,
        own_import: bool,
    ) -> None:
        self.ledger: dict[str, list[str]] = {}
        self.size = 0
        self._earlier = earlier
        self._rewrite = rewrite
        self._cache = cache
        self._own_import = own_import
        self._data = data
        self._left_out = {data} if own_import else {f"{data}/{name}" for name in _LEFT_OUT}
        self._started = time.time_ns()

    def update(self, source: Path, copy: Path, prefix: str = "", above: tuple[Path, ...] = ()) -> None:
        """Updates a folder. `source` has no links in it, and `above` are the folders that led to it."""
        make_folder(copy)
        self.size += _BLOCK
        originals, present = _entries(source), _entries(copy)
        for base, entry in originals.items():
            name = prefix + base
            if name in self._left_out:
                continue
            try:
                status = entry.stat()
            except OSError:  # This is a link that leads nowhere, or a file that has just gone.
                continue
            if stat.S_ISREG(status.st_mode):
                self._update_file(name, entry, status, copy, present.pop(base, None))
            elif stat.S_ISDIR(status.st_mode):
                folder, chain = Path(entry).resolve(), (*above, source)
                if folder != self._cache and not any(each.is_relative_to(folder) for each in chain):
                    present.pop(base, None)
                    self._update_folder(name, folder, copy / base, chain)
        for base, entry in present.items():
            if self._own_import and (prefix + base == self._data or _is_imported(base, originals)):
                self.size += _size(entry)
            else:
                remove(Path(entry))

    def _update_folder(self, name: str, source: Path, copy: Path, above: tuple[Path, ...]) -> None:
        # A repository's history and a Python environment are large, and no part of the game.
        if copy.name in VERSION_CONTROL_FOLDERS or os.access(source / "pyvenv.cfg", os.F_OK):
            if not shows(copy, source):
                remove(copy)
                link(source, copy)
        else:
            self.update(source, copy, name + "/", above)

    def _update_file(
        self,
        name: str,
        original: os.DirEntry[str],
        status: os.stat_result,
        folder: Path,
        present: os.DirEntry[str] | None,
    ) -> None:
        self.size += status.st_size + _BLOCK
        version = self._rewrite.version(name) if self._rewrite else None
        versions = [] if version is None else [version]
        known = self._earlier.get(name)
        intact = (
            known is not None
            and present is not None
            and known[1] == signature(present.stat(follow_symlinks=False))
            and known[2:3] == versions
        )
        # The import brings an older engine's `.import` file up to date. Undoing that would force another.
        is_updated = self._own_import and present is not None and name.endswith(".import")
        if known and (intact or is_updated) and known[0] == signature(status):
            self.ledger[name] = known
            return
        source, copy = Path(original), folder / original.name
        try:
            content = source.open("rb")
        except (FileNotFoundError, PermissionError):  # The game could not read it either.
            remove(copy)
            return
        with content:
            if self._rewrite and versions:
                data = content.read()
                versions.append(hashlib.sha1(data).hexdigest())
                if not (known and intact and known[2:] == versions):
                    remove(copy)
                    copy.write_bytes(self._rewrite.apply(name, data))
            else:
                remove(copy)
                shutil.copyfile(source, copy)
        copy.chmod(stat.S_IMODE(status.st_mode) & 0o777 | 0o600)
        # With the original's date, a write to the copy shows even within the same tick of the clock.
        os.utime(copy, ns=(status.st_atime_ns, status.st_mtime_ns))
        self.ledger[name] = [settled_signature(status, self._started), signature(copy.stat()), *versions]


def _entries(folder: Path) -> dict[str, os.DirEntry[str]]:
    with suppress(FileNotFoundError, PermissionError), os.scandir(folder) as entries:
        return {entry.name: entry for entry in entries}
    return {}


def _is_imported(base: str, originals: dict[str, os.DirEntry[str]]) -> bool:
    """Says whether the engine's import makes such an entry, for a file that the project still has."""
    stem, _, extension = base.rpartition(".")
    if extension == "translation":
        return stem.rpartition(".")[0] + ".csv" in originals
    return extension in ("uid", "import") and stem in originals


def _size(entry: os.DirEntry[str]) -> int:
    status = entry.stat(follow_symlinks=False)
    inside = _entries(Path(entry)).values() if is_real_folder(status) else ()
    return status.st_size + _BLOCK + sum(map(_size, inside))
