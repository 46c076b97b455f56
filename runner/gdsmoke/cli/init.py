"""`gdsmoke init`: a first manifest. It runs nothing and overwrites nothing."""

import shlex
from argparse import Namespace
from pathlib import Path

from gdsmoke.adoption.writing import Draft, draft_manifest
from gdsmoke.errors import ExitCode, UsageError
from gdsmoke.godot.project import require_godot_4
from gdsmoke.godot.sources import Sources
from gdsmoke.reports.text import for_log


def main(options: Namespace) -> int:
    project: Path = options.project
    if project.name == "project.godot":
        project = project.parent
    if not (project / "project.godot").is_file():
        nearby = next((file.parent for file in sorted(project.glob("*/project.godot"))), None)
        hint = f"; try `gdsmoke init {shlex.quote(str(nearby))}`" if nearby else ""
        raise UsageError(f"there is no project.godot in {project.absolute()}{hint}")
    require_godot_4(project)
    manifest = project / "manifest.toml"
    if manifest.exists():
        raise UsageError(f"{manifest} exists already; move it away to have a new one written")

    draft = draft_manifest(Sources(project))
    if not draft.rows:
        doubts = "".join(f"; {each.path} is left out, as {each.doubt}" for each in draft.left_out[:3])
        raise UsageError(f"{project.absolute()} has no main scene, smoke script or test scene to run{doubts}")
    with manifest.open("x", encoding="utf-8", newline="\n") as file:
        file.write(draft.text)
    print(for_log(_summary(draft, manifest)))
    return ExitCode.GREEN


def _summary(draft: Draft, manifest: Path) -> str:
    count = len(draft.rows)
    run = "gdsmoke run" if manifest.parent == Path() else f"gdsmoke run {shlex.quote(str(manifest))}"
    return "\n".join(
        [
            f"Wrote {manifest} with {count} row{'s' * (count != 1)}.",
            *(f"  commented out {each.path}: {each.doubt}" for each in draft.left_out),
            *(f"  found no sure sign of success in {path}" for path in draft.without_evidence),
            f"Read it over, then: {run}",
        ]
    )
