"""`gdsmoke baseline`: runs the rows, and records the errors that they log as known."""

from argparse import Namespace
from dataclasses import replace
from pathlib import Path

from gdsmoke.checking.verdict import is_finding
from gdsmoke.cli.check import check_manifest
from gdsmoke.cli.parser import CHECK_TIMEOUT, timeout_flags
from gdsmoke.cli.shared import conclude, request_of, run_plan
from gdsmoke.errors import ExitCode, UsageError
from gdsmoke.judging.known_errors import next_baseline
from gdsmoke.manifest.baseline import Baseline, write_baseline
from gdsmoke.manifest.load import load_manifest
from gdsmoke.manifest.model import Manifest
from gdsmoke.phrases import counted
from gdsmoke.reports.terminal import Terminal
from gdsmoke.results import RunRecord
from gdsmoke.running.planning import plan_run


def main(options: Namespace) -> int:
    manifest, terminal = _manifest_of(options), Terminal()
    old = manifest.baseline
    # A check cannot tell whether the errors of rows are gone. A manifest of another name may have some.
    own = Baseline(frozenset(filter(is_finding, old.errors))) if manifest.is_stand_in else old
    recording = replace(manifest, baseline=replace(own, recording=True), is_stand_in=False)
    record = run_plan(plan_run(recording, request_of(options)), options, terminal)
    new = next_baseline(own, record)
    if manifest.is_stand_in:
        new = Baseline(new.errors | (old.errors - own.errors), old.passes)
    if record.exit_code is ExitCode.NOT_RUN:
        notes = ["nothing was recorded, since the run has no verdict"]
    elif new == old:
        notes = [f"there is nothing new to record; {counted(len(old.errors), 'error')} known"]
    else:
        notes = [
            f"wrote {write_baseline(Path(manifest.name).parent, new)}, {_changes(old, new)}",
            *_lost_passes(old, new),
        ]
    return conclude(replace(record, notes=[*record.notes, *notes, *_still_red(record)]), options, terminal)


def _manifest_of(options: Namespace) -> Manifest:
    """A project without a manifest has only what `gdsmoke check` finds."""
    path: Path = options.manifest
    if path.name == "manifest.toml" and not path.exists() and path.with_name("project.godot").is_file():
        return replace(check_manifest(path.parent, options), unlisted_tests="ignore")
    manifest = load_manifest(path)
    if options.exclude or options.addons or timeout_flags(options, CHECK_TIMEOUT):
        raise UsageError(
            f"{path}: the options of check are for a project without a manifest; give its row the keys"
        )
    return manifest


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
