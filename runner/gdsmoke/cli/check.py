"""`gdsmoke check`: one check row, for a project that needs no manifest."""

from argparse import Namespace
from dataclasses import replace
from pathlib import Path

from gdsmoke.cli.shared import report_files, request_of, run_plan
from gdsmoke.errors import UsageError
from gdsmoke.manifest.load import build_manifest
from gdsmoke.manifest.model import Check, Manifest
from gdsmoke.reports.files import write_reports
from gdsmoke.reports.terminal import Terminal
from gdsmoke.running.planning import plan_run


def main(options: Namespace) -> int:
    keys = {"exclude": options.exclude, "addons": options.addons, "timeout": options.timeout}
    manifest = check_manifest(options.project, keys, {"import_timeout": options.import_timeout})
    terminal = Terminal()
    record = run_plan(plan_run(manifest, request_of(options)), options, terminal)
    try:
        terminal.show_findings(record)
    finally:
        write_reports(record, report_files(options))
    terminal.raise_if_lost()
    return record.exit_code


def check_manifest(project: Path, row_keys: dict[str, object], target_keys: dict[str, object]) -> Manifest:
    """Makes a manifest whose one row checks a private copy, since even an import writes into a project."""
    settings = project if project.name == "project.godot" else project / "project.godot"
    if not settings.is_file():
        raise UsageError(f"there is no project.godot in {settings.parent.absolute()}")
    document = {"targets": {"godot": {"project": ".", **target_keys}}, "smoke": [{"check": True, **row_keys}]}
    manifest = build_manifest(settings, document)
    (row,), (target,) = manifest.rows, manifest.targets.values()
    assert isinstance(row.kind, Check)
    flags = [*(f"--exclude={each}" for each in row.kind.exclude), *["--addons"] * row.kind.addons]
    kind = replace(row.kind, command=("gdsmoke", "check", str(settings.parent), *flags))
    targets = {target.name: target.in_private_copy()}
    return replace(manifest, rows=(replace(row, kind=kind),), targets=targets, is_stand_in=True)
