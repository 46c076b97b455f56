"""Names the objects of generated cases. The stem of a name stands for one class in all of them."""

import re
from collections.abc import Iterable
from itertools import count
from pathlib import PurePosixPath
from typing import NamedTuple

from gdsmoke.calls.steps import Action, Step
from gdsmoke.crosscheck.inputs import kind_of_name
from gdsmoke.diffing.classes import OBJECT, Class, Method, Type
from gdsmoke.diffing.makers import Catalog

# The generator and `routes` give these to objects that take no generated calls.
_RESERVED = ("scene", "parent", "held", "part", "input_event")


class ObjectKind(NamedTuple):
    key: str
    is_script: bool = False  # The object is the script itself, which takes static calls.


class Scope:
    def __init__(self, catalog: Catalog, script: str, autoloads: dict[str, str]) -> None:
        self.objects: list[str] = []  # The case that is being written can use these.
        self._catalog, self._script, self.autoloads = catalog, script, autoloads
        self._kinds = {name: ObjectKind(path) for name, path in autoloads.items()}
        self._stems: dict[ObjectKind, str] = {}
        self._taken: set[str] = set()

    def begin_case(self) -> None:
        self.objects, self._taken = [*self.autoloads], set()

    def reserve(self, names: Iterable[str]) -> None:
        self._taken.update(names)

    def stem(self, kind: ObjectKind) -> str:
        if kind not in self._stems:
            self._stems[kind] = self._new_stem(kind)
        return self._stems[kind]

    def name(self, kind: ObjectKind) -> str:
        name = self.free_name(self.stem(kind))
        self._kinds[name] = kind
        return name

    def free_name(self, stem: str) -> str:
        name = next(name for number in count(1) if (name := f"{stem}_{number}") not in self._taken)
        self._taken.add(name)
        return name

    def names_for(self, kind: Type) -> str | tuple[str, ...]:
        """Gives the `as` of a step whose result has this type."""
        if not (key := class_in(kind)):
            return ()
        return self.name(ObjectKind(key)) if kind.name == OBJECT else (self.name(ObjectKind(key)),)

    def kind_of(self, name: str) -> ObjectKind | None:
        return self._kinds.get(name)

    def class_of(self, name: str) -> Class:
        return self._catalog.of(self._kinds[name].key)

    def is_script(self, name: str) -> bool:
        return self._kinds[name].is_script

    def methods(self, name: str) -> dict[str, Method]:
        methods = self.class_of(name).methods
        if self.is_script(name):
            return {member: each for member, each in methods.items() if each.is_static}
        return methods

    def method_of(self, step: Step) -> Method | None:
        if step.action is not Action.CALL:
            return None
        return self.class_of(step.owner).methods.get(step.member) if step.owner in self._kinds else None

    def parameter_names(self, step: Step) -> list[str]:
        return [each.name for each in method.parameters] if (method := self.method_of(step)) else []

    def is_subject(self, name: str) -> bool:
        is_inner = self._kinds[name].key.startswith(f"{self._script}::")
        return name not in self.autoloads and (is_inner or self._script in self.class_of(name).lineage)

    def fits(self, name: str, key: str) -> bool:
        offered = self.class_of(name)
        classes = (*offered.lineage, offered.native, "Object", "", "Node" if offered.is_node else "")
        return key in classes and not self.is_script(name)

    def _new_stem(self, kind: ObjectKind) -> str:
        word = kind.key.rpartition("::")[2] if "::" in kind.key else PurePosixPath(kind.key).stem
        word = re.sub(r"(?<=[a-z])(?=[A-Z])|\W", "_", word).lower().strip("_0123456789") or "object"
        stem = f"{word}_script" if kind.is_script else f"{word}_object" if word in _RESERVED else word
        while stem in (*self._stems.values(), *map(kind_of_name, self.autoloads)):
            stem = f"other_{stem}"
        return stem


def class_in(kind: Type) -> str:
    """Gives the script of an object or of a container's items, if the type has one."""
    key = kind.items[-1].of if kind.items else kind.of
    return key if "/" in key else ""
