"""Gathers what the targets of a run measured, and sums it up."""

import os
from collections.abc import Collection
from dataclasses import dataclass, replace
from pathlib import Path

from gdsmoke.judging.coverage import join_files, share_of, shares_by_language, threshold_problems
from gdsmoke.results import MeasuredFile, RunRecord
from gdsmoke.running.context import Context

_NOTHING = (
    "Nothing was measured: --cov needs a command target whose Python has coverage.py, or a Godot target"
    " with scripts. Beside a command target, a Godot target is measured only if it has cov_source."
)
_UNMEASURED = (
    'target "{}" ran, but nothing of it was measured: check its cov_source, and that a Python has coverage.py'
)


@dataclass(frozen=True)
class Measurement:
    files: list[MeasuredFile]
    notes: list[str]
    unmeasured: list[str]  # These targets ran to be measured, and gave no file.


def collect(context: Context, rows: Collection[str]) -> Measurement:
    """Call it before the run ends, while the targets still hold their data."""
    found = [target.measured(rows) for target in context.targets.values()]
    unmeasured = [
        name
        for (name, target), (files, _) in zip(context.targets.items(), found, strict=True)
        if not files and target.should_have_measured()
    ]
    files, differing = join_files(file for files, _ in found for file in files)
    notes = [note for _, notes in found for note in notes]
    notes += [f"{path} differs between targets, and is measured on the first alone" for path in differing]
    from gdsmoke.running.reached import remember_reached

    remember_reached(context.manifest_path, files, rows)
    # Shards may run in different folders, but their files lie alike around the manifest.
    folder = context.folder.resolve()
    return Measurement(
        [replace(file, path=_from(folder, file.path)) for file in files],
        list(dict.fromkeys(notes)),
        unmeasured,
    )


def with_coverage(record: RunRecord, least: float) -> RunRecord:
    """Sums up the record's measured files, and makes the run red if too few branches were taken."""
    files, text = record.measured or [], _NOTHING
    if files:
        from gdsmoke.reports.coverage import table_of  # It brings in coverage.py.

        shares = shares_by_language(files)
        parts = [f"\n  {language}: {share}" for language, share in shares.items() if len(shares) > 1]
        text = f"{table_of(record)}Branches covered: {share_of(files)}{''.join(parts)}"
    gaps = [_UNMEASURED.format(name) for name in record.unmeasured if files]
    problems = [*record.problems, *threshold_problems(files, least), *(gaps if least else [])]
    return replace(record, coverage="\n".join([text, *([] if least else gaps)]), problems=problems)


def _from(folder: Path, path: str) -> str:
    on_same_drive = Path(path).drive == folder.drive
    return Path(os.path.relpath(path, folder) if on_same_drive else path).as_posix()
