"""What the import leaves in the project's data folder.

Only the engine writes these files. gdsmoke reads them, and removes those that the engine would wrongly trust.
"""

import hashlib
import os
import re
import unicodedata
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from gdsmoke.godot.data_folder import ASSEMBLIES
from gdsmoke.godot.records import settled_signature

# A running game finds its classes, uids and extensions in these.
CACHES = ("global_script_class_cache.cfg", "uid_cache.bin", "extension_list.cfg")
PRODUCTS = "imported"

# Each product of an asset has the MD5 of the asset's path in its name.
_KEY = re.compile(r"-([0-9a-f]{32})\.")


def output_digests(data: Path, earlier: dict[str, list[str]], now_ns: int) -> dict[str, list[str]]:
    """Gives the signature and the digest of each output. One with its earlier signature is not read."""
    found = {}
    for name in (*CACHES, PRODUCTS, ASSEMBLIES):
        with suppress(FileNotFoundError, NotADirectoryError):
            mark = settled_signature((data / name).stat(), now_ns)
            # A build overwrites its assemblies in place, which their folder's dates do not show.
            if mark and name != ASSEMBLIES and earlier.get(name, [""])[0] == mark:
                found[name] = earlier[name]
            else:
                content = (data / name).read_bytes() if name in CACHES else _listing(data / name)
                found[name] = [mark, hashlib.md5(content, usedforsecurity=False).hexdigest()]
    return found


def _listing(folder: Path) -> bytes:
    """The dates show what an editor has imported since. They are whole seconds, as archives keep them."""
    with os.scandir(folder) as entries:
        lines = sorted(f"{entry.name} {int(entry.stat().st_mtime)}" for entry in entries)
    return os.fsencode("\n".join(lines))


class Products:
    """The files that the engine made of each asset, which a game loads in the asset's place."""

    def __init__(self, data: Path) -> None:
        self._by_key: dict[str, list[Path]] = {}
        for file in data.glob(f"{PRODUCTS}/*"):
            if keys := _KEY.findall(file.name):
                self._by_key.setdefault(keys[-1], []).append(file)

    def of(self, asset: str) -> list[Path]:
        return [file for key in _keys(asset) for file in self._by_key.get(key, ())]

    def names(self) -> set[str]:
        return {file.name for files in self._by_key.values() for file in files}

    def are_made_from(self, asset: str, digest: str) -> bool:
        """Says whether the engine's own note says that it last imported the asset with this content."""
        notes = (file for file in self.of(asset) if file.suffix == ".md5")
        return any(digest.encode() in note.read_bytes() for note in notes)

    def keep_only(self, assets: Iterable[str]) -> None:
        wanted = {key for asset in assets for key in _keys(asset)}
        for key in self._by_key.keys() - wanted:
            for file in filter(Path.is_file, self._by_key.pop(key)):
                file.unlink()


def _keys(asset: str) -> set[str]:
    """On macOS the engine composes the accents of a name that the disk keeps apart."""
    spellings = {asset, unicodedata.normalize("NFC", asset)}
    return {hashlib.md5(os.fsencode(each), usedforsecurity=False).hexdigest() for each in spellings}


def scan_indexes(data: Path) -> list[Path]:
    """Lists the editor's notes of the dates at which it last read each file."""
    return list(data.glob("editor/filesystem_cache*"))
