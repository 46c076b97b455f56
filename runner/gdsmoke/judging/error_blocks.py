"""Gathers the several lines of an engine error or a Python traceback into one report."""

import re
from dataclasses import dataclass, field
from enum import Enum, auto

# Text without any of these, in lower case, opens no block.
CLUES = ("error", "warning", "traceback", 'file "', "crash")

_HEADER = re.compile(r"[\s\ufeff]*+(?:USER )?(?:(?P<script>SCRIPT )|SHADER )?(?P<level>ERROR|WARNING):")
_IN_MID_LINE = re.compile(r"SCRIPT ERROR: .*")
_GLUED_TO_MARKER = re.compile(r"(?<=[\w.])SCRIPT ERROR: .*")
_TRACEBACK = re.compile(r'.*Traceback \(most recent call last\):$|  File ".+", line \d+$')
_CRASH_BANNER = re.compile(r"(?:handle_crash|CrashHandlerException): Program crashed|Fatal Python error:")
_AT = re.compile(r"\s+at: (?P<function>[^(]*+)\((?P<place>.*)\)$")
_BACKTRACE = re.compile(r"\s+(?:\S+ backtrace \(most recent|\[\d+\] )")
_SCRIPT_PLACE = re.compile(r"res://[^:\"]{1,500}(?:::\w+)?:\d+")
_PYTHON_PLACE = re.compile(r'[\s|]+File "(.+)", line (\d+)')
_MOST_CHARACTERS = 20_000


class Origin(Enum):
    SCRIPT = auto()
    PYTHON = auto()
    ENGINE = auto()
    GAME = auto()  # This is a push_error, or a print that only looks like an error.
    CRASH = auto()
    WARNING = auto()


@dataclass
class ErrorBlock:
    origin: Origin
    lines: list[str]
    place: str = ""  # This is the innermost place in the user's files.
    engine_place: str = ""
    function: str = ""
    # Lines that are part of the message only if the engine's `at:` line follows them.
    undecided: list[str] = field(default_factory=list)
    located: bool = False
    _size: int = 0

    def take(self, line: str) -> bool:
        """Says whether the line belongs to this block."""
        if self.origin is Origin.PYTHON:
            return self._take_traceback(line)
        if self.located:
            return self._take_backtrace(line)
        if at := _AT.match(line):
            self._locate(at["function"].strip(), at["place"])
            return True
        self._size += len(line)
        if self._size > _MOST_CHARACTERS or _HEADER.match(line):
            return False
        self.undecided.append(line)
        return True

    def _locate(self, function: str, place: str) -> None:
        self.located = True
        self.lines += self.undecided
        self.undecided = []
        if self.origin is Origin.GAME and function != "push_error":
            self.origin = Origin.CRASH if function == "crash" else Origin.ENGINE
        self.engine_place, self.function = place, function
        if found := _SCRIPT_PLACE.search(f"{place} {self.lines[0]}"):
            self.place = found[0]

    def _take_backtrace(self, line: str) -> bool:
        if not _BACKTRACE.match(line):
            return False
        if not self.place and (found := _SCRIPT_PLACE.search(line)):
            self.place = found[0]
            self.function = line.partition("] ")[2].partition(" (")[0]
        return True

    def _take_traceback(self, line: str) -> bool:
        if self.located:
            return False
        if frame := _PYTHON_PLACE.match(line):
            self.place = f"{frame[1]}:{frame[2]}"
        elif not line.startswith(" "):
            self.lines, self.located = [line], True
        return True


def open_block(line: str, *, is_marker: bool) -> ErrorBlock | None:
    if header := _HEADER.match(line):
        level = Origin.WARNING if header["level"] == "WARNING" else Origin.GAME
        return ErrorBlock(
            Origin.SCRIPT if header["script"] and level is Origin.GAME else level, [line.strip()]
        )
    if glued := (_GLUED_TO_MARKER if is_marker else _IN_MID_LINE).search(line):
        return ErrorBlock(Origin.SCRIPT, [glued[0]])
    if is_marker:
        return None
    if _TRACEBACK.match(line):
        block = ErrorBlock(Origin.PYTHON, ["a Python traceback"])
        block.take(line if line.startswith(" ") else " ")
        return block
    return ErrorBlock(Origin.CRASH, [line], located=True) if _CRASH_BANNER.match(line) else None
