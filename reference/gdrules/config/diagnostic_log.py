"""Keeps the latest diagnostics, and decides which of them are shown."""

import sys
from collections import deque
from collections.abc import Callable, Iterable

from gdrules.config.diagnostic import Diagnostic

MOST_DIAGNOSTICS = 1000


def print_warning(text: str) -> None:
    print(f"WARNING: {text}", file=sys.stderr)


class DiagnosticLog:
    """A game may refuse calls for hours, so nothing here grows past MOST_DIAGNOSTICS."""

    def __init__(self) -> None:
        self.entries: deque[Diagnostic] = deque(maxlen=MOST_DIAGNOSTICS)
        self.warn: Callable[[str], None] | None = print_warning
        self._shown: set[Diagnostic] = set()

    def show(self, entries: Iterable[Diagnostic]) -> None:
        if self.warn:
            for entry in entries:
                self.warn(f"{entry.category}: {entry.describe_in_file()}")

    def show_once(self, entry: Diagnostic) -> None:
        if entry in self._shown:
            return
        if len(self._shown) == MOST_DIAGNOSTICS:
            self._shown.clear()
        self._shown.add(entry)
        self.show([entry])

    def clear(self) -> None:
        self.entries.clear()
        self._shown.clear()
