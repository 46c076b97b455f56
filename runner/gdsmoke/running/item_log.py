"""Copies all that an item's processes print, as they print it, to a file and to the user."""

import hashlib
import re
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

from gdsmoke.errors import UsageError
from gdsmoke.process.lines import LineCutter
from gdsmoke.process.supervisor import Sink

_UNSAFE_IN_A_NAME = re.compile(r"[^\w.+\[\]-]|^[.-]")
_LONGEST_NAME = 60
_MOST_LIVE_CHARACTERS = 2**20


def make_log_folder(folder: Path) -> Path:
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise UsageError(f"{folder}: the folder for --logs cannot be made: {error.strerror}") from None
    return folder.absolute()


def log_name(item: str) -> str:
    """A name that had to be changed gets a digest, so that two items never share a file on any system."""
    name = _UNSAFE_IN_A_NAME.sub("_", item)[:_LONGEST_NAME].lower()
    digest = hashlib.sha256(item.encode(errors="replace")).hexdigest()[:8]
    return f"{name}.log" if name == item else f"{name}-{digest}.log"


class ItemLog:
    def __init__(self, file: Path | None = None, echo: Callable[[str], None] | None = None) -> None:
        self.file = file
        self.failure = ""
        self._echo = echo
        self._echoed = 0
        self._lock = threading.Lock()
        self._store("", "w")

    @contextmanager
    def copying(self, command: str, *sinks: Sink) -> Iterator[tuple[Sink, ...]]:
        """Gives sinks that feed the given ones and the log. The streams meet only at the ends of lines."""
        if not (self.file or self._echo):
            yield sinks
            return
        self._add(f"$ {command}\n")
        cutters = [LineCutter() for _ in sinks]
        try:
            yield tuple(map(self._beside, sinks, cutters))
        finally:
            for cutter in cutters:
                self._add(cutter.finish())

    def _beside(self, sink: Sink, cutter: LineCutter) -> Sink:
        def feed(chunk: bytes) -> None:
            sink(chunk)
            self._add(cutter.feed(chunk))

        return feed

    def _add(self, text: str) -> None:
        with self._lock:
            self._store(text, "a")
            if text and self._echo and self._echoed <= _MOST_LIVE_CHARACTERS:
                self._echo("\n".join(f"| {line}" for line in text.removesuffix("\n").split("\n")))
                self._echoed += len(text)
                if self._echoed > _MOST_LIVE_CHARACTERS:
                    self._echo("The rest is not shown; --logs DIR keeps all of it.")

    def _store(self, text: str, mode: str) -> None:
        if self.file and not self.failure:
            try:
                with self.file.open(mode, encoding="utf-8", errors="backslashreplace") as log:
                    log.write(text)
            except OSError as error:
                self.failure = f"its log in {self.file.parent} is incomplete: {error.strerror}"
