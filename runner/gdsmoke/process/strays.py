"""Ends what a process started, even if it left the process group and outlived its parent.

On Linux orphans are handed to us, so all of them are found. Elsewhere, and when a worker has died, they
are known by an environment variable that they inherited. Windows needs none of this, as it has job objects.
"""

import os
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING

from gdsmoke.process.usage import unreadable

if TYPE_CHECKING:
    from psutil import Process

OWNER_VARIABLE = "GDSMOKE_OWNER"
_PR_SET_CHILD_SUBREAPER = 36
_MOST_SWEEPS = 20


class _Orphans:
    """An orphan does not say whose it was. So of processes that run at once, the last sweeps for all."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._running = 0
        self._earlier: set[Process] = set()

    @contextmanager
    def ended_afterwards(self) -> Iterator[None]:
        with self._lock:
            if not self._running:
                self._earlier = set(_children())
            self._running += 1
        try:
            yield
        finally:
            with self._lock:
                self._running -= 1
                if not self._running:
                    _end_all(lambda: [child for child in _children() if child not in self._earlier])


_orphans = _Orphans()


@contextmanager
def ended_afterwards(owner: Path) -> Iterator[None]:
    if not _adopts_orphans(os.getpid()):
        try:
            yield
        finally:
            end_owned_by(owner)
        return
    with _orphans.ended_afterwards():
        yield


def end_owned_by(folder: Path) -> None:
    """Ends every process whose owner is this folder or lies in it."""
    import psutil

    def owned() -> list["Process"]:
        return [process for process in psutil.process_iter() if _owner(process).is_relative_to(folder)]

    if sys.platform != "win32":
        _end_all(owned)


def _owner(process: "Process") -> Path:
    with suppress(*unreadable()):
        return Path(process.environ().get(OWNER_VARIABLE, ""))
    return Path()


@cache
def _adopts_orphans(_pid: int) -> bool:
    """The setting does not pass to a forked worker, so it is made once for each process."""
    if sys.platform != "linux":
        return False
    import ctypes

    return bool(ctypes.CDLL(None).prctl(_PR_SET_CHILD_SUBREAPER, 1, 0, 0, 0) == 0)


def _children() -> list["Process"]:
    try:
        if sys.platform == "linux":
            os.waitid(os.P_ALL, 0, os.WEXITED | os.WNOHANG | os.WNOWAIT)
    except ChildProcessError:  # This is the usual case, and it spares a walk over every process.
        return []
    import psutil

    return psutil.Process().children()


def _end_all(find: Callable[[], list["Process"]]) -> None:
    """Sweeps until nothing is found, as a stray may be starting others."""
    for _ in range(_MOST_SWEEPS):
        found = find()
        if not found:
            return
        import psutil

        for process in list(found):
            with suppress(*unreadable()):
                found += process.children(recursive=True)
        for process in found:
            with suppress(*unreadable()):
                process.kill()
        with suppress(*unreadable()):
            psutil.wait_procs(found, timeout=0.1)
