"""`gdsmoke diff`: generated calls on each changed script, in a revision and in the working tree."""

import re
from argparse import Namespace
from dataclasses import replace
from pathlib import Path

from gdsmoke.cli.parser import DIFF_TIMEOUT, timeout_flags
from gdsmoke.cli.places import project_at
from gdsmoke.cli.shared import conclude, request_of, run_plan
from gdsmoke.diffing.selection import Choice, choose_scripts
from gdsmoke.godot.revisions import Revision, find_revision
from gdsmoke.manifest.load import build_manifest
from gdsmoke.manifest.model import Manifest, Signatures
from gdsmoke.reports.terminal import Terminal
from gdsmoke.results import Outcome, Result, RunRecord
from gdsmoke.running.planning import plan_run

_WORKING_TREE = "working-tree"


def main(options: Namespace) -> int:
    project = project_at(options.project, "diff", options.revision)
    revision, terminal = find_revision(project.resolve(), options.revision), Terminal()
    choice = choose_scripts(revision, options.script)
    notes = [f"not compared, as {why}: {', '.join(paths)}" for why, paths in choice.left_out.items()]
    if choice.scripts:
        request = replace(request_of(options), save_folder=options.save)
        record = run_plan(plan_run(_manifest(project, revision, choice, options), request), options, terminal)
    else:
        record = _without_a_run(project, choice, options.revision)
    return conclude(replace(record, notes=[*record.notes, *notes]), options, terminal)


def _manifest(project: Path, revision: Revision, choice: Choice, options: Namespace) -> Manifest:
    is_label = re.fullmatch(r"[\w.+-]{1,20}", options.revision) and options.revision != _WORKING_TREE
    old = options.revision if is_label else revision.commit[:8]
    target = {"project": ".", "import_timeout": options.import_timeout}
    switches = {"allow_unreached": options.allow_unreached, "allow_unsafe": options.allow_unsafe}
    keys = {"fuzz": options.calls, "timeout": options.timeout, **switches}
    document = {
        "targets": {old: {**target, "revision": revision.commit}, _WORKING_TREE: target},
        "smoke": [{"name": path.removeprefix("res://"), "script": path, **keys} for path in choice.scripts],
    }
    manifest = build_manifest(project / "project.godot", document)
    flags = [f"--calls={options.calls}", f"--seed={options.seed}", *timeout_flags(options, DIFF_TIMEOUT)]
    flags += [f"--{name.replace('_', '-')}" for name, is_on in switches.items() if is_on]
    rows = []
    for row in manifest.rows:
        assert isinstance(row.kind, Signatures)
        command = ("gdsmoke", "diff", options.revision, str(project), f"--script={row.kind.path}", *flags)
        rows.append(replace(row, kind=replace(row.kind, seed=options.seed, command=command)))
    targets = {name: each.in_private_copy() for name, each in manifest.targets.items()}
    return replace(manifest, rows=tuple(rows), targets=targets, is_stand_in=True)


def _without_a_run(project: Path, choice: Choice, revision: str) -> RunRecord:
    record = RunRecord((project / "project.godot").as_posix(), "", "", [], [])
    if not choice.left_out:
        but = ", but for comments and layout" if choice.has_idle_edits else ""
        return replace(record, notes=[f"no change: nothing differs from {revision}{but}"])
    result = Result("diff", _WORKING_TREE, Outcome.NOT_RUN, notes=["nothing could be compared"])
    return replace(record, selected=[(result.row, result.column)], results=[result])
