"""The private protocol between the harness and a driver. `godot/driver.gd` speaks it too.

A batch file holds, per call, a byte of flags and the Variant `[object, method, arguments]`. The answers
file beside it gets, per call, its number, a byte for the kind of answer, and a Variant. Each Variant
follows its length.
"""

import struct
from collections.abc import Iterator
from enum import IntEnum

ANSWERS_SUFFIX = ".answers"
# The engine's driver also lists the script of each object, as JSON, so that a difference can point into it.
SCRIPTS_SUFFIX = ".scripts"

# Flags of a call.
NEW_CASE = 1
WIPE_RESULT = 2  # Empty the result once it is sent, which damages the callee if it was no copy.
WATCHED = 4  # Announce the call on both streams, and let a requested exit happen before answering.
MAY_DIE = 8

# Followed by a watched call's number, or by the batch's length when all is done.
CHECKPOINT = "\x1egdsmoke-call "

CALL_HEAD = struct.Struct("<BI")
ANSWER_HEAD = struct.Struct("<IBI")


class AnswerKind(IntEnum):
    """All but RETURNED carry a message in place of the value."""

    RETURNED = 0
    NO_OBJECT = 1
    BAD_CALL = 2
    RAISED = 3
    DIED = 4


def read_calls(batch: bytes) -> Iterator[tuple[int, bytes]]:
    at = 0
    while at < len(batch):
        flags, size = CALL_HEAD.unpack_from(batch, at)
        at += CALL_HEAD.size + size
        yield flags, batch[at - size : at]


def read_answers(answers: bytes) -> list[tuple[int, bytes]]:
    """The answers up to the first that is cut short or out of turn."""
    found: list[tuple[int, bytes]] = []
    at = 0
    while at + ANSWER_HEAD.size <= len(answers):
        number, kind, size = ANSWER_HEAD.unpack_from(answers, at)
        at += ANSWER_HEAD.size + size
        if number != len(found) or at > len(answers):
            break
        found.append((kind, answers[at - size : at]))
    return found
