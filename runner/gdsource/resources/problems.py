"""What the reader reports, and the one exception it raises."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

FILE_MISSING = "file_missing"
PARSE_ERROR = "parse_error"
TYPE_MISMATCH = "type_mismatch"
OUT_OF_RANGE = "out_of_range"

FieldPath = tuple[str | int, ...]
"""The way from a file's main resource to a value: ("rows", 3, "hp")."""

_LONGEST_QUOTE = 60


class Location(NamedTuple):
    """Line 0 stands for the whole file, and file "" for data that came from no file."""

    file: str
    line: int


@dataclass(frozen=True, slots=True)
class Problem:
    category: str
    file: str
    line: int
    message: str
    path: FieldPath = ()

    @property
    def field(self) -> str:
        """The path as one would write it, such as `rows[3].hp`."""
        steps = (f"[{step}]" if isinstance(step, int) else f".{step}" for step in self.path)
        return "".join(steps).removeprefix(".")

    def __str__(self) -> str:
        place = f"{self.file}:{self.line}" if self.line else self.file
        return ": ".join(part for part in (place, self.category, self.field, self.message) if part)


class TresError(Exception):
    """A file was refused. `file`, `line` and `cause` are those of the first of its `problems`."""

    def __init__(self, *problems: Problem) -> None:
        super().__init__(*problems)
        self.problems = problems
        self.file = problems[0].file
        self.line = problems[0].line
        self.cause = problems[0].message

    def __str__(self) -> str:
        return "\n".join(map(str, self.problems))


@lru_cache  # A renamed field is the same mistake in every row.
def closest(name: str, known: tuple[str, ...]) -> str | None:
    """Return the known name that `name` is most likely a misspelling of."""
    import difflib  # Only a faulty file pays for this import.

    by_folded = {candidate.casefold(): candidate for candidate in known}
    matches = difflib.get_close_matches(name[:_LONGEST_QUOTE].casefold(), by_folded, n=1)
    return by_folded[matches[0]] if matches else None


def did_you_mean(name: str, known: Iterable[str]) -> str:
    """Return the end of a message about an unknown name, which is empty if no known name is like it."""
    match = closest(name, tuple(known))
    return f"; did you mean {match!r}?" if match else ""


def quote(text: str) -> str:
    """Make text from a file short and printable for a message."""
    return repr(text if len(text) <= _LONGEST_QUOTE else text[:_LONGEST_QUOTE] + "...")
