"""Sums up what coverage.py measured inside the processes of command targets."""

import io
import json
from dataclasses import dataclass
from pathlib import Path

from gdsmoke.targets.command import coverage_folder


@dataclass(frozen=True)
class Measured:
    report: str
    branch_percent: float


def collect(scratch: Path) -> Measured:
    from coverage import Coverage, CoverageException

    folder = coverage_folder(scratch)
    coverage = Coverage(data_file=str(folder / "data"), config_file=False, branch=True)
    report = io.StringIO()
    try:
        coverage.combine([str(folder)], strict=True)
        coverage.report(file=report, show_missing=True, skip_covered=True, precision=1)
        coverage.json_report(outfile=str(folder / "totals.json"))
    except CoverageException:
        return Measured("Nothing was measured: --cov needs a command target whose Python has coverage.py.", 0)
    totals = json.loads((folder / "totals.json").read_bytes())["totals"]
    covered, branches = totals["covered_branches"], totals["num_branches"]
    percent = 100 * covered / branches if branches else 100
    return Measured(f"{report.getvalue()}Branches covered: {covered} of {branches} ({percent:.1f}%)", percent)
