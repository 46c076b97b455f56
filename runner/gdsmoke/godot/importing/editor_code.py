"""Finds the project's code that runs inside the import: editor plugins, importers and import scripts."""

import hashlib
from collections.abc import Callable, Iterable
from pathlib import Path

from gdsmoke.godot.importing.facts import Role
from gdsmoke.godot.importing.state import EditorCode
from gdsmoke.godot.importing.suffixes import LIBRARY_SUFFIXES, NEVER_ASSETS
from gdsmoke.godot.importing.survey import Survey
from gdsource.files import ROOT, absolute_path
from gdsource.project import Project
from gdsource.resources.values import Builtin
from gdsource.settings import read_config
from gdsource.tokens import string_value, tokenize

_SCENE_HOOKS = {"EditorScenePostImportPlugin", "EditorSceneFormatImporter", "GLTFDocumentExtension"}
_HOOKS = {"EditorImportPlugin", *_SCENE_HOOKS}


def find_editor_code(folder: Path, survey: Survey) -> EditorCode:
    project = Project(folder)
    files, importers = set(), set()
    for config in _enabled_plugins(project):
        script = str(read_config(project.file(config)).values.get("plugin/script", ""))
        start = project.resolve(script, config) or absolute_path(script, config)
        # A plugin may name any class of the game, but can hardly run one that is not a tool.
        reached = _reach(project, [start], lambda path: "/addons/" in path or project.header(path).is_tool)
        files |= {config, *reached}
        if any(_names(project, path, _HOOKS) for path in reached):
            importers.add(start)
    scripts = {file.script for file in survey.files.values() if file.script}
    importers = _reach(project, importers | {project.resolve(each) or each for each in scripts}, bool)
    if any(file.role == Role.CUSTOM for file in survey.files.values()):
        importers |= {path for path in survey.files if path.endswith(LIBRARY_SUFFIXES)}
    digests = [(path, file.digest) for path in sorted(importers) if (file := survey.get(path))]
    return EditorCode(
        files=sorted(files | importers),
        importers=hashlib.md5(ascii(digests).encode(), usedforsecurity=False).hexdigest(),
        changes_scenes=any(_names(project, path, _SCENE_HOOKS) for path in importers),
        suffixes=sorted({suffix for path in importers for suffix in _mentioned_suffixes(project, path)}),
    )


def _enabled_plugins(project: Project) -> list[str]:
    enabled = project.settings.get("editor_plugins/enabled")
    names = map(str, enabled.parts if isinstance(enabled, Builtin) else ())
    # Early projects name only the plugin's folder.
    return [name if name.startswith(ROOT) else f"{ROOT}addons/{name}/plugin.cfg" for name in names]


def _reach(project: Project, starts: Iterable[str], follows: Callable[[str], bool]) -> set[str]:
    """Finds the files that these scripts name, and goes on through the scripts that it `follows`."""
    found, waiting = set(starts), list(starts)
    while waiting:
        named = set(project.references(waiting.pop())) - found
        found |= named
        waiting += (path for path in named if path.endswith(".gd") and follows(path))
    return found


def _names(project: Project, path: str, words: set[str]) -> bool:
    text = project.text(path) if path.endswith(".gd") else ""
    return any(word in text for word in words) and any(token.text in words for token in tokenize(text))


def _mentioned_suffixes(project: Project, path: str) -> set[str]:
    """Finds the unlikely suffixes among a script's strings. A wrong guess costs one import."""
    tokens = tokenize(project.text(path) if path.endswith(".gd") else "")
    return {f".{string_value(token).lower()}" for token in tokens if token.kind == "string"} & NEVER_ASSETS
