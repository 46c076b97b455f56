"""Numbers, strings and constructors such as Vector2(1, 2), with the values the engine gives them."""

import binascii
import re
from array import array
from typing import Any

from gdsource.resources.problems import OUT_OF_RANGE, PARSE_ERROR, TYPE_MISMATCH, quote
from gdsource.resources.values import Builtin, Color, NodePath, Vector2, Vector2i, describe

INT64 = range(-(2**63), 2**63)


class BadValueError(Exception):
    """A value is wrong. Whoever catches this knows the file and the place."""

    def __init__(self, category: str, message: str) -> None:
        self.category = category
        self.message = message


def read_int(text: str) -> int:
    digits = text.lstrip("-0") or "0"
    if len(digits) <= len(str(INT64.stop)):
        value = -int(digits) if text[0] == "-" else int(digits)
        if value in INT64:
            return value
    raise BadValueError(OUT_OF_RANGE, f"{quote(text)} does not fit in a 64-bit int")


_EXACT_DIGITS = 15
_KEPT_DIGITS = 18
_POWERS_OF_TEN = (1e1, 1e2, 1e4, 1e8, 1e16, 1e32, 1e64, 1e128, 1e256)
_MAX_EXPONENT = 2 ** len(_POWERS_OF_TEN) - 1


def read_float(text: str) -> float:
    """The engine rounds at each step, so long or large numbers differ from float(text) in the last bits."""
    mantissa, _, written_exponent = text.lower().partition("e")
    if not written_exponent and len(text) <= _EXACT_DIGITS:
        return float(text)
    whole, _, fraction = mantissa.removeprefix("-").partition(".")
    digits = (whole + fraction)[:_KEPT_DIGITS]
    exponent = int(written_exponent or 0) + len(whole) - len(digits)
    size = min(abs(exponent), _MAX_EXPONENT)
    scale = 1.0
    for bit, power in enumerate(_POWERS_OF_TEN):
        if size >> bit & 1:
            scale *= power
    value = 1e9 * int(digits[:-9] or 0) + int(digits[-9:])
    value = value / scale if exponent < 0 else value * scale
    return -value if text[0] == "-" else value


_ESCAPE = re.compile(r"\\(u[0-9a-fA-F]{4}|U[0-9a-fA-F]{6}|.)", re.DOTALL)
_CONTROLS = {"n": "\n", "t": "\t", "r": "\r", "b": "\b", "f": "\f"}


def read_string(text: str) -> str:
    unescaped = _ESCAPE.sub(_unescape, text) if "\\" in text else text
    return unescaped.removeprefix("\ufeff")  # The engine decodes each string by itself, and skips a BOM.


def _unescape(match: re.Match[str]) -> str:
    escape = match[1]
    if escape[0] not in "uU":
        return _CONTROLS.get(escape, escape)
    if len(escape) == 1:
        raise BadValueError(PARSE_ERROR, r"\u needs 4 hex digits and \U needs 6; write a backslash as \\")
    character = int(escape[1:], 16)
    if not 0 < character < 0x80:
        raise BadValueError(
            PARSE_ERROR, f"the engine corrupts the escape {match[0]}; write the character itself"
        )
    return chr(character)


