"""Lists the values that a step depends on, and writes the steps that put another value in one's place."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from typing import Any

from gdsmoke.calls import wire
from gdsmoke.calls.forms import read_forms, write_forms
from gdsmoke.calls.steps import Action, Step
from gdsmoke.calls.values import Form
from gdsmoke.calls.variant_types import NUMBER_TYPES
from gdsmoke.diffing.comparison import State
from gdsmoke.diffing.routes import steps_along
from gdsmoke.diffing.sides import Steps
from gdsmoke.diffing.values import NoValueError

Path = tuple[str | int, ...]

_DEEPEST = 4
_MOST_ITEMS = 6
_MOST_ENTRIES = 40


@dataclass(frozen=True, slots=True)
class Slot:
    """An argument or a public property, or a part of one."""

    name: str  # This is the nearest parameter, property or key.
    value: Any
    whole: Any  # The path leads to the value from here.
    path: Path
    step: int = -1  # It is an argument of this step, unless it has a route.
    route: str = ""


def argument_slots(step: Step, index: int, names: list[str]) -> Iterator[Slot]:
    for position, (name, value) in enumerate(zip(names, step.args, strict=False)):
        yield from (
            Slot(each, part, step.args, path, index) for each, part, path in _parts(name, value, position)
        )


def property_slots(state: State) -> Iterator[Slot]:
    for route, (_, values) in state.items():
        for member in filter(str.isidentifier, values):
            for name, part, path in _parts(member, values[member], member):
                yield Slot(name, part, values, path, route=route)


def with_argument(step: Step, slot: Slot, value: Any) -> Step:
    return replace(step, args=_writable(_replaced(slot.whole, slot.path, value)))


def setting_steps(slot: Slot, value: Any, free_name: Callable[[str], str]) -> Steps:
    """A call file can name the entries of a dictionary, but must replace an array whole."""
    steps, subject = steps_along(slot.route, lambda: free_name("held"))
    whole, path = slot.whole, slot.path
    while path and isinstance(key := path[0], str) and key.isidentifier():
        subject, whole, path = f"{subject}.{key}", whole[key], path[1:]
    return [*steps, Step(Action.SET, subject, [_writable(_replaced(whole, path, value))])]


def _parts(name: str, value: Any, *path: str | int) -> Iterator[tuple[str, Any, Path]]:
    if isinstance(value, Form) and value.tag not in (*NUMBER_TYPES, "dict"):
        return
    yield name, value, path
    if len(path) > _DEEPEST:
        return
    if isinstance(value, dict):
        for key in [*value][:_MOST_ENTRIES]:
            yield from _parts(key, value[key], *path, key)
    elif isinstance(value, Form) and value.tag == "dict":
        for index, (_, item) in enumerate(value.data[:_MOST_ITEMS]):
            yield from _parts(name, item, *path, index, 1)
    elif isinstance(items := value.data if isinstance(value, Form) else value, list):
        for index, item in enumerate(items[:_MOST_ITEMS]):
            yield from _parts(name, item, *path, index)


def _replaced(whole: Any, path: Path, value: Any) -> Any:
    if not path:
        return value
    if isinstance(whole, Form):
        return Form(whole.tag, _replaced(whole.data, path, value))
    copy = whole.copy()
    copy[path[0]] = _replaced(whole[path[0]], path[1:], value)
    return copy


def _writable(value: Any) -> Any:
    """A part may not fit its whole, as a text does not fit a vector."""
    try:
        wire.encode([read_forms(write_forms(value))], for_engine=True, extra_depth=2)
    except ValueError:
        raise NoValueError from None
    return value
