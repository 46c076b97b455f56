"""Lists folders. A run walks its project several times, so a folder is read again only if it changed."""

import os
import time
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

_SECOND = 10**9
_MOST_KEPT = 100_000


class Listing(NamedTuple):
    """The names are sorted, and hidden ones are among them."""

    files: list[str]
    folders: list[str]


_kept: dict[str, tuple[tuple[int, ...], Listing]] = {}


def listing_of(folder: str) -> Listing:
    with suppress(OSError):
        if (kept := _kept.get(folder)) and kept[0] == _mark(Path(folder).stat()):
            return kept[1]
    return read_folder(folder)[0]


def read_folder(folder: str) -> tuple[Listing, dict[str, os.DirEntry[str]]]:
    """Reads it afresh, and also gives each entry by its name. A folder that cannot be read is empty."""
    try:
        status = Path(folder).stat()
        is_settled = _is_settled(status)
        with os.scandir(folder) as found:
            entries = {entry.name: entry for entry in found}
    except OSError:
        return Listing([], []), {}
    listing = Listing([], [])
    for name in sorted(entries):
        try:
            if entries[name].is_file():
                listing.files.append(name)
            elif entries[name].is_dir():
                listing.folders.append(name)
        except OSError:  # A link that leads to itself is neither.
            continue
    if is_settled and len(_kept) < _MOST_KEPT:
        _kept[folder] = _mark(status), listing
    return listing, entries


def _mark(status: os.stat_result) -> tuple[int, ...]:
    return status.st_ino, status.st_mtime_ns, status.st_ctime_ns


def _is_settled(status: os.stat_result) -> bool:
    """A second change within one tick of the file system's clock would leave the folder's date as it is."""
    tick = _SECOND // 20 if status.st_mtime_ns % _SECOND else 2 * _SECOND
    return time.time_ns() - max(status.st_mtime_ns, status.st_ctime_ns) > tick
