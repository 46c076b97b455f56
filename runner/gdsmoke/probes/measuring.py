"""Measures the rows of one run in a probed copy."""

import hashlib
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

from gdsmoke.probes.hits import HITS_VARIABLE, read_hits
from gdsmoke.probes.probed_copy import ProbedCopy, ProbedFile
from gdsmoke.results import MeasuredFile


@dataclass(frozen=True)
class Measuring:
    project: Path  # The user's files lie here.
    probed: ProbedCopy
    hits: Path  # Each row has a folder in here.

    def environment(self, row: str) -> dict[str, str]:
        folder = self._folder_of(row)
        folder.mkdir(parents=True, exist_ok=True)
        return {HITS_VARIABLE: str(folder)}

    def collect(self, rows: Iterable[str]) -> tuple[list[MeasuredFile], list[str]]:
        """Gives the files, by their absolute paths, and a note on each that could not be probed."""
        rows_by_probe = defaultdict(list)
        for row in rows:
            for probe in read_hits(self._folder_of(row)):
                rows_by_probe[probe].append(row)
        files = sorted(self.probed.files().items())
        return (
            [_measured(self.project / name, file, rows_by_probe) for name, file in files if file.points],
            [f"res://{name} is not measured, as {file.refusal}" for name, file in files if file.refusal],
        )

    def _folder_of(self, row: str) -> Path:
        return self.hits / hashlib.sha256(row.encode()).hexdigest()[:16]


def _measured(path: Path, file: ProbedFile, rows_by_probe: dict[int, list[str]]) -> MeasuredFile:
    lines: dict[int, set[str]] = defaultdict(set)
    outcomes: dict[int, dict[str, bool]] = defaultdict(dict)
    for probe, line, outcome in file.points:
        if outcome:
            outcomes[line][f"{line}->{outcome}"] = probe in rows_by_probe
        else:
            lines[line].update(rows_by_probe.get(probe, ()))
    # To coverage.py a line with one way out, as a `match` with one arm is, does not branch.
    branches = {
        name: taken
        for line in sorted(outcomes)
        for name, taken in outcomes[line].items()
        if len(outcomes[line]) > 1
    }
    return MeasuredFile.of(str(path), "GDScript", file.source, lines, branches)
