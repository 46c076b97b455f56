"""Cuts a stream of bytes into clean lines, and keeps a bounded log of them."""

import re
from collections import deque

_ANSI = r"\x1b(?:\[[0-?]*[ -/]*[@-~]|\][^\x07\x1b\n]{0,2000}(?:\x07|\x1b\\)|\(B)"
_LONGEST_LINE = 256 * 1024
_OVERLAP = 1024
_LOG_PART = 16 * 1024


class LineCutter:
    def __init__(self) -> None:
        self._unfinished = b""

    def feed(self, chunk: bytes) -> str:
        """Gives the lines that this chunk completes."""
        whole, newline, self._unfinished = (self._unfinished + chunk).rpartition(b"\n")
        whole += newline
        if len(self._unfinished) > _LONGEST_LINE:
            # An endless line is judged in pieces, which overlap so that no marker falls in a cut.
            whole += self._unfinished + b"\n"
            self._unfinished = "…".encode() + self._unfinished[-_OVERLAP:]
        return _clean(whole)

    def finish(self) -> str:
        return self.feed(b"\n") if self._unfinished else ""


class BoundedLog:
    """Keeps the start and the end of the output."""

    def __init__(self) -> None:
        self._head = ""
        self._tail: deque[str] = deque()
        self._tail_size = 0
        self._size = 0

    def add(self, text: str) -> None:
        self._size += len(text)
        room = _LOG_PART - len(self._head)
        self._head += text[:room]
        if rest := text[room:][-_LOG_PART:]:
            self._tail.append(rest)
            self._tail_size += len(rest)
            while self._tail_size - len(self._tail[0]) >= _LOG_PART:
                self._tail_size -= len(self._tail.popleft())

    def __str__(self) -> str:
        tail = "".join(self._tail)[-_LOG_PART:]
        left_out = self._size - len(self._head) - len(tail)
        return self._head + (f"\n[{left_out} characters left out]\n" if left_out else "") + tail


def without_colour(text: str) -> str:
    return re.sub(_ANSI, "", text) if "\x1b" in text else text


def _clean(data: bytes) -> str:
    return without_colour(
        data.decode(errors="replace").replace("\r\n", "\n").replace("\r", "\n").replace("\0", "")
    )
