"""Tells that an encoded answer is exactly what some JSON spells, mostly without reading either.

Reading them would be most of a long fuzz run. But games answer with records whose fields repeat, so each
record and each field is read once, and after that only its bytes are compared.

The text is cut at marks that a string or a nested value may also hold. That is safe, because a piece is
accepted only once it has parsed by itself, and valid pieces can only join into the value that has them.
"""

import struct
from collections.abc import Sequence

import orjson

from gdsmoke.calls import wire
from gdsmoke.calls.values import is_surely_same

_LONGEST_KEPT = 1000


class _MismatchError(Exception):
    pass


class Matcher:
    def __init__(self) -> None:
        # These have the bytes that were last seen to agree with each text.
        self._values: dict[bytes, bytes] = {}
        self._records: dict[bytes, bytes] = {}  # A record's text lacks its braces and its first quote.
        self._fields: dict[bytes, bytes] = {}  # A field's text lacks its first quote.

    def surely_encodes(self, data: bytes, text: bytes) -> bool:
        """It may say no to equal values, such as those with NaN, or with their keys in another order."""
        if self._values.get(text) == data:
            return True
        try:
            if 4 * self._end_of_value(text, data, memoryview(data).cast("i")) != len(data):
                return False
        except (_MismatchError, ValueError, IndexError, TypeError, struct.error):
            return False
        self._values[text] = data
        return True

    def _end_of_value(self, text: bytes, data: bytes, words: Sequence[int]) -> int:
        """Gives the word after the value, which must be what the data begins with."""
        kind, count, at = wire.container_at(words, 0)
        if kind is dict and text.startswith(b'{"') and text.endswith(b"}"):
            return self._end_of_record(text[2:-1], data, words, 0)
        if kind is list and text.startswith(b'[{"') and text.endswith(b"}]"):
            records = text[3:-2].split(b'},{"')
            if len(records) == count:
                for record in records:
                    at = self._end_of_record(record, data, words, at)
                return at
        return _end_of_decoded([orjson.loads(text)], data, words, 0)

    def _end_of_record(self, record: bytes, data: bytes, words: Sequence[int], start: int) -> int:
        if (encoded := self._records.get(record)) and data.startswith(encoded, 4 * start):
            return start + len(encoded) // 4
        kind, count, at = wire.container_at(words, start)
        fields = record.split(b',"')
        if len(fields) != count:
            fields = [orjson.dumps(dict([each]))[2:-1] for each in orjson.loads(b'{"%b}' % record).items()]
        if kind is not dict or len(fields) != count:
            raise _MismatchError
        known = list(map(self._fields.get, fields))
        if all(known) and data.startswith(whole := b"".join(known), 4 * at):  # type: ignore[arg-type]
            at += len(whole) // 4
        else:
            for field in fields:
                at = self._end_of_field(field, data, words, at)
        if len(record) <= _LONGEST_KEPT:
            self._records[record] = data[4 * start : 4 * at]
        return at

    def _end_of_field(self, field: bytes, data: bytes, words: Sequence[int], start: int) -> int:
        if (encoded := self._fields.get(field)) and data.startswith(encoded, 4 * start):
            return start + len(encoded) // 4
        ((key, value),) = orjson.loads(b'{"%b}' % field).items()
        end = _end_of_decoded([key, value], data, words, start)
        if len(field) <= _LONGEST_KEPT:
            self._fields[field] = data[4 * start : 4 * end]
        return end


def _end_of_decoded(expected: list[object], data: bytes, words: Sequence[int], at: int) -> int:
    values, end = wire.decode_at(data, words, at, len(expected))
    if not is_surely_same(expected, values):
        raise _MismatchError
    return end
