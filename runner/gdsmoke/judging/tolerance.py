"""Decides which logged errors are tolerated: by a row's `allow_errors`, or by the baseline."""

import re
from collections.abc import Iterator

from gdsmoke.judging.error_blocks import ErrorBlock, Origin
from gdsmoke.judging.patterns import Patterns
from gdsmoke.manifest.baseline import Baseline
from gdsmoke.results import KnownError, Tolerance

# Only such a pattern is held against an error's place, so that "audio" does not excuse all of res://audio/.
_NAMES_A_FILE = re.compile(r"res:|\.(?:gd|gdshader|tscn|tres|cs|py)\b")
# These parts of a message change from run to run, or with any edit above the error.
_CHANGING = [
    (re.compile(pattern), replacement)
    for pattern, replacement in (
        (r"(?<=\w)#-?\d+(?=>)", "#ID"),  # <Node2D#28689040661>
        (r"(@\w+@)\d+", r"\1ID"),  # The engine names a node @Timer@12.
        (r"\b0x[0-9a-fA-F]{6,}\b", "ADDRESS"),
        (r"(?<![\w.])-?\d{10,}\b", "ID"),  # Instance ids, RIDs and timestamps are this long.
        (r"\b(RID\(|[Ii]nstance ID:? )\d+", r"\1ID"),
        (r"(\.(?:gd|gdshader|tscn|tres|godot|cfg|cs)(?:::\w+)?):\d+", r"\1"),
        (r"\b(at line|on line) \d+", r"\1 N"),
    )
]
_LONGEST_MESSAGE = 1000


class Tolerances:
    """The tolerances of one process. `folders` gives the words that stand for this machine's paths."""

    def __init__(
        self, allow_errors: tuple[str, ...], baseline: Baseline, patterns: Patterns, folders: dict[str, str]
    ) -> None:
        self._allow_errors = allow_errors
        self._baseline = baseline
        self._patterns = patterns
        self._folders = folders

    def of_line(self, line: str) -> list[Tolerance]:
        return [Tolerance(pattern) for pattern in self._allowing([line], "")]

    def of_error(self, block: ErrorBlock, *, may_be_known: bool) -> list[Tolerance]:
        """Gives every pattern that matches, so that none of them is later called unused."""
        if allowing := [Tolerance(pattern) for pattern in self._allowing(block.lines, block.place)]:
            return allowing
        if not may_be_known or is_never_known(block):
            return []
        error = self._identity(block)
        return [Tolerance(error=error)] if self._baseline.tolerates(error) else []

    def _allowing(self, lines: list[str], place: str) -> Iterator[str]:
        for pattern in self._allow_errors:
            as_reported = [f"{place}: {lines[0]}"] if place and _NAMES_A_FILE.search(pattern) else []
            if self._patterns.matching(pattern, [*lines, *as_reported]):
                yield pattern

    def _identity(self, block: ErrorBlock) -> KnownError:
        message = "\n".join(block.lines)
        for folder, word in self._folders.items():
            message = message.replace(folder, word)
        file = (block.place or block.engine_place).rpartition(":")[0].removeprefix("./")
        return KnownError(file, block.function, lasting_text(message))


def lasting_text(message: str) -> str:
    """Takes ids, addresses and line numbers out of a message."""
    for pattern, replacement in _CHANGING:
        message = pattern.sub(replacement, message[: 2 * _LONGEST_MESSAGE])
    return message[:_LONGEST_MESSAGE].strip()


def is_never_known(block: ErrorBlock) -> bool:
    """A failed `assert` is a failed check. A traceback is the reference's, which has no old errors."""
    failed_check = block.lines[0].startswith("SCRIPT ERROR: Assertion failed")
    return failed_check or block.origin not in (Origin.SCRIPT, Origin.ENGINE, Origin.GAME)
