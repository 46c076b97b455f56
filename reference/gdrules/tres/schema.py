"""Reads a schema, which is a dataclass with a default for every field, into plain descriptions."""

import dataclasses
from collections.abc import Mapping
from dataclasses import dataclass, replace
from enum import IntEnum
from functools import cache
from types import MappingProxyType, NoneType, UnionType
from typing import Annotated, Any, Union, get_args, get_origin, get_type_hints

from gdrules.tres.constraints import Constraint, EngineType, Range
from gdsource.resources.values import Color, Dictionary, NodePath, Vector2, Vector2i

_SIMPLE_TYPES: dict[object, str] = {
    bool: "bool",
    int: "int",
    float: "float",
    str: "String",
    NodePath: "NodePath",
    Vector2i: "Vector2i",
    Vector2: "Vector2",
    Color: "Color",
    Dictionary: "Dictionary",
    object: "Variant",
}


@dataclass(frozen=True)
class FieldType:
    name: str
    """As the engine's `type_string` has it: "int" (an enum too), "StringName", "Array", "Object"."""
    enum: type[IntEnum] | None = None
    schema: type | None = None
    """The dataclass of a nested resource."""
    nullable: bool = False
    key: "FieldType | None" = None
    element: "FieldType | None" = None
    """The type of an array's elements or of a dictionary's values."""
    markers: tuple[object, ...] = ()
    """All that `Annotated` attached, the caller's own markers included."""

    @property
    def constraints(self) -> tuple[Constraint, ...]:
        return tuple(marker for marker in self.markers if isinstance(marker, Constraint))

    @property
    def range(self) -> Range | None:
        return next((marker for marker in self.markers if isinstance(marker, Range)), None)

    @property
    def nested_schema(self) -> type | None:
        """The dataclass of the resources that a value holds, directly or in a container."""
        return self.element.nested_schema if self.element else self.schema


@dataclass(frozen=True)
class Field:
    name: str
    type: FieldType
    default: object


@cache
def fields_of(schema: type) -> Mapping[str, Field]:
    """A schema's fields by name, in order. Raises TypeError for a schema that cannot be bound."""
    hints = get_type_hints(schema, include_extras=True, localns={schema.__name__: schema})
    fields = {}
    for field in dataclasses.fields(schema):
        try:
            fields[field.name] = Field(field.name, _field_type(hints[field.name]), _default(field))
        except TypeError as error:
            raise TypeError(f"{schema.__name__}.{field.name}: {error}") from None
    return MappingProxyType(fields)


def _default(field: dataclasses.Field[Any]) -> object:
    if field.default_factory is not dataclasses.MISSING:
        return field.default_factory()
    if field.default is dataclasses.MISSING:
        raise TypeError("needs the default that its script has, because the engine does not save defaults")
    return field.default


def _field_type(hint: Any) -> FieldType:
    origin, arguments = get_origin(hint), get_args(hint)
    if origin is Annotated:
        base, markers = _field_type(arguments[0]), arguments[1:]
        name = next((marker.name for marker in markers if isinstance(marker, EngineType)), base.name)
        return replace(base, name=name, markers=markers)
    if origin is tuple and arguments[1:] == (...,):
        return FieldType("Array", element=_field_type(arguments[0]))
    if origin is Mapping:
        return FieldType("Dictionary", key=_field_type(arguments[0]), element=_field_type(arguments[1]))
    if (
        origin in (Union, UnionType)
        and arguments[1:] == (NoneType,)
        and dataclasses.is_dataclass(arguments[0])
    ):
        return replace(_field_type(arguments[0]), nullable=True)
    if hint in _SIMPLE_TYPES:
        return FieldType(_SIMPLE_TYPES[hint])
    if isinstance(hint, type) and issubclass(hint, IntEnum):
        return FieldType("int", enum=hint)
    if isinstance(hint, type) and dataclasses.is_dataclass(hint):
        return FieldType("Object", schema=hint)
    raise TypeError(f"{hint} is not a type that a .tres field can have")
