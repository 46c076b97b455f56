"""Checks whether a scene's nodes have their parents, and its connections their nodes, signals and methods."""

import posixpath
from collections.abc import Iterator

from gdsmoke.checking.answers import Answers
from gdsmoke.checking.findings import Category, Finding, Place
from gdsmoke.checking.scenes import Absence, Identity, Scenes
from gdsource.project import Project
from gdsource.resources.problems import did_you_mean, quote
from gdsource.resources.values import Connection, Node


class Wiring:
    def __init__(self, project: Project, scenes: Scenes, answers: Answers, scene: str) -> None:
        self._project = project
        self._scenes = scenes
        self._answers = answers
        self._scene = scene
        self._document = project.document(scene)

    def findings(self) -> Iterator[Finding]:
        if self._document.problems:
            return
        lost: set[str | None] = set()
        for node in self._document.nodes:
            # The children of a node that is lost or has moved are only as wrong as that node.
            if node.parent in lost or self._has_moved(node):
                lost.add(node.id)
            elif message := self._fault_of(node):
                lost.add(node.id)
                yield Place(self._scene, self._document, node).finding(Category.MISSING_NODE, message)
        for connection in self._document.connections:
            line, subject = self._document.line_at(connection.offset), connection.source
            for category, message in self._faults_of(connection, lost):
                yield Finding(self._scene, line, category, message, subject)

    def _has_moved(self, node: Node) -> bool:
        if node.parent and self._is_missing(node.parent):
            return self._scenes.has_id(self._scene, node.attributes.get("parent_id_path"))
        return self._is_missing(node.id) and self._scenes.has_id(
            self._scene, node.attributes.get("unique_id")
        )

    def _fault_of(self, node: Node) -> str:
        name = quote(node.name)
        if node is self._document.nodes[0]:
            if node.parent is not None:
                return f"the root {name} names a parent, so the scene cannot be instantiated"
            return "" if node.type or "instance" in node.attributes else f"the root {name} has no type"
        if node.parent is None:
            return f"{name} names no parent, so the scene cannot be instantiated"
        if self._is_missing(node.parent):
            return f"the parent of {name} is missing: {self._described(node.parent)}"
        if self._is_missing(node.id):
            return f"this changes a missing node: {self._described(node.id)}"
        return ""

    def _faults_of(self, connection: Connection, lost: set[str | None]) -> Iterator[tuple[Category, str]]:
        signal = quote(connection.signal)
        for end, path in (("from", connection.source), ("to", connection.target)):
            ids = connection.attributes.get(f"{end}_uid_path")
            if path not in lost and self._is_missing(path) and not self._scenes.has_id(self._scene, ids):
                yield (
                    Category.MISSING_NODE,
                    f"{signal} is connected {end} a missing node: {self._described(path)}",
                )
        signals = self._members(connection.source, "signals")
        if signals is not None and connection.signal not in signals:
            message = f"{self._named(connection.source)} has no signal {signal}"
            yield Category.MISSING_SIGNAL, message + did_you_mean(connection.signal, signals)
        methods = self._members(connection.target, "methods")
        if methods is not None and connection.method not in methods:
            message = (
                f"{self._named(connection.target)} has no method {quote(connection.method)} for {signal}"
            )
            yield Category.MISSING_METHOD, message + did_you_mean(connection.method, methods)

    def _members(self, path: str, kind: str) -> list[str] | None:
        """Gives a node's signals or methods, or None if they cannot all be known."""
        found = self._scenes.find(self._scene, path)
        if not isinstance(found, Identity) or not (engine_class := self._answers.engine_class(found.type)):
            return None
        script = self._answers.script(found.script)
        if found.script and (not script or (kind == "signals" and self._mentions(found, "add_user_signal"))):
            return None
        return [*getattr(script, kind, ()), *getattr(engine_class, kind)]

    def _is_missing(self, path: str) -> bool:
        if self._scenes.find(self._scene, path) is not Absence.MISSING:
            return False
        # A script can make children before the rest of the scene is built.
        while (
            isinstance(above := self._scenes.find(self._scene, path), Absence)
            and posixpath.normpath(path) != "."
        ):
            path = posixpath.dirname(path)
        return not (isinstance(above, Identity) and self._mentions(above, "func _init(", "add_child"))

    def _mentions(self, node: Identity, *texts: str) -> bool:
        script = self._answers.script(node.script)
        files = [path.partition("::")[0] for path in script.lineage] if script else []
        return all(any(text in self._project.text(file) for file in files) for text in texts)

    def _described(self, path: str) -> str:
        inner, rest = next(self._scenes.instanced_around(self._scene, path), (self._scene, path))
        scene = "this scene" if inner == self._scene else inner
        paths = [
            each for each in self._scenes.paths(inner) if not each.startswith(f"{rest}/") and each != rest
        ]
        return f"{quote(rest)} is not in {scene}{did_you_mean(rest, paths)}"

    def _named(self, path: str) -> str:
        found = self._scenes.find(self._scene, path)
        assert isinstance(found, Identity)
        name = self._document.nodes[0].name if path == "." else path
        return f"{quote(name)} ({found.script or found.type})"
