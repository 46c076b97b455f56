"""Answers a batch of calls from the harness: the Python twin of `godot/driver.gd`."""

import sys
import traceback
from collections.abc import Callable
from pathlib import Path
from typing import Any

from gdsmoke.calls import protocol, wire
from gdsmoke.calls.protocol import AnswerKind
from gdsmoke.script.conversion import BadCallError
from gdsmoke.script.objects import Adapter, Objects, find_method


def answer_batch(batch: str, adapter: Callable[[], Adapter], data_root: str) -> None:
    calls = list(protocol.read_calls(Path(batch).read_bytes()))
    with Path(batch + protocol.ANSWERS_SUFFIX).open("wb", buffering=0) as answers:
        for number, (flags, call) in enumerate(calls):
            if flags & protocol.WATCHED:
                _checkpoint(number)
            if flags & protocol.NEW_CASE:
                objects = Objects(adapter, data_root)
            kind, value = _answer(objects, flags, *wire.decode(call))
            answers.write(protocol.ANSWER_HEAD.pack(number, kind, len(value)) + value)
    _checkpoint(len(calls))


def _answer(objects: Objects, flags: int, name: str, method_name: str, args: list[Any]) -> tuple[int, bytes]:
    try:
        target = objects.get(name)
        if target is None:
            return AnswerKind.NO_OBJECT, wire.encode(name)
        method, signature = find_method(target, method_name)
        result = method(*signature.convert(args))
        encoded = wire.encode(result)
    except BadCallError as error:
        return AnswerKind.BAD_CALL, wire.encode(str(error))
    except wire.NotPlainError as error:
        return AnswerKind.RAISED, wire.encode(f"it returned {error}")
    except Exception as error:
        place = traceback.extract_tb(error.__traceback__)[-1]
        return AnswerKind.RAISED, wire.encode(f"{error!r} at {place.filename}:{place.lineno}")
    except SystemExit as death:
        # Shrinking tries many cases that die, and a new process for each would be slow.
        if flags & protocol.MAY_DIE:
            raise
        return AnswerKind.DIED, wire.encode(str(death.code))
    if flags & protocol.WIPE_RESULT:
        _wipe(result)
    return AnswerKind.RETURNED, encoded


def _wipe(value: Any) -> None:
    if isinstance(value, dict | list | tuple):
        for item in list(value.values() if isinstance(value, dict) else value):
            _wipe(item)
    if isinstance(value, dict | list):
        value.clear()


def _checkpoint(number: int) -> None:
    for stream in (sys.stdout, sys.stderr):
        print(f"{protocol.CHECKPOINT}{number}", file=stream, flush=True)
