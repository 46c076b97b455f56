"""Searches with a user's regular expressions, none of which may take for ever."""

import re
import time
from collections.abc import Iterable
from functools import cache
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from regex import Pattern

LONGEST_SEARCH_SECONDS = 2.0
# To `re`, in which patterns are written, this brace is plain text. To `regex` it would allow typing errors.
_FUZZY_BRACE = re.compile(r"(\\.)|\{(?=\d*[<deis])")


class Patterns:
    """A pattern that runs out of time is given up, and whoever asked must then report it."""

    def __init__(self, seconds_in_all: float = LONGEST_SEARCH_SECONDS) -> None:
        self.too_slow: list[str] = []
        self._seconds_left = max(seconds_in_all, LONGEST_SEARCH_SECONDS)

    def matching(self, pattern: str, lines: Iterable[str]) -> list[str]:
        if pattern in self.too_slow:
            return []
        search, found, started = _compiled(pattern).search, [], time.monotonic()
        deadline = started + self._seconds_left
        try:
            for line in lines:
                if search(line, timeout=LONGEST_SEARCH_SECONDS):
                    found.append(line)
                if time.monotonic() > deadline:
                    raise TimeoutError
        except TimeoutError:
            self.too_slow.append(pattern)
        self._seconds_left = max(deadline - time.monotonic(), 0) or LONGEST_SEARCH_SECONDS
        return found

    def first(self, patterns: Iterable[str], lines: list[str]) -> str | None:
        """Gives the first pattern that matches one of the lines."""
        return next((pattern for pattern in patterns if self.matching(pattern, lines)), None)


def literally(text: str) -> str:
    """Makes a pattern for this very text. Unlike `re.escape`, it leaves spaces readable."""
    return re.sub(r"[][\\.^$*+?{}|()]", r"\\\g<0>", text)


@cache
def _compiled(pattern: str) -> "Pattern[str]":
    import regex

    return regex.compile(_FUZZY_BRACE.sub(lambda found: found[1] or r"\{", pattern))
