"""`gdsmoke baseline`: runs the rows, and records the errors that they log as known."""

from argparse import Namespace
from dataclasses import replace
from pathlib import Path

from gdsmoke.cli.check import check_manifest
from gdsmoke.cli.shared import conclude, request_of, run_plan
from gdsmoke.errors import ExitCode
from gdsmoke.judging.known_errors import next_baseline
from gdsmoke.manifest.baseline import Baseline, write_baseline
from gdsmoke.manifest.load import load_manifest
from gdsmoke.manifest.model import Manifest
from gdsmoke.reports.terminal import Terminal
from gdsmoke.reports.text import counted
from gdsmoke.results import RunRecord
from gdsmoke.running.planning import plan_run


def main(options: Namespace) -> int:
    manifest, terminal = _manifest_at(options.manifest), Terminal()
    old = manifest.baseline
    recording = replace(manifest, baseline=replace(old, recording=True))
    record = run_plan(plan_run(recording, request_of(options)), options, terminal)
    if record.exit_code is ExitCode.NOT_RUN:
        notes = ["nothing was recorded, since the run has no verdict"]
    elif (new := next_baseline(old, record)) == old:
        notes = [f"there is nothing new to record; {counted(len(old.errors), 'error')} known"]
    else:
        notes = [
            f"wrote {write_baseline(Path(manifest.name).parent, new)}, {_changes(old, new)}",
            *_lost_passes(old, new),
        ]
    return conclude(replace(record, notes=[*record.notes, *notes, *_still_red(record)]), options, terminal)


def _manifest_at(path: Path) -> Manifest:
    """A project without a manifest has only what `gdsmoke check` finds, so whatever else is known is gone."""
    path = path / "manifest.toml" if path.is_dir() else path
    if path.name == "manifest.toml" and not path.exists() and path.with_name("project.godot").is_file():
        return replace(check_manifest(path.parent, {}, {}), is_stand_in=False)
    return load_manifest(path)


def _changes(old: Baseline, new: Baseline) -> str:
    added, removed = len(new.errors - old.errors), len(old.errors - new.errors)
    return f"with {counted(len(new.errors), 'known error')}: {added} added, {removed} removed"


def _lost_passes(old: Baseline, new: Baseline) -> list[str]:
    return [
        f"{item} must now pass only {new.passes.get(item, 0)} checks, where it had to pass {count}"
        for item, count in old.passes.items()
        if new.passes and new.passes.get(item, 0) < count
    ]


def _still_red(record: RunRecord) -> list[str]:
    red = sum(result.outcome.red for result in record.results)
    why = "a failed check, a wrong exit, a crash or a time-out is never recorded; mend it, or set xfail"
    return [f"{counted(red, 'item')} still red: {why}"] if red else []
