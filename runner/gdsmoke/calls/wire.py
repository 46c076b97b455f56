"""Values travel in Godot's binary Variant encoding, which the engine reads natively and which loses no bit.

A Form that only a driver can turn into a Variant, such as a reference to an object, travels as a dictionary
with one marked key.
"""

import struct
from array import array
from collections.abc import Callable, Sequence
from functools import lru_cache
from itertools import chain
from typing import Any

from gdsmoke.calls.values import MAX_DEPTH, Foreign, Form, dictionary
from gdsmoke.calls.variant_types import NUMBER_TYPES, NumberType

FORM_MARK = "\x1egdsmoke$"

_NIL, _BOOL, _INT, _FLOAT, _STRING = range(5)
_STRING_NAME, _NODE_PATH, _DICTIONARY, _ARRAY, _STRING_ARRAY = 21, 22, 27, 28, 34
_CONTAINERS: dict[int, type] = {_ARRAY: list, _DICTIONARY: dict}
_WIDE = 1 << 16
_COUNT_BITS = 0x7FFFFFFF
_TAGS = {kind.code: tag for tag, kind in NUMBER_TYPES.items()}
_NEEDING_FORMAT_2 = {23: "a RID", 24: "an Object", 25: "a Callable", 26: "a Signal"}
# A driver wraps a value in a few more arrays, such as those of a case and its steps.
_DECODED_DEPTH = MAX_DEPTH + 4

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

_Write = Callable[[bytes], None]


class NotPlainError(ValueError):
    """The value is not one that both sides can hold."""


def encode(value: Any, for_engine: bool = False, extra_depth: int = 0) -> bytes:
    """The engine drops one leading U+FEFF from each string that it reads, so it is sent a spare."""
    parts: list[bytes] = []
    try:
        _encode_values([value], parts.append, _TEXT_ENCODERS[for_engine], MAX_DEPTH + extra_depth)
    except struct.error:
        raise NotPlainError("an integer that does not fit in 64 bits") from None
    return b"".join(parts)


def array_head(count: int) -> bytes:
    return _TWO_WORDS.pack(_ARRAY, count)


def decode(data: bytes, keep_types: bool = False) -> Any:
    """Gives the value, or a Foreign that says why there is none.

    A vector, a colour or a packed array becomes a list, unless `keep_types` asks for its Form.
    """
    try:
        return _decode_values(data, memoryview(data).cast("i"), 0, 1, _DECODED_DEPTH, keep_types)[0][0]
    except NotPlainError as error:
        return Foreign(str(error))
    except (struct.error, UnicodeDecodeError, IndexError, TypeError):
        return Foreign("a value that the engine could not encode")


def decode_at(data: bytes, words: Sequence[int], at: int, count: int) -> tuple[list[Any], int]:
    """Gives so many values from that word of the data on, and the word after them."""
    return _decode_values(data, words, at, count, _DECODED_DEPTH, keep_types=False)


def container_at(words: Sequence[int], at: int) -> tuple[type | None, int, int]:
    """Gives the type and the size of the array or dictionary at that word, and the word of its first item."""
    header = words[at]
    if (kind := _CONTAINERS.get(header & 0xFF)) is None:
        return None, 0, at
    at = _skip_types(words, at) if header > 0xFF else at + 1
    return kind, words[at] & _COUNT_BITS, at + 1


def _text_encoder(spare: str) -> Callable[[str], bytes]:
    @lru_cache(maxsize=512)
    def encode_text(text: str) -> bytes:
        if "\0" in text:
            raise NotPlainError("a string with NUL, which the engine cannot hold")
        try:
            data = (spare + text if text.startswith(_BOM) else text).encode()
        except UnicodeEncodeError:
            raise NotPlainError("a string with a lone surrogate, which the engine cannot hold") from None
        return _TWO_WORDS.pack(_STRING, len(data)) + data + bytes(-len(data) % 4)

    return encode_text


_TEXT_ENCODERS = {False: _text_encoder(""), True: _text_encoder(_BOM)}


def _encode_values(values: Any, write: _Write, text: Callable[[str], bytes], depth_left: int) -> None:
    if depth_left < 0:
        raise NotPlainError(f"a value nested deeper than {MAX_DEPTH}")
    for value in values:
        kind = type(value)
        if kind is str:
            write(text(value))
        elif kind is int:
            write(_TAGGED_INT.pack(_INT | _WIDE, value))
        elif kind is list or kind is tuple:
            write(_TWO_WORDS.pack(_ARRAY, len(value)))
            _encode_values(value, write, text, depth_left - 1)
        elif kind is dict:
            write(_TWO_WORDS.pack(_DICTIONARY, len(value)))
            _encode_values(chain.from_iterable(value.items()), write, text, depth_left - 1)
        elif kind is Form:
            _encode_form(value, write, text, depth_left)
        else:
            write(_encode_scalar(value))


def _encode_scalar(value: Any) -> bytes:
    if isinstance(value, bool):
        return _TWO_WORDS.pack(_BOOL, value)
    if isinstance(value, float):
        return _TAGGED_FLOAT.pack(_FLOAT | _WIDE, value)
    if value is None:
        return _WORD.pack(_NIL)
    raise NotPlainError(f"a {type(value).__name__}, which is no plain value")


