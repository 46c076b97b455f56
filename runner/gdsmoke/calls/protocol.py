"""This is the private protocol between the harness and a driver. `godot/driver.gd` speaks it too.

A batch file holds one Variant for each case: `[flags, steps]`, a step being
`[action, owner, member, arguments]`, and with OBJECTS also the names that it gives and uses.

For each step, the answers file beside it gets a byte for the
kind of answer, and a Variant. Each Variant follows its length. A step during which watched objects emitted
answers with the Form `emitted`, which holds `[result, emissions]`.
"""

import struct
from collections.abc import Iterator
from enum import IntEnum, IntFlag
from typing import Any, BinaryIO

from gdsmoke.calls import wire
from gdsmoke.calls.steps import Step
from gdsmoke.calls.values import Form

ANSWERS_SUFFIX = ".answers"
# Whenever an owner has other scripts than before, the engine's driver adds the JSON line
# `[step number, owner, scripts]` to this file, so that a difference can point into them.
SCRIPTS_SUFFIX = ".scripts"

# This is followed by the number of the step that begins, or by the batch's length when all is done.
CHECKPOINT = "\x1egdsmoke-call "

# Every case of format 2 starts with the global generator at this seed.
FIRST_SEED = 0

# Recordings and answers run to tens of megabytes, which a small buffer would read in many system calls.
BUFFER_BYTES = 1 << 18

LENGTH = struct.Struct("<I")
ANSWER_HEAD = struct.Struct("<BI")


class CaseFlag(IntFlag):
    FORMAT_2 = 1  # The case is seeded, and its nodes join the tree and are freed.
    OBJECTS = 2  # Values may hold objects, owners may be dotted paths, and an autoload outranks the adapter.
    WIPE_RESULTS = 4  # Each result is emptied once it is sent, which damages the callee if it was no copy.
    ANNOUNCE = 8  # Each step is announced on both streams, and a requested exit happens before the case ends.
    MAY_DIE = 16  # The last step is announced, and is expected to end the process.


class AnswerKind(IntEnum):
    """All but RETURNED carry a message in place of the value."""

    RETURNED = 0
    NO_OBJECT = 1
    BAD_CALL = 2
    RAISED = 3
    DIED = 4


def encode_step(step: Step, args: list[Any], *, for_engine: bool, has_objects: bool) -> bytes:
    parts = [int(step.action), step.owner, step.member, args]
    return wire.encode(
        [*parts, step.names, step.used_names] if has_objects else parts, for_engine, extra_depth=2
    )


def encode_case(flags: CaseFlag, steps: list[bytes]) -> bytes:
    data = b"".join([wire.array_head(2), wire.encode(flags.value), wire.array_head(len(steps)), *steps])
    return LENGTH.pack(len(data)) + data


def read_cases(batch: bytes) -> Iterator[tuple[CaseFlag, list[list[Any]]]]:
    at = 0
    while at < len(batch):
        start = at + LENGTH.size
        at = start + LENGTH.unpack_from(batch, at)[0]
        flags, steps = wire.decode(batch[start:at], keep_types=True)
        yield CaseFlag(flags), steps


def decode_answer(data: bytes, *, keep_types: bool = False) -> tuple[Any, list[Any]]:
    """Gives the result and the emissions."""
    value = wire.decode(data, keep_types)
    return (value.data[0], value.data[1]) if type(value) is Form and value.tag == "emitted" else (value, [])


def read_answers(file: BinaryIO) -> tuple[list[int], list[bytes]]:
    """Gives the kinds and the encoded values of the answers, up to the first that is cut short."""
    kinds, values = [], []
    # Most answers repeat, and sharing them saves most of the memory.
    known: dict[bytes, bytes] = {}
    while len(head := file.read(ANSWER_HEAD.size)) == ANSWER_HEAD.size:
        kind, size = ANSWER_HEAD.unpack(head)
        if len(value := file.read(size)) < size:
            break
        kinds.append(kind)
        values.append(known.setdefault(value, value))
    return kinds, values
