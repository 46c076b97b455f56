"""Describes what a scan reports."""

from pathlib import Path
from typing import Literal, NamedTuple

Kind = Literal["randomness", "generator", "table_read", "file_read", "ui", "number", "unreadable"]
Hit = tuple[int, Kind, str]  # It holds a line, what is wrong there, and the offending text.

ADVICE: dict[Kind, str] = {
    "randomness": "take a generator from RngService",
    "generator": "status effects involve no chance at all",
    "table_read": "read tables through ConfigDB",
    "file_read": "status effects read nothing but ConfigDB",
    "ui": "these files must run without a window",
    "number": "a gameplay figure belongs in a table",
    "unreadable": "it could not be scanned",
}
# Counting needs these.
PLAIN_NUMBERS = (0, 1)


class Finding(NamedTuple):
    path: Path
    line: int
    kind: Kind
    text: str

    @property
    def is_warning(self) -> bool:
        return self.kind == "number"

    def __str__(self) -> str:
        return f"{self.path}:{self.line}: {self.kind}: {self.text} ({ADVICE[self.kind]})"
