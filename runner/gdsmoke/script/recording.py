"""A recording is the call file that a reference process writes while its cases run."""

import json
import time
from typing import Any, TextIO

import orjson

from gdsmoke.calls.steps import FORMAT_2_LINE

to_json = json.JSONEncoder(check_circular=False).encode

_ONLY_PLAIN = orjson.OPT_PASSTHROUGH_DATACLASS | orjson.OPT_PASSTHROUGH_DATETIME
# The harness takes the file's growth for a sign of life.
_SECONDS_BETWEEN_FLUSHES = 0.2


class EnoughCalls(BaseException):
    """Stops a generator in mid-case, whatever it catches."""


class Recording:
    def __init__(self, file: TextIO | None, limit: int | None = None) -> None:
        self.calls = 0
        self.limit = limit
        self.lost_call: str | None = None  # It raised, and so is missing from the file.
        self._file = file
        self._case_line = ""
        self._next_flush = 0.0
        if file:
            file.write(FORMAT_2_LINE + "\n")

    def begin_case(self, name: str, *, copies: bool) -> None:
        """The case is written with its first step, so one without steps leaves no trace."""
        self._case_line = to_json({"case": name, "copies": True} if copies else {"case": name}) + "\n"

    def write(self, line: str) -> None:
        self.calls += 1
        if self._file:
            self._file.write(self._case_line + line)
            self._case_line = ""
            if (now := time.monotonic()) > self._next_flush:
                self._file.flush()
                self._next_flush = now + _SECONDS_BETWEEN_FLUSHES

    def note_loss(self, step: str, error: BaseException) -> None:
        self.lost_call = step if self._file else None
        error.add_note(f"in the call {step}")


def plain_json(value: Any) -> str | None:
    """Spells a value that JSON can hold as it is, and gives None for any other. Long fuzz runs live here."""
    try:
        # This refuses objects, vectors, and keys that are no strings.
        text = orjson.dumps(value, option=_ONLY_PLAIN).decode()
        if '"$' in text:
            return None
        # It writes NaN and the infinities as null.
        return to_json(value) if "null" in text and value is not None else text
    except TypeError:
        return None


def read_plain_json(text: str) -> Any:
    try:
        return orjson.loads(text)
    except ValueError:  # It has NaN or an infinity.
        return json.loads(text)
