"""A recording is the call file that a reference process writes while its cases run."""

import json
import marshal
import re
import time
from typing import Any, TextIO

from gdsmoke.calls.files import FORMAT_2_LINE

to_json = json.JSONEncoder(check_circular=False).encode

# JSON turns a key that is no string into one of these, which would hide the difference.
_SUSPECT_KEY = re.compile(r'": (?:(?<=\d": )|(?<=(?:true|null|alse|nity|"NaN)": ))')
_MOST_TEXTS_KEPT = 2000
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
        self._texts: dict[bytes, str | None] = {}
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

    def plain_json(self, value: Any) -> str | None:
        """Spells a value that JSON can hold as it is, and gives None for any other.

        Long fuzz runs live here. `marshal` is far quicker than JSON, and refuses all objects and subclasses.
        """
        try:
            packed = marshal.dumps(value, 2)
            if packed not in self._texts:
                if len(self._texts) == _MOST_TEXTS_KEPT:
                    self._texts.clear()
                text = to_json(value)
                self._texts[packed] = None if '"$' in text or _SUSPECT_KEY.search(text) else text
        except (ValueError, TypeError):
            return None
        return self._texts[packed]
