"""This module takes a check's steps on the reference, and writes each as a line with what came of it."""

import re
from collections.abc import Callable
from functools import cached_property, lru_cache
from typing import Any

from gdsmoke.calls.forms import as_returned, write_forms
from gdsmoke.calls.plain import RESULT_END, RESULT_MARK, plain_json, read_plain_json, to_json
from gdsmoke.calls.values import FREED, Form
from gdsmoke.gd.random_numbers import shared_state
from gdsmoke.script.conversion import BadCallError, Signature
from gdsmoke.script.handles import Handle, origin_of, read_only, replace_objects, target_of
from gdsmoke.script.nodes import Node
from gdsmoke.script.objects import Game, Objects, find_method, living, read_property, write_property
from gdsmoke.script.recording import EnoughCalls, Recording
from gdsmoke.script.translation import from_value, to_value


class Recorder:
    """Serves one case, from its start or a restart to its end."""

    def __init__(self, recording: Recording, game: Game) -> None:
        self.objects = Objects(game)
        self._heard: list[list[Any]] = []
        self.is_watching = False
        self._recording = recording
        self._handles: dict[int, Handle] = {}
        self._name_counts: dict[str, int] = {}
        self._settled: set[str] = set()  # These objects have their names, and cannot be freed.
        self._is_over = False

    def end(self) -> None:
        self._is_over = True
        self._settled.clear()
        self.objects.end()

    def adapter_object(self, name: str) -> Handle:
        """A replay makes the object at its first line. So it gets a line now if the moment matters."""
        is_new, state = not self.objects.has_name(name), shared_state()
        target = self.objects.create(name)
        handle = self._handles.setdefault(id(target), Handle(self, name, target))
        if origin_of(handle)[1] != name:
            # The other side may have two objects where this one has two names.
            handle = Handle(self, name, target)
        if is_new and (isinstance(target, Node) or state != shared_state()):
            self.read_itself(name)
        return handle

    def member(self, name: str, target: Any, member: str) -> tuple[Any, bool]:
        """Gives a recording method or a property's value, and says whether it is the former."""
        is_computed = isinstance(getattr(type(target), member, None), property | cached_property)
        if not is_computed and callable(getattr(target, member, None)):
            return self._recording_method(name, target, member), True
        value = self.take({"get": f"{name}.{member}"}, lambda: read_property(self.alive(name), member))
        return read_only(value, f"{name}.{member}"), False

    def read_itself(self, name: str) -> None:
        self.take({"get": name}, lambda: self.objects.named(name))

    def write(self, name: str, member: str, given: Any) -> None:
        (value,) = self.to_values([given])
        self.take(
            {"set": f"{name}.{member}", "value": value},
            lambda: write_property(self.alive(name), member, self.objects.resolve([value])[0]),
        )

    def alive(self, name: str) -> Any:
        return living(self.objects.named(name), name)

    def name_of(self, handle: Any) -> str:
        if not isinstance(handle, Handle):
            raise BadCallError(f"a {type(handle).__name__} is no object that this case was given")
        recorder, name = origin_of(handle)
        if recorder is not self:
            raise BadCallError(f'"{name}" is from another case, or from before a restart')
        return name

    def identity_of(self, handle: Any) -> Form:
        """Gives a Form that is the same for all handles of one object."""
        name = self.name_of(handle)
        return Form("ref", origin_of(self._handle_of(target_of(handle)))[1]) if name else FREED

    def take_heard(self) -> list[list[Any]]:
        def find(form: Form) -> Any:
            return form if form == FREED else self._handle_of(self.objects.named(form.data))

        heard, self._heard = self._heard, []
        labels = [emission[0].rpartition(".") for emission in heard]
        return [
            [find(Form("ref", owner)), signal, *from_value(emission[1:], find)]
            for (owner, _, signal), emission in zip(labels, heard, strict=True)
        ]

    def to_values(self, args: Any) -> list[Any]:
        return list(to_value(list(args), lambda handle: Form("ref", self.name_of(handle))))

    def take(self, line: dict[str, Any], act: Callable[[], Any]) -> Any:
        """Records any step, and gives its result with handles in place of objects."""
        if self._recording.calls == self._recording.limit:
            raise EnoughCalls
        if self._is_over:
            raise BadCallError("this object is from another case, or from before a restart")
        try:
            return self._finish(line, act())
        except (Exception, SystemExit) as error:
            self._recording.note_loss(_describe(line), error)
            raise

    def _recording_method(self, name: str, target: object, member: str) -> Callable[..., Any]:
        subject, recording = f"{name}.{member}", self._recording
        method, signature = find_method(target, member)
        start, settled = b'{"call": ' + to_json(subject).encode(), self._settled

        def call(*args: Any, **named: Any) -> Any:
            """Long fuzz runs live here, so a call with plain values takes a short way."""
            if named:
                raise BadCallError("a recorded call takes its arguments by position only")
            is_usual = name in settled and not self.is_watching and recording.calls != recording.limit
            written = (plain_json(args) if args else b"[]") if is_usual else None
            if written is None:
                values = self.to_values(args)
                return self.take(line_of(values), lambda: act(values))
            try:
                request, scalars = _request(start, signature, written)
                # The method gets what a replay would give it. Only scalars can be shared between calls.
                result = method(*signature.convert(read_plain_json(written)) if scalars is None else scalars)
                returned = plain_json(result)
                if returned is None:
                    return self._finish(line_of(self.to_values(args)), result)
            except (Exception, SystemExit) as error:
                recording.note_loss(_describe(line_of(self.to_values(args))), error)
                raise
            recording.write(b"".join((request, returned, RESULT_END)))
            return result

        def act(values: list[Any]) -> Any:
            if not isinstance(self.alive(name), Node):
                settled.add(name)
            # The method gets what a replay would give it: fresh values, with lists for tuples.
            return method(*signature.convert(self.objects.resolve(values)))

        def line_of(values: list[Any]) -> dict[str, Any]:
            return {"call": subject, "args": values} if values else {"call": subject}

        return call

    def _finish(self, line: dict[str, Any], result: Any) -> Any:
        objects, names = self.objects, list[str]()

        def name_new(target: Any) -> None:
            names.append(self._new_name(target))
            objects.add(names[-1], target)
            self._handles.setdefault(id(target), Handle(self, names[-1], target))

        value = objects.describe(result, name_new)
        emitted = objects.describe(objects.emissions, name_new) if objects.emissions else []
        objects.emissions.clear()
        if names:
            line["as"] = names[0] if len(names) == 1 and value == Form("ref", names[0]) else names
        if "call" in line or "get" in line:
            line["returns"] = as_returned(value)
        if self.is_watching:
            line["emits"] = emitted and as_returned(emitted)
            self._heard += emitted
        self._recording.write(f"{to_json(write_forms(line))}\n".encode())
        return result if value is result else replace_objects(result, self._handle_of)

    def _handle_of(self, target: Any) -> Handle:
        if id(target) not in self._handles:
            # It was freed before any line showed it, so it has no name by which a step could reach it.
            self._handles[id(target)] = Handle(self, "", target)
        return self._handles[id(target)]

    def _new_name(self, target: Any) -> str:
        kind = target if isinstance(target, type) else type(target)
        stem = re.sub(r"(?<=[a-z0-9])(?=[A-Z])", "_", kind.__name__).lower()
        while True:
            self._name_counts[stem] = self._name_counts.get(stem, 0) + 1
            if not self.objects.has_name(name := f"{stem}_{self._name_counts[stem]}"):
                return name


@lru_cache(maxsize=1024)
def _request(start: bytes, signature: Signature, written: bytes) -> tuple[bytes, tuple[Any, ...] | None]:
    """Gives a call's line up to its result, and its converted arguments if they are all scalars."""
    request = (start if written == b"[]" else start + b', "args": ' + written) + RESULT_MARK
    has_containers = written.find(b"{") > 0 or written.rfind(b"[") > 0
    return request, None if has_containers else tuple(signature.convert(read_plain_json(written)))


def _describe(line: dict[str, Any]) -> str:
    if "call" in line:
        return f"{line['call']}({to_json(write_forms(line.get('args', [])))[1:-1]})"
    return to_json(write_forms(line))
