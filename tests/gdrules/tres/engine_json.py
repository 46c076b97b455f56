"""Puts the reader's values in the JSON form in which the engine's were recorded."""

import dataclasses
import json
from collections.abc import Mapping
from enum import IntEnum

from gdrules import tres


def tagged(value):
    """A value of the syntax layer."""
    match value:
        case float():
            return {"float": repr(value)}
        case tres.StringName() | tres.NodePath():
            return {type(value).__name__: str(value)}
        case tres.Vector2() | tres.Vector2i() | tres.Color():
            return {type(value).__name__: [tagged(part) for part in value]}
        case list():
            return [tagged(item) for item in value]
        case tres.Dictionary():
            return {"Dictionary": [[tagged(key), tagged(item)] for key, item in value.pairs]}
        case tres.Builtin(name, parts) if name.startswith("Packed"):
            return {name: [tagged(part) for part in parts]}
        case tres.Builtin(name, parts):
            return {name: f"{name}({', '.join(repr(part).removesuffix('.0') for part in parts)})"}
        case tres.Section():
            return {"SubResource": value.id}
        case tres.ExtResource():
            return {"ExtResource": value.id}
    return value


def tagged_by_schema(value, field_type):
    """A bound value, whose engine type is known only to its schema."""
    if dataclasses.is_dataclass(value) and field_type.schema:
        fields = tres.fields_of(type(value)).values()
        return {field.name: tagged_by_schema(getattr(value, field.name), field.type) for field in fields}
    if isinstance(value, Mapping):
        key, element = field_type.key, field_type.element
        return {
            "Dictionary": [[tagged_by_schema(k, key), tagged_by_schema(v, element)] for k, v in value.items()]
        }
    if field_type.element:
        items = [tagged_by_schema(item, field_type.element) for item in value]
        return items if field_type.name == "Array" else {field_type.name: items}
    if field_type.name == "StringName":
        return {"StringName": value}
    return int(value) if isinstance(value, IntEnum) else tagged(value)


def properties_only(recorded):
    """The engine's record with each resource reduced to its script variables."""
    if isinstance(recorded, list):
        return [properties_only(item) for item in recorded]
    if isinstance(recorded, dict):
        return {name: properties_only(item) for name, item in recorded.get("props", recorded).items()}
    return recorded


def exact(value):
    """Text to compare, because 1 == True."""
    return json.dumps(value, indent=1, sort_keys=True, ensure_ascii=False)
