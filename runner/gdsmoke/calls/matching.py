"""Tells that an encoded answer is exactly some value, mostly without decoding it.

Decoding would be most of a long fuzz run. But games answer with records whose fields repeat, so each entry
of a dictionary is decoded once, and after that only its bytes are compared.
"""

import marshal
import struct
from collections.abc import Sequence
from itertools import repeat
from typing import Any

from gdsmoke.calls import wire
from gdsmoke.calls.values import FINGERPRINT_VERSION

_LONGEST_KEPT = 400


class _MismatchError(Exception):
    pass


class Matcher:
    def __init__(self) -> None:
        # This has the bytes that were last seen to decode to each entry, by the entry's fingerprint.
        self._entries: dict[bytes, bytes] = {}

    def surely_encodes(self, data: bytes, value: Any) -> bool:
        """It may say no to equal values, such as those with Forms, or with their keys in another order."""
        try:
            return 4 * self._end_of(value, data, memoryview(data).cast("i"), 0) == len(data)
        except (_MismatchError, ValueError, IndexError, TypeError, struct.error):
            return False

    def _end_of(self, value: Any, data: bytes, words: Sequence[int], at: int) -> int:
        """Gives the word after the value, which must be what begins at that word."""
        kind = type(value)
        if kind is not list and kind is not dict:
            return _end_of_decoded(marshal.dumps([value], FINGERPRINT_VERSION), 1, data, words, at)
        found, count, at = wire.container_at(words, at)
        if found is not kind or count != len(value):
            raise _MismatchError
        if kind is list:
            for item in value:
                at = self._end_of(item, data, words, at)
            return at
        prints = list(map(marshal.dumps, map(list, value.items()), repeat(FINGERPRINT_VERSION)))
        known = list(map(self._entries.get, prints))
        if all(known) and data.startswith(whole := b"".join(known), 4 * at):  # type: ignore[arg-type]
            return at + len(whole) // 4
        for entry, encoded in zip(prints, known, strict=True):
            if encoded and data.startswith(encoded, 4 * at):
                at += len(encoded) // 4
                continue
            start, at = at, _end_of_decoded(entry, 2, data, words, at)
            if len(entry) <= _LONGEST_KEPT:
                self._entries[entry] = data[4 * start : 4 * at]
        return at


def _end_of_decoded(fingerprint: bytes, count: int, data: bytes, words: Sequence[int], at: int) -> int:
    values, end = wire.decode_at(data, words, at, count)
    if marshal.dumps(values, FINGERPRINT_VERSION) != fingerprint:
        raise _MismatchError
    return end
