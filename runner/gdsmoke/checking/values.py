"""Checks whether a written value fits its property, so that the engine neither drops it nor bends it."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from gdsmoke.checking import hints
from gdsmoke.checking.answers import Answers, Declaration
from gdsmoke.checking.dependencies import Dependencies
from gdsmoke.checking.findings import Category
from gdsmoke.checking.scenes import Identity, Scenes
from gdsource.project import Project
from gdsource.resources.problems import did_you_mean, quote
from gdsource.resources.values import (
    Broken,
    Builtin,
    Dictionary,
    ExtResource,
    Section,
    TypedArray,
    describe,
    type_name,
)

_TEXTS = {"String", "StringName", "NodePath"}
_OBJECTS = {"SubResource", "ExtResource", "Resource", "Object", "null"}
# Within each group the engine converts a value and loses nothing, unless it cuts off a fraction.
_ALIKE = (
    _TEXTS,
    {"int", "float"},
    *({name, f"{name}i"} for name in ("Vector2", "Vector3", "Vector4", "Rect2")),
    {name for name in hints.TYPE_NAMES if name.endswith("Array")},
    {"Transform2D", "Transform3D", "Basis", "Quaternion", "Projection"},
)
_WHOLE = {"int", "Vector2i", "Vector3i", "Vector4i", "Rect2i"}
_MOST_MEMBERS_NAMED = 12


class Misfit(NamedTuple):
    category: Category
    message: str
    within: str = ""  # This is the way to an item, such as `[3]`.


class ValueChecker:
    """Judges the values in one file."""

    def __init__(
        self, project: Project, dependencies: Dependencies, scenes: Scenes, answers: Answers, file: str
    ) -> None:
        self._project = project
        self._dependencies = dependencies
        self._scenes = scenes
        self._answers = answers
        self._file = file

    def of_engine(self, value: object, declared: Declaration) -> Iterator[Misfit]:
        """The engine's declarations are looser than its setters, so only what is plainly wrong counts."""
        wanted, found = hints.name_of_type(declared), type_name(value)
        if wanted == "Variant" or value is None or isinstance(value, Broken):
            return
        if wanted == "Object":
            families = [self._family(name) for name in hints.classes_of(declared)]
            yield from self._of_object(value, declared, families)
        elif not _is_alike(wanted, found) and not {wanted, found} <= {"bool", "int", "float"}:
            yield _mismatch(wanted, value)
        # The engine keeps the last member of a few enums to itself, and still saves it.
        elif type(value) is int and (known := declared.enum_values) and value not in (*known, max(known) + 1):
            yield from _outside_enum(value, declared)

    def of_script(self, value: object, declared: Declaration, *, with_limits: bool) -> Iterator[Misfit]:
        wanted = hints.name_of_type(declared)
        if wanted == "Variant" or isinstance(value, Broken):
            return
        if wanted == "Object":
            yield from self._of_object(value, declared, hints.classes_of(declared))
        elif not _is_alike(wanted, type_name(value)) or _loses_something(value, declared):
            yield _mismatch(wanted, value)
        elif isinstance(value, list | Dictionary) or (
            isinstance(value, Builtin) and wanted.endswith("Array")
        ):
            yield from self._of_items(value, declared, with_limits)
        elif with_limits:
            yield from _outside_limits(value, declared)

    def of_typed_array(self, value: object) -> Iterator[Misfit]:
        """An array that is written with a script as its type is emptied by one item of another script."""
        if not isinstance(value, TypedArray) or isinstance(value.element_type, str):
            return
        wanted = self._scenes.path_of_script(value.element_type, self._file)
        for index, item in enumerate(value if self._answers.script(wanted) else ()):
            found = self._identity(item)
            script = found and self._answers.script(found.script)
            if found and (not found.script or (script and wanted not in script.lineage)):
                message = f"expected {wanted}, not {found.script or found.type}, so the array loads empty"
                yield Misfit(Category.TYPE_MISMATCH, message, f"[{index}]")

    def _of_items(
        self, value: list[object] | Dictionary | Builtin, declared: Declaration, with_limits: bool
    ) -> Iterator[Misfit]:
        kinds = hints.items_of(declared)
        if all(kind == hints.ANYTHING for kind in kinds):
            return
        items: Iterable[tuple[object, tuple[object, ...]]]
        if isinstance(value, Dictionary):
            items = (
                (repr(pair[0]) if isinstance(pair[0], int | str) else "...", pair) for pair in value.pairs
            )
        else:
            items = enumerate(zip(value.parts if isinstance(value, Builtin) else value))
        for label, parts in items:
            for part, kind in zip(parts, kinds, strict=True):
                for fault in self.of_script(part, kind, with_limits=with_limits):
                    yield fault._replace(within=f"[{label}]{fault.within}")

    def _of_object(self, value: object, declared: Declaration, wanted: list[str]) -> Iterator[Misfit]:
        named = " or ".join(hints.classes_of(declared)) or "an object"
        if type_name(value) not in _OBJECTS:
            yield _mismatch(named, value)
        elif (
            wanted
            and (found := self._identity(value))
            and not any(self._may_be(found, name) for name in wanted)
        ):
            yield Misfit(Category.TYPE_MISMATCH, f"expected {named}, not {found.script or found.type}")
        elif (
            wanted
            and isinstance(value, ExtResource)
            and not any(self._is_related(value.type, each) for each in wanted)
        ):
            yield Misfit(Category.TYPE_MISMATCH, f"expected {named}, not the {value.type} {value.path}")

    def _identity(self, value: object) -> Identity | None:
        """Says what a resource is, if it is written as text."""
        file = self._file
        if isinstance(value, ExtResource):
            file = self._dependencies.target(value, file)
            document = self._project.document(file) if file.endswith(".tres") else None
            value = document.resource if document and not document.problems else None
        found = self._scenes.identity(value, file) if isinstance(value, Section) else None
        return found if isinstance(found, Identity) else None

    def _may_be(self, found: Identity, wanted: str) -> bool:
        if self._answers.ancestry(wanted):
            return wanted in (self._answers.ancestry(found.type) or [wanted])
        if wanted not in self._project.classes:
            return True
        script = self._answers.script(found.script)
        return wanted in script.lineage.values() if script else bool(found.script)

    def _is_related(self, written: str, wanted: str) -> bool:
        """An `ext_resource` may give any base of its file's class as its type."""
        if wanted in self._project.classes:
            wanted = self._engine_base(wanted)
        one, other = self._answers.ancestry(written), self._answers.ancestry(wanted)
        return not one or not other or one[0] in other or other[0] in one

    def _engine_base(self, class_name: str) -> str:
        *_, outermost = self._project.lineage(self._project.classes[class_name][0])
        return self._project.header(outermost).base

    def _family(self, name: str) -> str:
        """Gives the base of a resource class just below Resource, such as Texture for CurveTexture."""
        ancestry = self._answers.ancestry(name)
        return ancestry[max(ancestry.index("Resource") - 1, 0)] if "Resource" in ancestry else name


