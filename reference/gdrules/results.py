"""Builds the results of the systems' calls, accepted or refused."""

from typing import Any

from gdrules.config import ConfigDB

Plain = dict[str, Any]


class RefusedError(Exception):
    """A rule raises this before anything has changed.

    It never leaves a system, whose result carries the code.
    """

    def __init__(self, code: str, reason: str) -> None:
        super().__init__(reason)
        self.code = code


def require(condition: object, code: str, reason: str) -> None:
    if not condition:
        raise RefusedError(code, reason)


def accepted(**parts: object) -> Plain:
    return {"ok": True, "error": None, **parts}


def refused(refusal: RefusedError, config: ConfigDB, **parts: object) -> Plain:
    """The result has only the code. The reason goes to the ConfigDB's diagnostics."""
    config.diagnose(refusal.code, str(refusal))
    return {"ok": False, "error": refusal.code, **parts}
