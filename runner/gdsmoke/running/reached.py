"""Remembers which rows reached each file when it was last measured, so that `watch` can run those first."""

import os
from collections.abc import Collection
from contextlib import suppress
from pathlib import Path

from gdsmoke.godot.records import read_cache, write_cache
from gdsmoke.results import MeasuredFile
from gdsmoke.running.history import state_folder

_REACHED = "reached.json"


def rows_that_reached(manifest_path: Path, file: Path) -> list[str]:
    """Names the rows that ran a line of this file when each was last measured. It is empty if none was."""
    return list(read_cache(state_folder(manifest_path) / _REACHED).get(os.path.realpath(file), []))


def remember_reached(manifest_path: Path, files: list[MeasuredFile], rows: Collection[str]) -> None:
    record = state_folder(manifest_path) / _REACHED
    reached = read_cache(record)
    for file in files:
        path = os.path.realpath(file.path)
        reached[path] = [
            *(row for row in reached.get(path, []) if row not in rows),
            *filter(None, file.reached),
        ]
    with suppress(OSError):  # This only orders later runs.
        record.parent.mkdir(parents=True, exist_ok=True)
        write_cache(record, reached)