# Each type has the `array` code of its numbers, and how many it takes (per element, for a packed array).
_NUMERIC = {
    "Vector2": ("f", 2),
    "Vector2i": ("i", 2),
    "Vector3": ("f", 3),
    "Vector3i": ("i", 3),
    "Vector4": ("f", 4),
    "Vector4i": ("i", 4),
    "Rect2": ("f", 4),
    "Rect2i": ("i", 4),
    "Color": ("f", 4),
    "Plane": ("f", 4),
    "Quaternion": ("f", 4),
    "AABB": ("f", 6),
    "Transform2D": ("f", 6),
    "Basis": ("f", 9),
    "Transform3D": ("f", 12),
    "Projection": ("f", 16),
    "PackedByteArray": ("B", 1),
    "PackedInt32Array": ("i", 1),
    "PackedInt64Array": ("q", 1),
    "PackedFloat32Array": ("f", 1),
    "PackedFloat64Array": ("d", 1),
    "PackedVector2Array": ("f", 2),
    "PackedVector3Array": ("f", 3),
    "PackedVector4Array": ("f", 4),
    "PackedColorArray": ("f", 4),
}
_BASE64 = re.compile(r"[A-Za-z0-9+/]*+={0,2}")
_NAMED: dict[str, Any] = {"Vector2": Vector2, "Vector2i": Vector2i, "Color": Color}
# The engine still reads these names from its earlier versions.
OLD_NAMES = {
    "Quat": "Quaternion",
    "Rect3": "AABB",
    "Matrix32": "Transform2D",
    "Matrix3": "Basis",
    "Transform": "Transform3D",
    "PoolIntArray": "PackedInt32Array",
    "PackedIntArray": "PackedInt32Array",
    "IntArray": "PackedInt32Array",
    "PoolRealArray": "PackedFloat32Array",
    "PackedRealArray": "PackedFloat32Array",
    "FloatArray": "PackedFloat32Array",
} | {
    f"{prefix}{element}Array": f"Packed{element}Array"
    for prefix in ("Pool", "")
    for element in ("Byte", "String", "Vector2", "Vector3", "Color")
}
CONSTRUCTORS = frozenset({*_NUMERIC, "PackedStringArray", "NodePath", "RID", "Callable", "Signal"})


def construct(name: str, arguments: list[Any]) -> object:
    """Return the value of `name(arguments)`, for a name among CONSTRUCTORS."""
    match name, arguments:
        case "NodePath", [path] if type(path) is str:
            return _node_path(path)
        case "PackedByteArray", [encoded] if type(encoded) is str:
            return Builtin(name, tuple(_decode_base64(encoded)))
        case ("RID" | "Callable" | "Signal", []) | ("RID", [int()]):
            return Builtin(name, tuple(arguments))
        case "PackedStringArray", _:
            _require(name, arguments, (str,), "strings")
            return Builtin(name, tuple(arguments))
    if name not in _NUMERIC:
        raise BadValueError(PARSE_ERROR, f"{name}() has the wrong arguments")
    code, size = _NUMERIC[name]
    numbers = _narrow(name, code, arguments)
    if not name.startswith("Packed"):
        if len(numbers) != size:
            raise BadValueError(PARSE_ERROR, f"{name} takes {size} numbers, not {len(numbers)}")
        return _assemble(name, numbers)
    if size == 1:
        return Builtin(name, tuple(numbers))
    if len(numbers) % size:
        raise BadValueError(
            PARSE_ERROR, f"{name} takes {size} numbers per element, not {len(numbers)} in all"
        )
    element = name.removeprefix("Packed").removesuffix("Array")
    starts = range(0, len(numbers), size)
    return Builtin(name, tuple(_assemble(element, numbers[start : start + size]) for start in starts))


def _assemble(name: str, numbers: list[Any]) -> object:
    return _NAMED[name](*numbers) if name in _NAMED else Builtin(name, tuple(numbers))


def _narrow(name: str, code: str, arguments: list[Any]) -> list[Any]:
    if code in "fd":
        _require(name, arguments, (int, float), "numbers")
    else:
        if float in map(type, arguments):
            arguments = [
                int(each) if type(each) is float and each.is_integer() else each for each in arguments
            ]
        _require(name, arguments, (int,), "whole numbers")
    try:
        return array(code, arguments).tolist()
    except OverflowError:
        bits = array(code).itemsize * 8
        raise BadValueError(OUT_OF_RANGE, f"a number in this {name} does not fit in {bits} bits") from None


def _require(name: str, arguments: list[Any], types: tuple[type, ...], wanted: str) -> None:
    for argument in arguments:
        if type(argument) not in types:
            raise BadValueError(TYPE_MISMATCH, f"{name} takes {wanted}, not {describe(argument)}")


def _decode_base64(encoded: str) -> bytes:
    if not _BASE64.fullmatch(encoded) or len(encoded) % 4:
        raise BadValueError(PARSE_ERROR, "the text of this PackedByteArray is not base64")
    return binascii.a2b_base64(encoded)


def _node_path(text: str) -> NodePath:
    """The engine drops empty node names and a final colon."""
    nodes, *properties = text.removesuffix(":").split(":")
    if "" in properties:
        raise BadValueError(PARSE_ERROR, "this NodePath has an empty property name")
    root = "/" if nodes.startswith("/") else ""
    return NodePath(":".join([root + "/".join(filter(None, nodes.split("/"))), *properties]))
