"""Finds the ways in which a case can come by an object of a class."""

import re
from collections.abc import Iterator
from functools import cached_property
from itertools import islice
from typing import NamedTuple

from gdsmoke.calls.steps import Action
from gdsmoke.diffing.classes import Class, Classes, shared_class

_MOST_OF_A_KIND = 6
_MOST_RESOURCES = 30


class Maker(NamedTuple):
    action: Action
    path: str
    makes: str  # This is the class of the object.
    weight: float = 1.0
    node: str = ""  # The object is the scene's node at this path.
    factory: str = ""  # This static method of the script gives the object.


class Catalog:
    """Knows the classes and the files that all the sides have in common."""

    def __init__(self, sides: list[Classes]) -> None:
        self.sides = sides
        self.project = sides[-1].project
        # A hunt blames the script for each error, so it makes only calls that a careful caller might.
        self.is_hunt = len(sides) == 1
        self._classes: dict[str, Class] = {}
        self._makers: dict[str, list[Maker]] = {}

    def of(self, key: str) -> Class:
        if key not in self._classes:
            self._classes[key] = shared_class(self.sides[0].of(key), self.sides[-1].of(key))
        return self._classes[key]

    def makers(self, key: str) -> list[Maker]:
        if key not in self._makers:
            self._makers[key] = list(self._find_makers(key)) if "::" not in key else []
        return self._makers[key]

    def autoloads_for(self, text: str) -> dict[str, str]:
        """Gives the script of each autoload that this code names, or that has a generator to be seeded."""
        scripts = {
            name: self.sides[-1].script_of(self.project.resolve(path))
            for name, path in self.project.autoloads.items()
            if name in self.sides[0].project.autoloads
        }
        return {
            name: script
            for name, script in scripts.items()
            if script and (re.search(rf"\b{re.escape(name)}\b", text) or self.of(script).has_generator)
        }

    @cached_property
    def main_scene(self) -> str | None:
        scenes = {
            side.project.resolve(side.project.setting("application/run/main_scene")) for side in self.sides
        }
        return scenes.pop() if len(scenes) == 1 and not self.is_hunt else None

    def classes_with(self, members: tuple[str, ...]) -> list[str]:
        """Gives the scripts that declare the most of these members, and at least half."""
        declared = re.compile(rf"(?m)^(?:@\w+.*?)?(?:var|func|signal) ({'|'.join(members)})\b")
        counts = {path: len(set(declared.findall(self.project.text(path)))) for path in self._files(".gd")}
        most = max(counts.values(), default=0)
        return [path for path, count in counts.items() if count == most >= len(members) / 2][:_MOST_OF_A_KIND]

    def _find_makers(self, key: str) -> Iterator[Maker]:
        if not key.endswith(".gd"):
            yield Maker(Action.NEW, key, key)
            return
        factories = [
            name for name, each in self.of(key).methods.items() if each.is_static and each.returns.of == key
        ]
        yield from (Maker(Action.CALL, key, key, 3 / len(factories), factory=name) for name in factories)
        heirs = self._heirs.get(key, [])[:_MOST_OF_A_KIND]
        for script in (key, *heirs):
            share, kind = 1.0 if script == key else 1 / len(heirs), self.of(script)
            files = self._holders(script)
            roots = [each for each in files if self.sides[-1].script_of(each) == script][:_MOST_RESOURCES]
            for path in roots:
                action = Action.NEW if path.endswith(".tscn") else Action.LOAD
                yield Maker(action, path, script, share * (6 if kind.is_node else 1.5) / len(roots))
            if kind.constructor and not kind.is_abstract:
                yield Maker(Action.NEW, script, script, share)
                if kind.is_node:
                    yield Maker(Action.NEW_OUTSIDE_TREE, script, script, share / 3)
            if kind.is_node:
                inside = [*self._inside_scenes(script, roots)][:_MOST_OF_A_KIND]
                yield from (each._replace(weight=share / len(inside)) for each in inside)

    def _inside_scenes(self, script: str, own_scenes: list[str]) -> Iterator[Maker]:
        for scene in dict.fromkeys(each for path in (script, *own_scenes) for each in self._holders(path)):
            for node in self.project.document(scene).nodes[1:]:
                link = node.properties.get("script") or node.instance
                if self.project.resolve(getattr(link, "path", ""), scene) in (script, *own_scenes):
                    yield Maker(Action.NEW, scene, script, node=node.id)
                    break

    def _holders(self, path: str) -> list[str]:
        name = f'{path.rpartition("/")[2]}"'
        return [each for each in self._files(".tscn", ".tres") if name in self.project.text(each)]

    def _files(self, *suffixes: str) -> list[str]:
        oldest = self.sides[0].project.files
        return [path for path in self.project.files if path.endswith(suffixes) and path in oldest]

    @cached_property
    def _heirs(self) -> dict[str, list[str]]:
        heirs: dict[str, list[str]] = {}
        for script in self._files(".gd"):
            for base in islice(self.project.lineage(script), 1, None):
                heirs.setdefault(base, []).append(script)
        return heirs
