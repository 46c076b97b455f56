"""A strict reader of Godot 4's .tres files. It needs no engine and executes nothing.

`parse` and `parse_file` give the syntax alone. `read`, `load` and `bind_plain` bind to a schema:

    @dataclass(frozen=True)
    class ItemRow:
        id: Annotated[Name, Unset("")] = ""
        level: Annotated[int, Range(1, 99)] = 1

    @dataclass(frozen=True)
    class ItemTable:
        rows: tuple[ItemRow, ...] = ()

    bound = read("items.tres", ItemTable)
    bound.value, bound.problems, bound.is_sound("rows", 0, "id"), bound.locate("rows", 0, "id")
"""

from gdrules.tres.binding import bind_plain, load, read
from gdrules.tres.bound import Bound
from gdrules.tres.constraints import Constraint, EngineType, Name, OneOf, Range, Unset
from gdrules.tres.schema import Field, FieldType, fields_of
from gdsource.resources.problems import Location, Problem, TresError, did_you_mean
from gdsource.resources.syntax import parse, parse_file
from gdsource.resources.values import (
    Builtin,
    Color,
    Dictionary,
    Document,
    ExtResource,
    NodePath,
    Section,
    StringName,
    TypedArray,
    Vector2,
    Vector2i,
)

__all__ = [
    "Bound",
    "Builtin",
    "Color",
    "Constraint",
    "Dictionary",
    "Document",
    "EngineType",
    "ExtResource",
    "Field",
    "FieldType",
    "Location",
    "Name",
    "NodePath",
    "OneOf",
    "Problem",
    "Range",
    "Section",
    "StringName",
    "TresError",
    "TypedArray",
    "Unset",
    "Vector2",
    "Vector2i",
    "bind_plain",
    "did_you_mean",
    "fields_of",
    "load",
    "parse",
    "parse_file",
    "read",
]
