"""Removes the reports of an earlier run first of all, so that a refused run leaves no old green."""

import re
from argparse import ArgumentError, ArgumentParser
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from gdsmoke.reports.files import FORMATS

# A slip on the command line may name any file, so only one that begins as our reports do is removed.
_OUR_REPORT = re.compile(
    rb'\{\s*"format": \d+,\s*"manifest"|## gdsmoke: |<(?s:.*)(?:name="gdsmoke"|<title>[A-Z ]+: )'
)
_HEAD_BYTES = 2048


def remove_stale_reports(arguments: Sequence[str]) -> None:
    """Reads only the options of the reports, since the rest of the command line may be what is refused."""
    parser = ArgumentParser(add_help=False, exit_on_error=False, allow_abbrev=False)
    for name in FORMATS:
        parser.add_argument(f"--{name}", type=Path)
    with suppress(ArgumentError):
        options, others = parser.parse_known_args(arguments)
        inputs = {Path(word).resolve() for word in others if word.endswith(".json")}
        for path in filter(None, vars(options).values()):
            with suppress(OSError):  # Writing the new report will meet the same error, and say so.
                if path.is_file() and path.resolve() not in inputs and _is_our_report(path):
                    path.unlink()


def _is_our_report(path: Path) -> bool:
    with path.open("rb") as file:
        return bool(_OUR_REPORT.match(file.read(_HEAD_BYTES)))
