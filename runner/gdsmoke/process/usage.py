"""What a running process and its descendants use."""

import math
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, TypeVar

if TYPE_CHECKING:
    from psutil import Process

# A search for descendants reads every process of the machine, so it is made less often than a measurement.
_SEARCH_EVERY = 1.0
_Figure = TypeVar("_Figure")


class Usage:
    def __init__(self) -> None:
        self._root = 0
        self._members: list[Process] = []
        self._searched = -math.inf

    def follow(self, pid: int) -> None:
        self._root = pid

    def memory(self) -> int:
        return sum(self._each(lambda process: process.memory_info().rss))

    def cpu_seconds(self) -> float:
        """Counts the children that have ended too, where the system reports them."""
        return sum(self._each(lambda process: sum(process.cpu_times()[:4])))

    def wants_to_run(self) -> bool:
        """Says whether a thread is running, or waiting for a core or the disk. Only Linux tells."""
        return sys.platform == "linux" and any(self._each(_has_thread_at_work))

    def _each(self, measure: Callable[["Process"], _Figure]) -> Iterator[_Figure]:
        import psutil

        if time.monotonic() - self._searched >= _SEARCH_EVERY:
            self._searched = time.monotonic()
            with suppress(*unreadable()):
                self._members = [root := psutil.Process(self._root)]
                self._members += root.children(recursive=True)
        for process in self._members:
            with suppress(*unreadable()):
                yield measure(process)


def unreadable() -> tuple[type[Exception], ...]:
    """Gives what psutil raises for a process that is gone or guarded. On macOS not all of it is its own."""
    import psutil

    return psutil.Error, OSError, SystemError


def _has_thread_at_work(process: "Process") -> bool:
    for thread in Path(f"/proc/{process.pid}/task").iterdir():
        with suppress(OSError):
            # The state follows the thread's name, which is in parentheses and may contain some.
            if (thread / "stat").read_bytes().rpartition(b") ")[2].startswith((b"R", b"D")):
                return True
    return False
