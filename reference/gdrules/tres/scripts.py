"""Decides which schema a resource follows, from the name of its script. No script is ever opened."""

from pathlib import PurePosixPath

from gdrules.tres.converters import RejectedError, mismatch
from gdrules.tres.schema import fields_of
from gdsource.resources.problems import TYPE_MISMATCH, quote
from gdsource.resources.values import Builtin, Document, ExtResource, Section

_SCRIPT_TYPES = ("Script", "GDScript", "CSharpScript")


class Scripts:
    """`weapon_row.gd`, in any folder, is the script of the class WeaponRow.

    Other games name their scripts as they like, so a name that matches no class is taken on trust,
    unless the file shows which script was due: by the type of a container, or by using the expected name.
    """

    def __init__(self, root: type, documents: list[Document]) -> None:
        self._classes = {_fold(schema.__name__): schema for schema in _reachable(root)}
        references = (reference for document in documents for reference in document.ext_resources.values())
        self._present = {self._class_of(reference) for reference in references}
        self._chosen: dict[tuple[type, object, object], type] = {}

    def choose(self, expected: type, section: Section, declared: object) -> type:
        """`expected` or a subclass. `declared` is the element type of the container around, if any."""
        script = section.properties.get("script")
        if section.type != "Resource":
            raise _wrong(expected, f'its type is {quote(section.type)} rather than "Resource"')
        if script is None:
            raise _wrong(expected, "it has no script")
        if not isinstance(script, ExtResource | Section) or script.type not in _SCRIPT_TYPES:
            raise mismatch("a script", script)
        key = (expected, script, declared)
        if key not in self._chosen:
            self._chosen[key] = self._choose(expected, script, declared)
        return self._chosen[key]

    def check_declared(self, expected: type, declared: object) -> None:
        """The engine drops a typed container whose element type is not that of the field."""
        if isinstance(declared, Builtin):
            raise mismatch("a class or a script as the container's type", declared)
        named = self._class_of(declared)
        if named and not (issubclass(named, expected) or issubclass(expected, named)):
            raise _wrong(expected, f"this container is typed for {named.__name__}")

    def _choose(self, expected: type, script: ExtResource | Section, declared: object) -> type:
        if isinstance(script, Section):
            return expected
        named = self._class_of(script)
        if isinstance(declared, ExtResource) and _file_name(declared) != _file_name(script):
            base = self._class_of(declared) or expected
            if named is None or named is base or not issubclass(named, base):
                due, found = quote(declared.path), quote(script.path)
                raise RejectedError(TYPE_MISMATCH, f"the container is for {due}, but the script is {found}")
        if issubclass(named, expected) if named else expected not in self._present:
            return named or expected
        raise _wrong(expected, f"the script is {quote(script.path)}")

    def _class_of(self, script: object) -> type | None:
        if isinstance(script, ExtResource) and script.type in _SCRIPT_TYPES:
            return self._classes.get(_file_name(script))
        return None


def _reachable(root: type) -> list[type]:
    """The schemas that a file of `root` may hold, subclasses included."""
    schemas = [root]
    for schema in schemas:
        nested = [field.type.nested_schema for field in fields_of(schema).values()]
        schemas += [
            found
            for found in dict.fromkeys([*schema.__subclasses__(), *nested])
            if found and found not in schemas
        ]
    return schemas


def _wrong(expected: type, cause: str) -> RejectedError:
    return RejectedError(TYPE_MISMATCH, f"expected {expected.__name__}, but {cause}")


def _file_name(script: ExtResource) -> str:
    return _fold(PurePosixPath(script.path).stem)


def _fold(name: str) -> str:
    return name.replace("_", "").casefold()
