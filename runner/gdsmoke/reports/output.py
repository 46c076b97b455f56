"""Standard output, coloured where it is a terminal. Losing it, as with `| head`, does not end the run."""

import os
import shutil
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cached_property
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from rich.console import Console

Span = tuple[str, str]  # This is some text and its style.

_ASK_FOR_COLOUR = ("FORCE_COLOR", "TTY_COMPATIBLE")


class Output:
    def __init__(self) -> None:
        self.failure: OSError | None = None
        self._stream = sys.stdout

    @cached_property
    def console(self) -> "Console | None":
        """Importing rich is a good part of the start-up time, so plain output does without it."""
        if self._stream is None or not (self._stream.isatty() or any(map(os.environ.get, _ASK_FOR_COLOUR))):
            return None
        from rich.console import Console

        width, height = shutil.get_terminal_size()  # Unlike rich, this does not believe COLUMNS=0.
        console = Console(file=self._stream, width=width, height=height, soft_wrap=True, highlight=False)
        console.on_broken_pipe = lambda: self._lose(BrokenPipeError())  # type: ignore[method-assign]
        return console if console.is_terminal else None

    def write(self, *spans: Span, end: str = "\n") -> None:
        if self.failure or self._stream is None:
            return
        with self.guarded():
            if self.console:
                from rich.text import Text

                self.console.print(Text.assemble(*spans), end=end)
            else:
                print("".join(text for text, _ in spans), end=end, file=self._stream, flush=True)

    @contextmanager
    def guarded(self) -> Iterator[None]:
        try:
            yield
        except OSError as error:
            self._lose(error)

    def _lose(self, error: OSError) -> None:
        self.failure = error
        # Python would complain again when it flushes the stream at exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), self._stream.fileno())


def width_of(text: str) -> int:
    if text.isascii():
        return len(text)
    from rich.cells import cell_len

    return cell_len(text)
