"""`gdsmoke check`: one check row, for a project that needs no manifest."""

from argparse import Namespace
from dataclasses import replace
from pathlib import Path

from gdsmoke.checking.verdict import findings_only
from gdsmoke.cli.parser import CHECK_TIMEOUT, timeout_flags
from gdsmoke.cli.places import project_at
from gdsmoke.cli.shared import conclude, request_of, run_plan
from gdsmoke.manifest.load import build_manifest
from gdsmoke.manifest.model import Check, Manifest
from gdsmoke.reports.terminal import Terminal
from gdsmoke.running.planning import plan_run


def main(options: Namespace) -> int:
    manifest, terminal = check_manifest(project_at(options.project, "check"), options), Terminal()
    record = run_plan(plan_run(manifest, request_of(options)), options, terminal)
    record = replace(record, results=list(map(findings_only, record.results)))
    return conclude(record, options, terminal, show=terminal.show_findings)


def check_manifest(project: Path, options: Namespace) -> Manifest:
    """Makes a manifest whose one row checks a private copy, since even an import writes into a project."""
    target = {"project": ".", "import_timeout": options.import_timeout}
    keys = {"check": True, "exclude": options.exclude, "addons": options.addons, "timeout": options.timeout}
    manifest = build_manifest(project / "project.godot", {"targets": {"godot": target}, "smoke": [keys]})
    (row,) = manifest.rows
    assert isinstance(row.kind, Check)
    flags = [*(f"--exclude={each}" for each in row.kind.exclude), *["--addons"] * row.kind.addons]
    flags += timeout_flags(options, CHECK_TIMEOUT)
    kind = replace(row.kind, command=("gdsmoke", "check", str(project), *flags))
    targets = {name: each.in_private_copy() for name, each in manifest.targets.items()}
    return replace(manifest, rows=(replace(row, kind=kind),), targets=targets, is_stand_in=True)
