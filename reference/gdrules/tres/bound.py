"""The result of binding: the value, its problems, and the way from any field back to its line."""

from dataclasses import dataclass, field
from functools import cached_property
from typing import Generic, TypeVar

from gdrules.tres.converters import step_of
from gdrules.tres.project import Files
from gdsource.resources.problems import FieldPath, Location, Problem
from gdsource.resources.values import Dictionary, Document, ExtResource, Section

T = TypeVar("T")


@dataclass(frozen=True)
class Bound(Generic[T]):
    value: T | None
    """None if nothing could be read. Otherwise whole: a bad field or row has its default."""
    problems: tuple[Problem, ...]
    file: str = ""
    _unsound: frozenset[FieldPath] = field(default=frozenset(), repr=False)
    _files: Files | None = field(default=None, repr=False)

    @property
    def document(self) -> Document | None:
        """The syntax of the file; None for plain data, or if the file could not be parsed at all."""
        return self._files.documents[0] if self._files else None

    def is_sound(self, *path: str | int) -> bool:
        """Whether the value at `path`, with all that it holds, is what the author wrote, and valid."""
        return path not in self._around_unsound and not self.is_replaced(*path)

    def is_replaced(self, *path: str | int) -> bool:
        """Whether the value at `path` is itself a stand-in, or lies within one."""
        return self.value is None or any(path[:size] in self._unsound for size in range(1, len(path) + 1))

    def locate(self, *path: str | int) -> Location:
        """Where `path` is written. A row is at its `[sub_resource]` line, and so are its omitted fields."""
        document = self.document
        if document is None or self._files is None:
            return Location(self.file, 0)
        value: object = document.resource
        offset = document.resource.offset
        for step in path:
            if isinstance(value, Section):
                offset = value.offsets.get(str(step), offset)
            value = _child(value, step)
            if isinstance(value, ExtResource) and isinstance(target := self._files.target(value), Document):
                document, value = target, target.resource
            if isinstance(value, Section):
                offset = value.offset
        return Location(document.file, document.line_at(offset))

    @cached_property
    def _around_unsound(self) -> frozenset[FieldPath]:
        return frozenset(path[:size] for path in self._unsound for size in range(len(path) + 1))


def _child(value: object, step: str | int) -> object:
    if isinstance(value, Section):
        return value.properties.get(str(step))
    if isinstance(value, list) and isinstance(step, int) and 0 <= step < len(value):
        return value[step]
    if isinstance(value, Dictionary):
        return next((item for key, item in value.pairs if step_of(key) == step), None)
    return None
