"""A driver or a recorder may work for long and print nothing. It shows that it lives by writing its file."""

import time
from pathlib import Path


class FileGrowth:
    """Times a process out on silence, however long it runs in all."""

    def __init__(self, file: Path, timeout: float, seconds_between_writes: float | None = None) -> None:
        self._file = file
        self._timeout = timeout
        self._seconds_between_writes = seconds_between_writes or timeout
        self._size = 0
        self._changed = time.monotonic()

    def quiet_for(self) -> float:
        size = self._file.stat().st_size if self._file.exists() else 0
        if size != self._size:
            self._size, self._changed = size, time.monotonic()
        return time.monotonic() - self._changed

    def has_stalled(self) -> bool:
        """Booting, up to the first write, may take the whole timeout."""
        return self.quiet_for() >= (self._seconds_between_writes if self._size else self._timeout)
