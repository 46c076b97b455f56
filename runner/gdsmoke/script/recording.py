"""A recording is the call file that a reference process writes while its cases run."""

import time
from typing import BinaryIO

from gdsmoke.calls.plain import to_json
from gdsmoke.calls.steps import FORMAT_2_LINE

# The harness takes the file's growth for a sign of life.
_SECONDS_BETWEEN_FLUSHES = 0.2


class EnoughCalls(BaseException):
    """Stops a generator in mid-case, whatever it catches."""


class Recording:
    def __init__(self, file: BinaryIO | None, limit: int | None = None) -> None:
        self.calls = 0
        self.limit = limit
        self.lost_call: str | None = None  # It raised, and so is missing from the file.
        self._file = file
        self._case_line = b""
        self._next_flush = 0.0
        if file:
            file.write(f"{FORMAT_2_LINE}\n".encode())

    def begin_case(self, name: str, *, copies: bool) -> None:
        """The case is written with its first step, so one without steps leaves no trace."""
        line = {"case": name, "copies": True} if copies else {"case": name}
        self._case_line = f"{to_json(line)}\n".encode()

    def write(self, line: bytes) -> None:
        self.calls += 1
        if self._file:
            self._file.write(self._case_line + line)
            self._case_line = b""
            if (now := time.monotonic()) > self._next_flush:
                self._file.flush()
                self._next_flush = now + _SECONDS_BETWEEN_FLUSHES

    def note_loss(self, step: str, error: BaseException) -> None:
        self.lost_call = step if self._file else None
        error.add_note(f"in the call {step}")
