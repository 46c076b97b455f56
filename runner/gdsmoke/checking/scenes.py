"""Finds a scene's nodes, through the scenes that it instances and inherits."""

import posixpath
from collections.abc import Iterator
from dataclasses import dataclass
from enum import Enum, auto
from typing import NamedTuple

from gdsmoke.checking.answers import Answers
from gdsmoke.checking.dependencies import Dependencies
from gdsource.files import absolute_path
from gdsource.project import Project
from gdsource.resources.values import Builtin, ExtResource, Node, Section

_DEEPEST = 100
# This stands for a script that may exist, and about which nothing can be known.
UNKNOWN_SCRIPT = "?"


@dataclass(frozen=True)
class Identity:
    """What an object is: a class of the engine, and the path of its script if it has one."""

    type: str
    script: str = ""


class Absence(Enum):
    MISSING = auto()
    UNKNOWN = auto()  # The node may exist in a scene that cannot be read.


Lookup = Identity | Absence


class _Entry(NamedTuple):
    type: str
    instance: str
    script: str | None  # None leaves the script as the instanced scene has it.
    unique_id: object = None


class Scenes:
    def __init__(self, project: Project, dependencies: Dependencies, answers: Answers) -> None:
        self._project = project
        self._dependencies = dependencies
        self._answers = answers
        self._entries: dict[str, dict[str, _Entry] | None] = {}
        self._found: dict[tuple[str, str], Lookup] = {}

    def script_of(self, section: Section, file: str) -> str | None:
        """Gives the path of the script that a section sets, "" for null, or None if it sets none."""
        if "script" not in section.properties:
            return None
        return self.path_of_script(section.properties["script"], file)

    def path_of_script(self, value: object, file: str) -> str:
        if isinstance(value, ExtResource):
            return self._dependencies.target(value, file)
        if isinstance(value, Section):
            return f"{file}::{value.id}"
        return "" if value is None else UNKNOWN_SCRIPT

    def identity(self, section: Section, file: str) -> Lookup:
        before = self.before_script(section, file)
        script = self.script_of(section, file)
        return (
            Identity(before.type, script) if isinstance(before, Identity) and script is not None else before
        )

    def before_script(self, section: Section, file: str) -> Lookup:
        """Says what a resource or a node is before its own section gives it a script."""
        if not isinstance(section, Node):
            return Identity(section.type)
        return self._made(file, section.id, self._entry(section, file), 0)

    def find(self, scene: str, path: str, depth: int = 0) -> Lookup:
        path = posixpath.normpath(path)
        entries = self._entries_of(scene)
        if entries is None or depth > _DEEPEST or "%" in path or path.startswith(("..", "/")):
            return Absence.UNKNOWN
        if (scene, path) not in self._found:
            # A scene that holds itself meets this entry, and so the search ends.
            self._found[scene, path] = Absence.UNKNOWN
            entry = entries.get(path)
            found = self._made(scene, path, entry, depth)
            if entry and entry.script is not None and isinstance(found, Identity):
                found = Identity(found.type, entry.script)
            self._found[scene, path] = found
        return self._found[scene, path]

    def instanced_around(self, scene: str, path: str) -> Iterator[tuple[str, str]]:
        """Gives each instanced scene that could hold the node, innermost first, with its path there."""
        entries, names = self._entries_of(scene) or {}, path.split("/")
        for count in reversed(range(len(names))):
            entry = entries.get("/".join(names[:count]) or ".")
            if entry and entry.instance:
                yield entry.instance, "/".join(names[count:])

    def has_id(self, scene: str, ids: object) -> bool:
        """Says whether the engine can find a node that has moved by these ids, as it does since Godot 4.6."""
        wanted = ids.parts[-1] if isinstance(ids, Builtin) and ids.parts else ids
        scenes = [scene]
        for each in scenes if wanted is not None else ():
            entries = (self._entries_of(each) or {}).values()
            if any(entry.unique_id == wanted and (entry.type or entry.instance) for entry in entries):
                return True
            scenes += {entry.instance for entry in entries if entry.instance}.difference(scenes)
        return False

    def paths(self, scene: str) -> list[str]:
        return list(self._entries_of(scene) or ())

    def _made(self, scene: str, path: str, entry: _Entry | None, depth: int) -> Lookup:
        if entry and entry.instance:
            return self.find(entry.instance, ".", depth + 1)
        if entry and entry.type:
            return Identity(entry.type)
        around = (self.find(inner, rest, depth + 1) for inner, rest in self.instanced_around(scene, path))
        return next((found for found in around if found is not Absence.MISSING), Absence.MISSING)

    def _entries_of(self, scene: str) -> dict[str, _Entry] | None:
        if scene not in self._entries:
            self._entries[scene] = (
                self._read_text(scene) if scene.endswith(".tscn") else self._read_other(scene)
            )
        return self._entries[scene]

    def _read_text(self, scene: str) -> dict[str, _Entry] | None:
        document = self._project.document(scene)
        entries = {node.id: self._entry(node, scene) for node in reversed(document.nodes)}
        # A mistake in the syntax may have hidden a node.
        return None if document.problems else entries

    def _read_other(self, scene: str) -> dict[str, _Entry] | None:
        nodes = self._answers.value("nodes", scene)
        return nodes and {
            posixpath.normpath(path): _Entry(kind, inner, UNKNOWN_SCRIPT) for path, kind, inner in nodes
        }

    def _entry(self, node: Node, scene: str) -> _Entry:
        instance = ""
        if node.instance:
            instance = self._dependencies.target(node.instance, scene)
        elif placeholder := node.attributes.get("instance_placeholder"):
            instance = absolute_path(str(placeholder), scene)
        return _Entry(node.type, instance, self.script_of(node, scene), node.attributes.get("unique_id"))
