"""Removes the reports of an earlier run first of all, so that a refused run leaves no old green."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path

from gdsmoke.reports.files import FORMATS
from gdsmoke.results import RECORD_HEAD

_OPTIONS = [f"--{name}" for name in (*FORMATS, "lcov", "cov-xml", "cov-html")]
# A slip on the command line may name any file, so only one that begins as our reports do is removed.
_OUR_REPORT = (
    RECORD_HEAD + rb'|## gdsmoke: |SF:|<(?s:.*)(?:name="gdsmoke"|<title>[A-Z ]+: |coverage\.py|coverage_html)'
)
_HEAD_BYTES = 2048


def remove_stale_reports(arguments: Sequence[str]) -> None:
    """Reads only the options of the reports, since the rest of the command line may be what is refused."""
    words = [part for word in arguments for part in (word.split("=", 1) if word.startswith("--") else [word])]
    reports = dict(_reports_among(words))
    inputs = {
        Path(word).resolve() for at, word in enumerate(words) if word.endswith(".json") and at not in reports
    }
    for path in reports.values():
        with suppress(OSError):  # Writing the new report will meet the same error, and say so.
            if path.is_file() and path.resolve() not in inputs and _is_our_report(path):
                path.unlink()


def _reports_among(words: list[str]) -> Iterator[tuple[int, Path]]:
    """Gives each report with the position of its word. An option may be shortened, as argparse allows."""
    for at, word in enumerate(words[:-1], 1):
        options = [each for each in _OPTIONS if each.startswith(word)]
        if len(options) == 1:
            yield at, Path(words[at], "index.html" if options == ["--cov-html"] else "")


def _is_our_report(path: Path) -> bool:
    with path.open("rb") as file:
        return bool(re.match(_OUR_REPORT, file.read(_HEAD_BYTES)))
