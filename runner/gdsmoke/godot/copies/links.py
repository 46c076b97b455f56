"""Makes and removes the entries of a copy without ever following a link out of it."""

import os
import shutil
import stat
import sys
from contextlib import suppress
from pathlib import Path


def is_link(status: os.stat_result) -> bool:
    if sys.platform == "win32" and status.st_reparse_tag == stat.IO_REPARSE_TAG_MOUNT_POINT:
        return True
    return stat.S_ISLNK(status.st_mode)


def is_real_folder(status: os.stat_result) -> bool:
    return stat.S_ISDIR(status.st_mode) and not is_link(status)


def link(original: Path, place: Path) -> None:
    """Lets `place` read `original`. On Windows a symbolic link needs a privilege that few users have."""
    if sys.platform == "win32":
        import _winapi

        with suppress(OSError):  # The folders above a project hold system files that nobody may open.
            if original.is_dir():
                _winapi.CreateJunction(str(original), str(place))
            else:
                shutil.copy2(original, place)
    else:
        place.symlink_to(original)


def remove(path: Path) -> None:
    """Removes a file, link or folder if it is there, whatever permissions it was given."""
    try:
        status = path.lstat()
    except FileNotFoundError:
        return
    if is_real_folder(status):
        path.chmod(0o700)
        for child in list(path.iterdir()):
            remove(child)
        path.rmdir()
    else:
        if sys.platform == "win32" and not is_link(status):
            path.chmod(0o600)
        path.unlink()


def make_folder(path: Path) -> None:
    """Makes sure that this is a real folder which we may change."""
    with suppress(FileNotFoundError):
        status = path.lstat()
        if is_real_folder(status):
            if status.st_mode & stat.S_IRWXU != stat.S_IRWXU:
                path.chmod(0o700)
            return
    remove(path)
    path.mkdir()


def link_neighbours(original: Path, place: Path, but: str) -> None:
    """Makes the folder `place` show what the folder `original` holds, apart from the entry `but`."""
    make_folder(place)
    missing = set()
    with suppress(PermissionError):
        missing = {each.name for each in original.iterdir()} - {but}
    for entry in list(place.iterdir()):
        if entry.name in missing and shows(entry, original / entry.name):
            missing.remove(entry.name)
        elif entry.name != but:
            remove(entry)
    for name in missing:
        link(original / name, place / name)


def shows(place: Path, original: Path) -> bool:
    """Says whether `place` is still what `link` made of `original`."""
    with suppress(OSError):
        if sys.platform == "win32":
            ours, theirs = place.stat(), original.stat()
            return (ours.st_size, ours.st_mtime_ns) == (theirs.st_size, theirs.st_mtime_ns)
        return place.readlink() == original
    return False
