"""Decides which bans hold in which files, and scans those files."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from fnmatch import fnmatchcase
from pathlib import Path
from typing import NamedTuple

from gdrules.smoke.scan.findings import Finding, Hit, Kind

STATUS_BANS: set[Kind] = {"randomness", "generator", "table_read", "file_read", "ui"}
GAMEPLAY_BANS: set[Kind] = {"randomness", "table_read", "number"}
CONFIG_BANS: set[Kind] = {"ui"}


class Scopes(NamedTuple):
    """Each field lists files, folders or glob patterns, from the top of the scanned folder."""

    status: Sequence[str]
    gameplay: Sequence[str]
    config: Sequence[str]
    table: Sequence[str] = ()

    def bans(self, path: str) -> set[Kind]:
        bans = set(STATUS_BANS) if matches(path, self.status) else set()
        # ConfigDB and RngService exist to do what gameplay code may not.
        if matches(path, self.config):
            return bans | CONFIG_BANS
        return bans | GAMEPLAY_BANS if matches(path, self.gameplay) else bans


def matches(path: str, patterns: Iterable[str]) -> bool:
    names = (pattern.removeprefix("res://").removeprefix("./").rstrip("/") for pattern in patterns)
    return any(
        name in ("", ".") or fnmatchcase(path, name) or fnmatchcase(path, f"{name}/*") for name in names
    )


def scan_files(
    files: Mapping[str, Path], scopes: Scopes, scan: Callable[[str], Iterable[Hit]]
) -> list[Finding]:
    """`scan` gives all that a text does which some scope bans. A file in no scope is not read."""
    findings = []
    for name, path in files.items():
        if bans := scopes.bans(name):
            try:
                hits = sorted({hit for hit in scan(path.read_text("utf-8-sig")) if hit[1] in bans})
            except (OSError, ValueError, SyntaxError) as error:
                hits = [(getattr(error, "lineno", 0), "unreadable", str(error))]
            findings += [Finding(path, *hit) for hit in hits]
    return findings
