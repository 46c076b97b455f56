"""Has coverage.py measure the Python processes of a command target, and reads what it found."""

import json
import tokenize
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from gdsmoke.results import MeasuredFile

ROW_VARIABLE = "GDSMOKE_COVERAGE_ROW"


def write_settings(folder: Path, source: Sequence[str], omit: Sequence[str]) -> Path:
    import tomlkit

    settings = {
        "data_file": str(folder / "data"),
        "source": source,
        "omit": omit,
        "branch": True,
        "parallel": True,
        "context": f"${{{ROW_VARIABLE}}}",
        "patch": ["_exit"],
        "disable_warnings": ["module-not-imported", "no-data-collected", "module-not-measured"],
    }
    file = folder / "settings.toml"
    folder.mkdir(parents=True)
    file.write_text(tomlkit.dumps({"tool": {"coverage": {"run": settings}}}), encoding="utf-8")
    return file


def read_measured(folder: Path) -> tuple[list[MeasuredFile], list[str]]:
    """Gives the files, by their absolute paths, or else a note on why there are none."""
    from coverage import Coverage, CoverageException

    if not any(folder.glob("data.*")):
        return [], []
    coverage = Coverage(data_file=str(folder / "data"), config_file=False, branch=True)
    try:
        coverage.combine([str(folder)], strict=True)
        coverage.json_report(outfile=str(folder / "report.json"), show_contexts=True)
    except CoverageException as error:
        return [], [f"Python is not measured: {error}"]
    files = json.loads((folder / "report.json").read_bytes())["files"]
    return [_measured(name, facts, coverage.branch_stats(name)) for name, facts in files.items()], []


def _measured(name: str, facts: dict[str, Any], exits: dict[int, tuple[int, int]]) -> MeasuredFile:
    lines: dict[int, set[str]] = {line: set() for line in facts["missing_lines"]}
    # A statement of several lines may be recorded at a later one, and then has no row's name.
    lines |= {line: set(facts["contexts"].get(str(line), [""])) for line in facts["executed_lines"]}
    missing = [tuple(arc) for arc in facts["missing_branches"]]
    branches = {}
    for line, (total, _) in sorted(exits.items()):
        ends = sorted(end for start, end in (*missing, *facts["executed_branches"]) if start == line)
        for index in range(total):
            # A branch that a pragma excuses counts as taken, and is not listed.
            is_named = len(ends) == total and ends[index] > 0
            outcome = str(ends[index]) if is_named else "exit"
            outcome += f"#{index + 1}" if f"{line}->{outcome}" in branches else ""
            branches[f"{line}->{outcome}"] = index >= len(ends) or (line, ends[index]) not in missing
    with tokenize.open(name) as source:
        return MeasuredFile.of(str(Path(name).resolve()), "Python", source.read(), lines, branches)
