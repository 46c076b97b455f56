"""This module answers a batch of cases from the harness. It is the Python twin of `godot/driver.gd`."""

import sys
import traceback
from collections.abc import Sequence
from pathlib import Path
from typing import Any, NoReturn

from gdsmoke import gd
from gdsmoke.calls import protocol, wire
from gdsmoke.calls.protocol import AnswerKind, CaseFlag
from gdsmoke.calls.steps import WITH_RESULT, Action
from gdsmoke.calls.values import Form
from gdsmoke.script.conversion import BadCallError
from gdsmoke.script.objects import (
    Game,
    NoObjectError,
    Objects,
    find_method,
    living,
    read_property,
    write_property,
)
from gdsmoke.script.translation import ENGINE_TYPES, is_object, to_value


def answer_batch(batch: str, game: Game) -> None:
    number = 0
    with Path(batch + protocol.ANSWERS_SUFFIX).open("wb", buffering=0) as answers:
        for flags, steps in protocol.read_cases(Path(batch).read_bytes()):
            case, kind, value = None, AnswerKind.RETURNED, b""
            for step in steps:
                is_last = step is steps[-1]
                may_die = is_last and CaseFlag.MAY_DIE in flags
                if may_die or CaseFlag.ANNOUNCE in flags:
                    _announce(number)
                case = case or _RunningCase(game, flags)
                # Once a step is refused, the rest get the same answer.
                if kind is AnswerKind.RETURNED:
                    kind, value = case.answer(step, may_die=may_die)
                if is_last:
                    case.end()
                answers.write(protocol.ANSWER_HEAD.pack(kind, len(value)) + value)
                number += 1
    _announce(number)


class _RunningCase:
    def __init__(self, game: Game, flags: CaseFlag) -> None:
        self._objects = Objects(game, is_format_2=CaseFlag.FORMAT_2 in flags)
        self._has_objects = CaseFlag.OBJECTS in flags
        self._wipes = CaseFlag.WIPE_RESULTS in flags
        self._unused_names: list[str] = []
        self._unnamed_count = 0
        self._passed: list[Any] = []

    def end(self) -> None:
        self._objects.end()

    def answer(self, step: list[Any], *, may_die: bool) -> tuple[AnswerKind, bytes]:
        try:
            return AnswerKind.RETURNED, self._take(Action(step[0]), *step[1:])
        except NoObjectError as error:
            return AnswerKind.NO_OBJECT, wire.encode(error.args[0])
        except BadCallError as error:
            return AnswerKind.BAD_CALL, wire.encode(str(error))
        except wire.NotPlainError as error:
            return AnswerKind.RAISED, wire.encode(f"it returned {error}")
        except Exception as error:
            place = traceback.extract_tb(error.__traceback__)[-1]
            return AnswerKind.RAISED, wire.encode(f"{error!r} at {place.filename}:{place.lineno}")
        except SystemExit as death:
            # Shrinking tries many cases that die, and a new process for each would be slow.
            if may_die:
                raise
            return AnswerKind.DIED, wire.encode(str(death.code))

    def _take(
        self,
        action: Action,
        owner: str,
        member: str,
        args: list[Any],
        names: Any = (),
        used: Sequence[str] = (),
    ) -> bytes:
        objects = self._objects
        for name in used if self._has_objects else ():
            objects.provide(name)
        result = self._act(action, owner, member, objects.resolve(args))
        if isinstance(names, str):
            objects.add(names, result if is_object(result) else None)
        self._unused_names = [] if isinstance(names, str) else list(names)
        answer = [result, objects.emissions]
        value, emitted = (
            objects.describe(answer, self._name_new) if self._has_objects else to_value(answer, _refuse)
        )
        objects.emissions.clear()
        for name in self._unused_names:
            objects.add(name, None)
        if self._wipes:
            _wipe(result)
        # A step that makes an object answers with nothing, since it can only be a new one.
        value = value if action in WITH_RESULT else None
        return wire.encode(Form("emitted", [value, emitted]) if emitted else value)

    def _act(self, action: Action, owner: str, member: str, args: list[Any]) -> Any:
        objects, path = self._objects, f"{owner}.{member}" if owner else member
        match action:
            case Action.CALL:
                method, signature = find_method(living(self._find(owner), owner), member)
                self._passed = signature.convert(args)
                return method(*self._passed)
            case Action.ARGUMENT:
                return self._argument(args[0])
            case Action.GET:
                return self._find(path)
            case Action.SET:
                self._write(owner, member, args[0])
            case Action.NEW | Action.NEW_OUTSIDE_TREE:
                return objects.instantiate(member, args, joins_tree=action is Action.NEW)
            case Action.LOAD:
                return objects.load(member)
            case Action.WATCH:
                objects.watch(path, self._find(path))
            case Action.SEED:
                gd.seed(args[0])
            case Action.FRAMES | Action.PHYSICS_FRAMES:
                objects.tree.advance(args[0])
        return None

    def _argument(self, number: int) -> Any:
        if number > len(self._passed):
            raise BadCallError("there is no such argument")
        return self._passed[number - 1]

    def _find(self, path: str) -> Any:
        owner, _, member = path.rpartition(".")
        if owner and self._has_objects:
            return read_property(living(self._find(owner), owner), member)
        return self._objects.named(path)

    def _write(self, owner: str, member: str, value: Any) -> None:
        holder = living(self._find(owner), owner)
        if isinstance(holder, dict) and member in holder:
            holder[member] = value
        elif type(holder) in ENGINE_TYPES.values() and member in ("x", "y", "z"):
            parts = list(holder)
            parts["xyz".index(member)] = value
            outer, _, name = owner.rpartition(".")
            self._write(outer, name, parts)
        else:
            write_property(holder, member, value)

    def _name_new(self, target: Any) -> None:
        if self._unused_names:
            self._objects.add(self._unused_names.pop(0), target)
        elif path := getattr(target, "resource_path", ""):
            self._objects.add(path, target, "load")
        else:
            self._unnamed_count += 1
            self._objects.add(f"#{self._unnamed_count}", target)


def _refuse(target: object) -> NoReturn:
    raise wire.NotPlainError(f"a {type(target).__name__}, which is no plain value")


def _wipe(value: Any) -> None:
    if isinstance(value, dict | list | tuple):
        for item in list(value.values() if isinstance(value, dict) else value):
            _wipe(item)
    if isinstance(value, dict | list):
        value.clear()


def _announce(number: int) -> None:
    for stream in (sys.stdout, sys.stderr):
        print(f"{protocol.CHECKPOINT}{number}", file=stream, flush=True)