def _encode_form(form: Form, write: _Write, text: Callable[[str], bytes], depth_left: int) -> None:
    if kind := NUMBER_TYPES.get(form.tag):
        is_nested = kind.is_packed and kind.size > 1
        data = array(kind.letter, chain.from_iterable(form.data) if is_nested else form.data).tobytes()
        count = _WORD.pack(len(form.data)) if kind.is_packed else b""
        write(_WORD.pack(kind.code) + count + data + bytes(-len(data) % 4))
    elif form.tag == "dict":
        write(_TWO_WORDS.pack(_DICTIONARY, len(form.data)))
        _encode_values(chain.from_iterable(form.data), write, text, depth_left - 1)
    elif form.tag == "StringName":
        write(_WORD.pack(_STRING_NAME) + text(form.data)[_WORD.size :])
    elif form.tag == "PackedStringArray":
        write(_TWO_WORDS.pack(_STRING_ARRAY, len(form.data)))
        write(b"".join(text(each)[_WORD.size :] for each in form.data))
    else:
        _encode_values([{FORM_MARK + form.tag: form.data}], write, text, depth_left)


def _decode_values(
    data: bytes, words: Sequence[int], at: int, count: int, depth_left: int, keep_types: bool
) -> tuple[list[Any], int]:
    """Reads `count` values from word `at`. For speed, the common kinds make no call."""
    if depth_left < 0:
        raise NotPlainError(f"a value nested deeper than {MAX_DEPTH}")
    values: list[Any] = []
    for _ in range(count):
        header = words[at]
        if header == _STRING or header == _STRING_NAME:  # noqa: SIM109
            size, start = words[at + 1], 4 * at + 8
            values.append(data[start : start + size].decode())
            at += (size + 11) >> 2
        elif header == _INT:
            values.append(words[at + 1])
            at += 2
        elif (kind := header & 0xFF) == _ARRAY or kind == _DICTIONARY:
            at = _skip_types(words, at) if header > 0xFF else at + 1
            size = (words[at] & _COUNT_BITS) * (1 if kind == _ARRAY else 2)
            items, at = _decode_values(data, words, at + 1, size, depth_left - 1, keep_types)
            values.append(items if kind == _ARRAY else _to_dictionary(items))
        else:
            value, end = _decode_other(header, data, 4 * at + 4, keep_types)
            values.append(value)
            at = end >> 2
    return values, at


def _skip_types(words: Sequence[int], at: int) -> int:
    """A typed container first names its element types: a built-in one by number, and a class by text."""
    header = words[at]
    at += 1
    for typing in (header >> 16 & 3, header >> 18 & 3):
        if typing:
            at += 1 if typing == 1 else (words[at] + 7) >> 2
    return at


def _to_dictionary(flat: list[Any]) -> Any:
    keys = flat[::2]
    try:
        # Joining is the quickest test that all keys are strings.
        joined = "".join(keys)
    except TypeError:
        return dictionary([flat[index : index + 2] for index in range(0, len(flat), 2)])
    if len(keys) == 1 and joined.startswith(FORM_MARK):
        return Form(joined.removeprefix(FORM_MARK), flat[1])
    return dict(zip(keys, flat[1::2]))  # noqa: B905


def _decode_other(header: int, data: bytes, at: int, keep_types: bool) -> tuple[Any, int]:
    """From here on, places count bytes."""
    code = header & 0xFF
    if header == _BOOL:
        return data[at] != 0, at + 4
    if header == _NIL:
        return None, at
    if number := _NUMBERS.get(header):
        return number.unpack_from(data, at)[0], at + number.size
    if tag := _TAGS.get(code):
        numbers, at = _decode_numbers(NUMBER_TYPES[tag], bool(header & _WIDE), data, at)
        return numbers if NUMBER_TYPES[tag].returns_as_array and not keep_types else Form(tag, numbers), at
    if code == _STRING_ARRAY:
        return _decode_texts(data, at + 4, _WORD.unpack_from(data, at)[0])
    if code == _NODE_PATH:
        return _decode_node_path(data, at)
    name = _NEEDING_FORMAT_2.get(code, f"a Variant of type {code}")
    raise NotPlainError(f"{name}, which is no plain value")


def _decode_numbers(kind: NumberType, is_wide: bool, data: bytes, at: int) -> tuple[list[Any], int]:
    count = 1
    if kind.is_packed:
        count, at = _WORD.unpack_from(data, at)[0], at + 4
    layout = f"<{count * kind.size}{'d' if is_wide else kind.letter}"
    numbers, size = list(struct.unpack_from(layout, data, at)), struct.calcsize(layout)
    if kind.is_packed and kind.size > 1:
        numbers = [numbers[index : index + kind.size] for index in range(0, len(numbers), kind.size)]
    return numbers, at + size + -size % 4


def _decode_texts(data: bytes, at: int, count: int) -> tuple[list[str], int]:
    texts = []
    for _ in range(count):
        size = _WORD.unpack_from(data, at)[0]
        texts.append(data[at + 4 : at + 4 + size].decode().removesuffix("\0"))
        at += 4 + size + -size % 4
    return texts, at


def _decode_node_path(data: bytes, at: int) -> tuple[Form, int]:
    name_count, subname_count, flags = struct.unpack_from("<III", data, at)
    names, at = _decode_texts(data, at + 12, name_count & _COUNT_BITS)
    subnames, at = _decode_texts(data, at, subname_count)
    return Form("NodePath", ":".join(["/" * (flags & 1) + "/".join(names), *subnames])), at
