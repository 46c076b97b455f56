"""`gdsmoke init` writes a first manifest, or appends to one. It runs nothing and overwrites nothing."""

from argparse import Namespace
from dataclasses import replace
from pathlib import Path

import tomli

from gdsmoke.adoption.rows import DraftRow
from gdsmoke.adoption.unlisted import unlisted_files
from gdsmoke.adoption.writing import as_toml, draft_rows, first_rows, head_of
from gdsmoke.cli.parser import manifest_at
from gdsmoke.cli.places import project_at
from gdsmoke.errors import ExitCode, UsageError, read_text
from gdsmoke.godot.project import require_godot_4
from gdsmoke.manifest.load import build_manifest, load_manifest
from gdsmoke.phrases import counted
from gdsmoke.process.quoting import shell_line
from gdsmoke.reports.text import for_log
from gdsource.project import Project


def main(options: Namespace) -> int:
    if options.update:
        manifest = manifest_at(options.project)
        rows = _update(manifest)
        heading = f"Added {_count(rows)} to {manifest}." if rows else f"{manifest} names every test already."
    else:
        manifest = project_at(options.project, "init") / "manifest.toml"
        rows = _create(manifest)
        heading = f"Wrote {manifest} with {_count(rows)}."
    run = shell_line(["gdsmoke", "run", *([] if manifest == Path("manifest.toml") else [str(manifest)])])
    remarks = [
        f"  {row.keys['script']}: " + (f"commented out, as {row.objection}" if row.objection else row.warning)
        for row in rows
        if row.objection or row.warning
    ]
    print(for_log("\n".join([heading, *remarks, *([f"Read it over, then: {run}"] if rows else [])])))
    return ExitCode.GREEN


def _count(rows: list[DraftRow]) -> str:
    return counted(sum(not row.objection for row in rows), "row")


def _create(manifest: Path) -> list[DraftRow]:
    folder = manifest.parent
    require_godot_4(folder)
    if manifest.exists():
        raise UsageError(f"{manifest} exists already; `gdsmoke init --update` adds rows for new tests to it")
    project = Project(folder)
    if not any(path.endswith((".gd", ".tscn", ".tres")) for path in project.files):
        raise UsageError(f"{folder.absolute()} has no script, scene or resource")
    rows = first_rows(project)
    with manifest.open("xb") as file:
        file.write((head_of(project) + as_toml(rows)).encode(errors="replace"))
    return rows


def _update(path: Path) -> list[DraftRow]:
    manifest = load_manifest(path)
    projects = manifest.projects
    rows: list[DraftRow] = []
    for folder, targets in projects.items():
        project = Project(folder)
        paths = unlisted_files(manifest, project)
        taken = [*(row.name for row in manifest.rows), *(row.name for row in rows)]
        only_here = {"targets": targets} if len(projects) > 1 else {}
        rows += [replace(row, keys=row.keys | only_here) for row in draft_rows(project, paths, taken)]
    if rows:
        _append(path, as_toml(rows))
    return rows


def _append(path: Path, text: str) -> None:
    old = path.read_bytes()
    text = text if old.endswith(b"\n") else "\n" + text
    try:
        build_manifest(path, tomli.loads(read_text(path) + text))
    except (tomli.TOMLDecodeError, UsageError) as error:
        raise UsageError(
            f"{path} is unchanged, since it would not be valid with the new rows: {error}"
        ) from None
    with path.open(
        "a", encoding="utf-8", errors="replace", newline="\r\n" if b"\r\n" in old else "\n"
    ) as file:
        file.write(text)
