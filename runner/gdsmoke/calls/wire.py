"""Values in Godot's binary Variant encoding.

The engine reads and writes it natively and loses no bit, which its JSON does.
"""

import struct
from collections.abc import Callable
from typing import Any

from gdsmoke.calls.values import INT64, MAX_DEPTH, Foreign

_NIL, _BOOL, _INT, _FLOAT, _STRING = range(5)
_STRING_NAME, _OBJECT, _DICTIONARY, _ARRAY, _STRING_ARRAY = 21, 24, 27, 28, 34
_WIDE = 1 << 16
# Vector2, 2i, 3, 3i, 4, 4i and Color, then the packed arrays of numbers.
_VECTORS = {5: "ff", 6: "ii", 9: "fff", 10: "iii", 12: "ffff", 13: "iiii", 20: "ffff"}
_PACKED = {29: "B", 30: "i", 31: "q", 32: "f", 33: "d"}
_COUNT_BITS = 0x7FFFFFFF

_WORD = struct.Struct("<I")
_TWO_WORDS = struct.Struct("<II")
_TAGGED_INT = struct.Struct("<Iq")
_TAGGED_FLOAT = struct.Struct("<Id")
_NUMBERS = {
    _INT: struct.Struct("<i"),
    _INT | _WIDE: struct.Struct("<q"),
    _FLOAT: struct.Struct("<f"),
    _FLOAT | _WIDE: struct.Struct("<d"),
}
_BOM = "\ufeff"


class NotPlainError(ValueError):
    """The value is not one that both sides can hold."""


def encode(value: Any) -> bytes:
    parts: list[bytes] = []
    _encode(value, parts.append, "", MAX_DEPTH)
    return b"".join(parts)


def encode_call(name: str, args: list[Any], *, for_engine: bool) -> bytes:
    """The engine drops one leading U+FEFF from each string that it reads, so it is sent a spare."""
    object_name, _, method = name.rpartition(".")
    parts: list[bytes] = []
    _encode([object_name, method, args], parts.append, _BOM if for_engine else "", MAX_DEPTH + 2)
    return b"".join(parts)


def decode(data: bytes) -> Any:
    """The plain value, or a Foreign that says why there is none."""
    try:
        return _decode(data, 0, MAX_DEPTH + 2)[0]
    except NotPlainError as error:
        return Foreign(str(error))
    except (struct.error, UnicodeDecodeError):
        return Foreign("a value that the engine could not encode")


def _encode(value: Any, write: Callable[[bytes], None], spare: str, depth_left: int) -> None:
    if isinstance(value, str):
        text = _utf8(spare + value if value.startswith(_BOM) else value)
        write(_TWO_WORDS.pack(_STRING, len(text)) + text + bytes(-len(text) % 4))
    elif isinstance(value, bool):
        write(_TWO_WORDS.pack(_BOOL, value))
    elif isinstance(value, int):
        if int(value) not in INT64:
            raise NotPlainError("an integer that does not fit in 64 bits")
        write(_TAGGED_INT.pack(_INT | _WIDE, value))
    elif isinstance(value, float):
        write(_TAGGED_FLOAT.pack(_FLOAT | _WIDE, value))
    elif value is None:
        write(_WORD.pack(_NIL))
    else:
        _encode_container(value, write, spare, depth_left)


def _encode_container(value: Any, write: Callable[[bytes], None], spare: str, depth_left: int) -> None:
    if not depth_left:
        raise NotPlainError(f"a value nested deeper than {MAX_DEPTH}")
    if isinstance(value, list | tuple):
        write(_TWO_WORDS.pack(_ARRAY, len(value)))
        for item in value:
            _encode(item, write, spare, depth_left - 1)
    elif isinstance(value, dict):
        write(_TWO_WORDS.pack(_DICTIONARY, len(value)))
        for key, item in value.items():
            _encode(_string_key(key), write, spare, depth_left)
            _encode(item, write, spare, depth_left - 1)
    else:
        raise NotPlainError(f"a {type(value).__name__}, which is no plain value")


def _utf8(text: str) -> bytes:
    if "\0" in text:
        raise NotPlainError("a string with NUL, which the engine cannot hold")
    try:
        return text.encode()
    except UnicodeEncodeError:
        raise NotPlainError("a string with a lone surrogate, which the engine cannot hold") from None


def _string_key(key: Any) -> str:
    if not isinstance(key, str):
        raise NotPlainError(f"a dictionary with the key {key!r}, which is not a string")
    return key


def _decode(data: bytes, at: int, depth_left: int) -> tuple[Any, int]:
    header = _WORD.unpack_from(data, at)[0]
    at += 4
    if header in (_STRING, _STRING_NAME):
        return _decode_text(data, at)
    if number := _NUMBERS.get(header):
        return number.unpack_from(data, at)[0], at + number.size
    if header == _BOOL:
        return data[at] != 0, at + 4
    if header == _NIL:
        return None, at
    if header & 0xFF in (_ARRAY, _DICTIONARY):
        return _decode_container(header, data, at, depth_left)
    return _decode_array_like(header, data, at)


def _decode_text(data: bytes, at: int) -> tuple[str, int]:
    size = _WORD.unpack_from(data, at)[0]
    return data[at + 4 : at + 4 + size].decode(), at + 4 + size + -size % 4


def _decode_container(header: int, data: bytes, at: int, depth_left: int) -> tuple[Any, int]:
    if not depth_left:
        raise NotPlainError(f"a value nested deeper than {MAX_DEPTH}")
    # A typed container first names its element types: a built-in one by number, a class by text.
    for typing in (header >> 16 & 3, header >> 18 & 3):
        if typing:
            at = at + 4 if typing == 1 else _decode_text(data, at)[1]
    count = _WORD.unpack_from(data, at)[0] & _COUNT_BITS
    at += 4
    if header & 0xFF == _ARRAY:
        items = []
        for _ in range(count):
            item, at = _decode(data, at, depth_left - 1)
            items.append(item)
        return items, at
    entries = {}
    for _ in range(count):
        key, at = _decode(data, at, depth_left - 1)
        entries[_string_key(key)], at = _decode(data, at, depth_left - 1)
    return entries, at


def _decode_array_like(header: int, data: bytes, at: int) -> tuple[list[Any], int]:
    kind = header & 0xFF
    if kind in _VECTORS:
        layout = "<" + (_VECTORS[kind].replace("f", "d") if header & _WIDE else _VECTORS[kind])
        return list(struct.unpack_from(layout, data, at)), at + struct.calcsize(layout)
    if kind not in _PACKED and kind != _STRING_ARRAY:
        name = "an Object" if kind == _OBJECT else f"a Variant of type {kind}"
        raise NotPlainError(f"{name}, which is no plain value")
    count = _WORD.unpack_from(data, at)[0]
    at += 4
    if kind in _PACKED:
        layout = f"<{count}{_PACKED[kind]}"
        size = struct.calcsize(layout)
        return list(struct.unpack_from(layout, data, at)), at + size + -size % 4
    texts = []
    for _ in range(count):
        text, at = _decode_text(data, at)
        texts.append(text.removesuffix("\0"))
    return texts, at
