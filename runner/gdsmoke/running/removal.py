"""Removes a process's folder while the next process runs, since each removal waits for the disk."""

import shutil
import threading
from contextlib import suppress
from pathlib import Path

_under_way: list[threading.Thread] = []


def remove_soon(folder: Path) -> None:
    """One removal is under way at a time. The sweep at the end of the run finishes the last."""
    finish_removals()
    thread = threading.Thread(target=shutil.rmtree, args=(folder, True), daemon=True)
    thread.start()
    _under_way.append(thread)


def finish_removals() -> None:
    with suppress(IndexError):  # Another thread may take the last one at any time.
        while True:
            _under_way.pop().join()
