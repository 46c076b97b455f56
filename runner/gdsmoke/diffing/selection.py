"""Chooses the scripts that `gdsmoke diff` compares, and says why it leaves out the other changed files."""

import re
from dataclasses import dataclass

from gdsmoke.diffing.changes import find_changes
from gdsmoke.diffing.classes import Classes
from gdsmoke.errors import UsageError, suggestion
from gdsmoke.godot.revisions import Revision
from gdsmoke.targets.base import resource_path
from gdsource.files import ROOT, read_source
from gdsource.project import Project

_PROGRAMS = re.compile(r"SceneTree|MainLoop|Editor[A-Z]\w+")


@dataclass(frozen=True)
class Choice:
    scripts: list[str]
    left_out: dict[str, list[str]]  # This has the changed files for each reason.
    has_idle_edits: bool  # Some script differs in nothing that runs.


def choose_scripts(revision: Revision, named: list[str]) -> Choice:
    classes = Classes(Project(revision.project))
    chosen = list(dict.fromkeys(map(resource_path, named)))
    for path in chosen:
        if why := _obstacle(path, revision, classes):
            known = [each for each in classes.project.files if each.endswith(".gd") and each != path]
            raise UsageError(
                f"--script {path}: {why}{'' if path in classes.project.files else suggestion(path, known)}"
            )
    left_out: dict[str, list[str]] = {}
    comparable = []
    for name in revision.differing:
        if why := _obstacle(ROOT + name, revision, classes):
            left_out.setdefault(why, []).append(ROOT + name)
        else:
            comparable.append(name)
    with revision.checked_out(comparable) as folder:
        changed = [
            ROOT + name
            for name in comparable
            if find_changes(read_source(folder / name), classes.project.text(ROOT + name)).members
        ]
    if others := [path for path in changed if chosen and path not in chosen]:
        left_out["--script did not choose it"] = others
    return Choice(chosen or changed, left_out, has_idle_edits=len(changed) < len(comparable))


def _obstacle(path: str, revision: Revision, classes: Classes) -> str:
    if not classes.project.file(path).exists():
        return "the working tree has no such file"
    if not path.endswith(".gd"):
        return "it is no GDScript file"
    if path.removeprefix(ROOT) not in revision.files:
        return "the revision has no such file"
    if path not in classes.project.files:
        return "the engine ignores its folder"
    return "it is a program or a part of the editor" if _PROGRAMS.fullmatch(classes.of(path).native) else ""
