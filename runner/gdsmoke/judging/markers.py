"""The five exact markers: PASS, SKIP, FAIL, VALUE and FATAL. Other spellings are left to `guesses`."""

import re
from enum import Enum, auto


class Marker(Enum):
    PASS = auto()
    SKIP = auto()
    VALUE = auto()
    FATAL = auto()
    FAIL = auto()
    LIKELY_FAIL = auto()  # This failure is only a guess, so `allow_errors` can tolerate it.


# A colon may follow only the markers that count against a script, since `PASS: 3, FAIL: 2` is no pass.
_MARKER = re.compile(r"[\s\ufeff]*+(?:(PASS|VALUE)(?:\s|$)|(SKIP|FAIL|FATAL)(?:[\s:]|$))")


def read_exact(line: str) -> tuple[Marker | None, str]:
    """Gives the marker that opens the line, and the text after it."""
    if found := _MARKER.match(line):
        return Marker[found[1] or found[2]], line[found.end() :].strip()
    return None, line


def split_id(text: str) -> tuple[str, str]:
    """Splits `AC-8: needs a display` into the id and the reason."""
    check_id, _, reason = text.partition(": ")
    return check_id.rstrip(": "), reason.strip()
