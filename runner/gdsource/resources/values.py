"""A parsed file, and the engine's values that have no exact Python equivalent.

null, bool, int, float, String and an untyped Array are None, bool, int, float, str and list.
"""

import re
from bisect import bisect_left
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

from gdsource.resources.problems import Problem, quote


class StringName(str):
    __slots__ = ()


class NodePath(str):
    __slots__ = ()


class Vector2i(NamedTuple):
    x: int
    y: int


class Vector2(NamedTuple):
    x: float
    y: float


class Color(NamedTuple):
    r: float
    g: float
    b: float
    a: float = 1.0


@dataclass(frozen=True, slots=True)
class Builtin:
    """Any other engine type, such as Rect2 or a packed array, as its name and its parts."""

    type: str
    parts: tuple[object, ...]


class TypedArray(list[object]):
    """`element_type` is a type's name, or the ExtResource or Section of a script."""

    __slots__ = ("element_type",)
    element_type: object


@dataclass(slots=True)
class Dictionary:
    """It keeps pairs in the file's order, because 1, 1.0 and true are three keys to the engine."""

    pairs: list[tuple[object, object]] = field(default_factory=list)
    key_type: object = "Variant"
    value_type: object = "Variant"


@dataclass(frozen=True, slots=True, eq=False)
class ExtResource:
    """A reference to another file. Each `ExtResource("id")` in a document is this same object."""

    id: str
    type: str
    path: str
    uid: str
    offset: int


@dataclass(slots=True, eq=False)
class Section:
    """A `[sub_resource]`, or with id "" the `[resource]`. Each `SubResource("id")` is this same object."""

    id: str
    type: str
    offset: int
    properties: dict[str, object] = field(default_factory=dict, repr=False)
    offsets: dict[str, int] = field(default_factory=dict, repr=False)
    referenced: bool = False


@dataclass(slots=True, eq=False)
class Node(Section):
    """A `[node]`. Its `id` is its path from the root, which is ".".

    Its `type` is empty if it is an instance, or if it only changes a node of an instanced scene.
    """

    name: str = ""
    parent: str | None = None
    instance: ExtResource | None = None
    attributes: dict[str, object] = field(default_factory=dict, repr=False)


@dataclass(frozen=True, slots=True)
class Connection:
    """A `[connection]`. `source` and `target` are paths from the scene's root."""

    signal: str
    source: str
    target: str
    method: str
    offset: int
    attributes: dict[str, object] = field(repr=False)


@dataclass(frozen=True, slots=True)
class Broken:
    """It stands in for a value that could not be read, so that the rest can still be checked."""

    problem: Problem


@dataclass(eq=False)
class Document:
    """One file. Places are kept as offsets into `text`; `line_at` turns one into a line."""

    file: str
    text: str = field(repr=False)
    header: dict[str, object] = field(default_factory=dict)
    ext_resources: dict[str, ExtResource] = field(default_factory=dict)
    sub_resources: dict[str, Section] = field(default_factory=dict)
    resource: Section = field(default_factory=lambda: Section("", "", 0))
    problems: list[Problem] = field(default_factory=list)
    nodes: list[Node] = field(default_factory=list)
    connections: list[Connection] = field(default_factory=list)

    @property
    def sections(self) -> list[Section]:
        """Everything that has properties, in the order of the file."""
        return [*self.sub_resources.values(), *([self.resource] if self.resource.offset else self.nodes)]

    def line_at(self, offset: int) -> int:
        return bisect_left(self._line_ends, offset) + 1

    def problem_at(self, offset: int, category: str, message: str) -> Problem:
        return Problem(category, self.file, self.line_at(offset), message)

    @cached_property
    def _line_ends(self) -> list[int]:
        return [match.start() for match in re.finditer("\n", self.text)]


_ENGINE_NAMES: dict[type, str] = {
    type(None): "null",
    str: "String",
    list: "Array",
    tuple: "Array",
    TypedArray: "Array",
    dict: "Dictionary",
    Section: "SubResource",
}


def type_name(value: object) -> str:
    """Return the engine's name for the type of a value."""
    if isinstance(value, Builtin):
        return value.type
    return _ENGINE_NAMES.get(type(value)) or type(value).__name__


def describe(value: object) -> str:
    """Name a value for a message, as in `String '50'`."""
    if isinstance(value, bool):
        return f"bool {str(value).lower()}"
    if isinstance(value, int | float):
        return f"{type_name(value)} {value}"
    if isinstance(value, str):
        return f"{type_name(value)} {quote(value)}"
    if isinstance(value, Section | ExtResource):
        return f"{type_name(value)} {quote(value.id)}"
    return type_name(value)
