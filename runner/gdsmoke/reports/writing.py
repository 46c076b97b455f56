"""Keeps half a report, which may read as a green one, from being left on a full disk."""

import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO, Literal


@contextmanager
def whole_or_nothing(path: Path, mode: Literal["wb", "ab"]) -> Iterator[BinaryIO]:
    """Writes in place and undoes it on failure, since a rename would replace a link, a pipe or a device."""
    kept = path.stat().st_size if mode == "ab" and path.exists() else 0
    file = path.open(mode)
    try:
        with file:
            yield file
    except BaseException:
        with suppress(OSError):
            os.truncate(path, kept)
            if mode == "wb" and path.is_file() and not path.is_symlink():
                path.unlink()
        raise
