"""This table lists the engine's types that are made of numbers, by the tags of their Forms."""

from typing import NamedTuple


class NumberType(NamedTuple):
    code: int  # This is its Variant.Type.
    letter: str  # The `array` module knows the type of its numbers by this letter.
    size: int  # It has this many numbers, or each of its items has if it is a packed array.
    is_packed: bool = False
    returns_as_array: bool = True


NUMBER_TYPES = {
    "Vector2": NumberType(5, "f", 2),
    "Vector2i": NumberType(6, "i", 2),
    "Vector3": NumberType(9, "f", 3),
    "Vector3i": NumberType(10, "i", 3),
    "Vector4": NumberType(12, "f", 4),
    "Vector4i": NumberType(13, "i", 4),
    "Color": NumberType(20, "f", 4),
    "Rect2": NumberType(7, "f", 4, returns_as_array=False),
    "Rect2i": NumberType(8, "i", 4, returns_as_array=False),
    "Transform2D": NumberType(11, "f", 6, returns_as_array=False),
    "Plane": NumberType(14, "f", 4, returns_as_array=False),
    "Quaternion": NumberType(15, "f", 4, returns_as_array=False),
    "AABB": NumberType(16, "f", 6, returns_as_array=False),
    "Basis": NumberType(17, "f", 9, returns_as_array=False),
    "Transform3D": NumberType(18, "f", 12, returns_as_array=False),
    "Projection": NumberType(19, "f", 16, returns_as_array=False),
    "PackedByteArray": NumberType(29, "B", 1, is_packed=True),
    "PackedInt32Array": NumberType(30, "i", 1, is_packed=True),
    "PackedInt64Array": NumberType(31, "q", 1, is_packed=True),
    "PackedFloat32Array": NumberType(32, "f", 1, is_packed=True),
    "PackedFloat64Array": NumberType(33, "d", 1, is_packed=True),
    "PackedVector2Array": NumberType(35, "f", 2, is_packed=True),
    "PackedVector3Array": NumberType(36, "f", 3, is_packed=True),
    "PackedColorArray": NumberType(37, "f", 4, is_packed=True),
    "PackedVector4Array": NumberType(38, "f", 4, is_packed=True),
}
