"""What a scan reports, and the walk over a folder that both languages share."""

from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Literal, NamedTuple

Kind = Literal["randomness", "table_read", "ui", "number", "unreadable"]
Hit = tuple[int, Kind, str]
"""A line, what is wrong there, and the offending text."""

ADVICE: dict[Kind, str] = {
    "randomness": "take a generator from RngService",
    "table_read": "read tables through ConfigDB",
    "ui": "the rules must run without a window",
    "number": "a gameplay figure belongs in a table",
    "unreadable": "it could not be scanned",
}
# Counting needs these.
PLAIN_NUMBERS = (0, 1)


class Finding(NamedTuple):
    path: Path
    line: int
    kind: Kind
    text: str

    @property
    def is_warning(self) -> bool:
        return self.kind == "number"

    def __str__(self) -> str:
        return f"{self.path}:{self.line}: {self.kind}: {self.text} ({ADVICE[self.kind]})"


def scan_folder(folder: Path, suffix: str, scan: Callable[[str, str], Iterable[Hit]]) -> list[Finding]:
    """`scan` gets each file's text and its path within the folder. An empty folder is no pass."""
    paths = sorted(folder.rglob(f"*{suffix}"))
    if not paths:
        return [Finding(folder, 0, "unreadable", f"there is no {suffix} file")]
    findings = []
    for path in paths:
        try:
            hits = sorted(set(scan(path.read_text("utf-8-sig"), path.relative_to(folder).as_posix())))
        except (OSError, ValueError, SyntaxError) as error:
            hits = [(getattr(error, "lineno", 0), "unreadable", str(error))]
        findings += [Finding(path, *hit) for hit in hits]
    return findings
