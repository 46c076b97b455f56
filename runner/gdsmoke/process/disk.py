"""Recognises a full disk, which is a fact about the machine and says nothing of the game."""

import errno
import os
import shutil
import tempfile
from contextlib import suppress
from pathlib import Path

_NO_ROOM = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)
_NEARLY_FULL = 256 * 1024


def is_nearly_full(folder: Path) -> bool:
    with suppress(OSError):
        usage = shutil.disk_usage(folder)
        return usage.free < _NEARLY_FULL and usage.total > 0  # Some file systems report no sizes.
    return False


def raise_if_no_room(error: OSError) -> None:
    """Keeps a full disk from being blamed on the copied files. `copytree` keeps only an error's text."""
    for number in _NO_ROOM:
        if f"[Errno {number}]" in str(error):
            raise OSError(number, os.strerror(number)) from None


def explain(error: OSError, cache: Path) -> str:
    """Says in one sentence what went wrong. A failed write does not name its file, so the disks are asked."""
    if error.errno not in _NO_ROOM:
        return f"{error.filename}: {error.strerror}" if error.filename else error.strerror or str(error)
    scratch = Path(tempfile.gettempdir())
    if is_nearly_full(cache) and not is_nearly_full(scratch):
        return f"the disk that holds gdsmoke's cache, {cache}, is full; free some space there"
    return f"there is no room for temporary files in {scratch} ({error.strerror}); free some, or set TMPDIR"
