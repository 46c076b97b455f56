"""Exit codes, and the one error that users are meant to see."""

from enum import IntEnum
from pathlib import Path


class ExitCode(IntEnum):
    GREEN = 0
    RED = 1
    NOT_RUN = 2


class UsageError(Exception):
    """The run cannot be made. The message names the file, the place and the cause."""


def read_text(path: Path) -> str:
    """The text of a file that a user wrote."""
    try:
        return path.read_text(encoding="utf-8-sig")
    except OSError as error:
        raise UsageError(f"{path}: cannot be read: {error.strerror}") from None
    except UnicodeDecodeError as error:
        line = error.object.count(b"\n", 0, error.start) + 1
        raise UsageError(f"{path}:{line}: not UTF-8 text; save the file as UTF-8") from None
