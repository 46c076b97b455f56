"""Exit codes, and the errors that users are meant to see."""

from collections.abc import Iterable
from enum import IntEnum
from pathlib import Path
from typing import Any


class ExitCode(IntEnum):
    GREEN = 0
    RED = 1
    NOT_RUN = 2


class UsageError(Exception):
    """The run cannot be made. The message names the file, the place and the cause."""


class BadKeyError(Exception):
    """A mistake at one key of a manifest. The loader adds the file, and the row or target."""

    def __init__(self, key: str, cause: str) -> None:
        super().__init__(f"key {key}: {cause}")


def suggestion(word: str, known: Iterable[str]) -> str:
    import difflib

    nearest = difflib.get_close_matches(word, list(known), n=1)
    return f' (did you mean "{nearest[0]}"?)' if nearest else ""


def read_text(path: Path) -> str:
    """Reads the text of a file that a user wrote."""
    try:
        return path.read_text(encoding="utf-8-sig")
    except OSError as error:
        raise UsageError(f"{path}: cannot be read: {error.strerror}") from None
    except UnicodeDecodeError as error:
        line = error.object.count(b"\n", 0, error.start) + 1
        raise UsageError(f"{path}:{line}: not UTF-8 text; save the file as UTF-8") from None


def read_toml(path: Path) -> dict[str, Any]:
    import tomli

    try:
        return tomli.loads(read_text(path))
    except (ValueError, RecursionError) as error:
        raise UsageError(f"{path}: not valid TOML: {error}") from None
