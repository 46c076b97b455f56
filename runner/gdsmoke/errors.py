"""Exit codes, and the one error that users are meant to see."""

from enum import IntEnum


class ExitCode(IntEnum):
    GREEN = 0
    RED = 1
    NOT_RUN = 2


class UsageError(Exception):
    """The run cannot be made. The message names the file, the place and the cause."""
