"""Values in Godot's binary Variant encoding.

The engine reads and writes it natively and loses no bit, which its JSON does.
"""

import struct
from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import Any

from gdsmoke.calls.values import INT64, MAX_DEPTH, Foreign

_NIL, _BOOL, _INT, _FLOAT, _STRING = range(5)
_STRING_NAME, _OBJECT, _DICTIONARY, _ARRAY, _STRING_ARRAY = 21, 24, 27, 28, 34
_TEXTS = {_STRING, _STRING_NAME}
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
        return _decode_values(data, memoryview(data).cast("i"), 0, 1, MAX_DEPTH + 2)[0][0]
    except NotPlainError as error:
        return Foreign(str(error))
    except (struct.error, UnicodeDecodeError, IndexError, TypeError):
        return Foreign("a value that the engine could not encode")


def _encode(value: Any, write: Callable[[bytes], None], spare: str, depth_left: int) -> None:
    if isinstance(value, str):
        write(_encode_text(value, spare))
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
            write(_encode_text(_string_key(key), spare))
            _encode(item, write, spare, depth_left - 1)
    else:
        raise NotPlainError(f"a {type(value).__name__}, which is no plain value")


@lru_cache(maxsize=512)
def _encode_text(text: str, spare: str) -> bytes:
    if "\0" in text:
        raise NotPlainError("a string with NUL, which the engine cannot hold")
    try:
        data = (spare + text if text.startswith(_BOM) else text).encode()
    except UnicodeEncodeError:
        raise NotPlainError("a string with a lone surrogate, which the engine cannot hold") from None
    return _TWO_WORDS.pack(_STRING, len(data)) + data + bytes(-len(data) % 4)


def _string_key(key: Any) -> str:
    if not isinstance(key, str):
        raise NotPlainError(f"a dictionary with the key {key!r}, which is not a string")
    return key


def _decode_values(
    data: bytes, words: Sequence[int], at: int, count: int, depth_left: int
) -> tuple[list[Any], int]:
    """Reads `count` values from word `at`. Long fuzz runs live in this loop, so common kinds make no call."""
    values: list[Any] = []
    for _ in range(count):
        header = words[at]
        if header in _TEXTS:
            size, start = words[at + 1], 4 * at + 8
            values.append(data[start : start + size].decode())
            at += (size + 11) >> 2
        elif header == _INT:
            values.append(words[at + 1])
            at += 2
        elif header & 0xFF in (_ARRAY, _DICTIONARY):
            value, at = _decode_container(data, words, at, depth_left)
            values.append(value)
        else:
            value, end = _decode_other(header, data, 4 * at + 4)
            values.append(value)
            at = end >> 2
    return values, at


def _decode_container(data: bytes, words: Sequence[int], at: int, depth_left: int) -> tuple[Any, int]:
    if not depth_left:
        raise NotPlainError(f"a value nested deeper than {MAX_DEPTH}")
    header = words[at]
    at += 1
    # A typed container first names its element types: a built-in one by number, a class by text.
    for typing in (header >> 16 & 3, header >> 18 & 3) if header >> 16 else ():
        if typing:
            at += 1 if typing == 1 else (words[at] + 7) >> 2
    count = words[at] & _COUNT_BITS
    if header & 0xFF == _ARRAY:
        return _decode_values(data, words, at + 1, count, depth_left - 1)
    flat, at = _decode_values(data, words, at + 1, 2 * count, depth_left - 1)
    keys = flat[::2]
    if not set(map(type, keys)) <= {str}:
        keys = list(map(_string_key, keys))
    return dict(zip(keys, flat[1::2], strict=True)), at


def _decode_other(header: int, data: bytes, at: int) -> tuple[Any, int]:
    """From here on, places count bytes."""
    if number := _NUMBERS.get(header):
        return number.unpack_from(data, at)[0], at + number.size
    if header == _BOOL:
        return data[at] != 0, at + 4
    return (None, at) if header == _NIL else _decode_array_like(header, data, at)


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
        size = _WORD.unpack_from(data, at)[0]
        texts.append(data[at + 4 : at + 4 + size].decode().removesuffix("\0"))
        at += 4 + size + -size % 4
    return texts, at