def _is_alike(wanted: str, found: str) -> bool:
    is_color_name = (wanted, found) == ("Color", "String")
    return wanted == found or is_color_name or any(wanted in group and found in group for group in _ALIKE)


def _loses_something(value: object, declared: Declaration) -> bool:
    """Says whether a script's variable loses something of a value whose type is like its own."""
    wanted, found = hints.name_of_type(declared), type_name(value)
    if found.startswith("Packed") and found != wanted:
        return wanted != "Array" or hints.items_of(declared) != [hints.ANYTHING]
    numbers = value.parts if isinstance(value, Builtin) else value if isinstance(value, tuple) else [value]
    return wanted in _WHOLE and any(
        isinstance(number, float) and not number.is_integer() for number in numbers
    )


def _mismatch(wanted: str, value: object) -> Misfit:
    advice = "; the engine keeps the default, so delete the line" if value is None else ""
    return Misfit(Category.TYPE_MISMATCH, f"expected {wanted}, not {describe(value)}{advice}")


def _outside_limits(value: object, declared: Declaration) -> Iterator[Misfit]:
    is_enum = declared.hint == hints.ENUM and bool(declared.hint_string)
    if isinstance(value, int | float):
        if (limits := hints.range_of(declared)) and not limits.holds(value):
            yield Misfit(Category.OUT_OF_RANGE, f"must be {limits}, not {value}")
        elif is_enum:
            yield from _outside_enum(value, declared)
    elif is_enum and isinstance(value, str):
        names = declared.hint_string.split(",")
        # The inspector can always set such a text back to the empty one.
        if value not in ("", *names, *hints.enum_of(declared).values()):
            message = f"must be one of {_listed(names)}, not {quote(value)}{did_you_mean(value, names)}"
            yield Misfit(Category.OUT_OF_RANGE, message)


def _outside_enum(value: float, declared: Declaration) -> Iterator[Misfit]:
    members = hints.enum_of(declared)
    if value not in members:
        named = _listed([f"{number} ({name})" for number, name in members.items()])
        yield Misfit(Category.OUT_OF_RANGE, f"must be one of {named}, not {value}")


def _listed(names: list[str]) -> str:
    return ", ".join(names[:_MOST_MEMBERS_NAMED]) + (", ..." if names[_MOST_MEMBERS_NAMED:] else "")
