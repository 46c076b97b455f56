"""Decides which schema a resource follows, from the name of its script. No script is ever opened."""

from pathlib import PurePosixPath

from gdrules.tres.converters import RejectedError, mismatch
from gdrules.tres.problems import TYPE_MISMATCH, quote
from gdrules.tres.schema import fields_of
from gdrules.tres.values import ExtResource, Section


class Scripts:
    """`weapon_row.gd`, in any folder, is the script of the class WeaponRow.

    Other games name their scripts as they like, so a name that matches no class is taken on trust,
    unless the array that holds the resource declares another script.
    """

    def __init__(self, root: type) -> None:
        self._classes: dict[str, type] = {}
        self._chosen: dict[tuple[type, object, object], type] = {}
        waiting, seen = [root], set()
        while waiting:
            schema = waiting.pop()
            if schema not in seen:
                seen.add(schema)
                self._classes[_fold(schema.__name__)] = schema
                waiting += reversed(schema.__subclasses__())
                waiting += filter(None, (field.type.nested_schema for field in fields_of(schema).values()))

    def choose(self, expected: type, script: object, declared: object) -> type:
        """`expected` or a subclass. `declared` is the element type of the container around, if any."""
        if not isinstance(script, ExtResource | Section):
            if script is None:
                raise RejectedError(TYPE_MISMATCH, f"expected {expected.__name__}, but this has no script")
            raise mismatch("a script", script)
        key = (expected, script, declared)
        if key not in self._chosen:
            self._chosen[key] = self._choose(expected, script, declared)
        return self._chosen[key]

    def check_declared(self, expected: type, declared: object) -> None:
        """The engine drops a typed container whose element type is not that of the field."""
        named = self._class_of(declared)
        if named and not (issubclass(named, expected) or issubclass(expected, named)):
            raise RejectedError(
                TYPE_MISMATCH, f"expected elements of {expected.__name__}, not {named.__name__}"
            )

    def _choose(self, expected: type, script: ExtResource | Section, declared: object) -> type:
        if script.type not in ("Script", "GDScript", "CSharpScript"):
            raise mismatch("a script", script)
        if isinstance(script, Section):
            return expected
        named = self._class_of(script)
        if named and named is not expected and issubclass(named, expected):
            return named
        if named and not issubclass(expected, named):
            raise RejectedError(
                TYPE_MISMATCH, f"expected {expected.__name__}, but the script is {quote(script.path)}"
            )
        if isinstance(declared, ExtResource) and _file_name(declared) != _file_name(script):
            message = f"the container holds {quote(declared.path)}, but the script is {quote(script.path)}"
            raise RejectedError(TYPE_MISMATCH, message)
        return expected

    def _class_of(self, script: object) -> type | None:
        return self._classes.get(_file_name(script)) if isinstance(script, ExtResource) else None


def _file_name(script: ExtResource) -> str:
    return _fold(PurePosixPath(script.path).stem)


def _fold(name: str) -> str:
    return name.replace("_", "").casefold()
