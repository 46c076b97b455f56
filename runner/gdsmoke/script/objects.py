"""The recorder and the driver both act on a case's objects through this module.

`godot/driver/objects.gd` names objects by the same rules.
"""

import inspect
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Protocol

from gdsmoke import gd
from gdsmoke.calls.protocol import FIRST_SEED
from gdsmoke.calls.values import FREED, Form
from gdsmoke.script.conversion import BadCallError, Signature, convert_property
from gdsmoke.script.nodes import Node, SceneTree, is_instance_valid
from gdsmoke.script.signals import Signal, signals_of
from gdsmoke.script.translation import from_value, to_value

_signatures: dict[Any, Signature] = {}


class Adapter(Protocol):
    """An adapter may also have `teardown()`, and `load(path)` beside `create` or in its place."""

    def create(self, object_name: str, data_root: str) -> object | None:
        """Gives the object whose methods take the calls, or None if this game has no such system."""


class NoObjectError(Exception):
    """The adapter offers nothing by the name that is this error's argument."""


@dataclass(frozen=True)
class Game:
    """This is all that it takes to start a case."""

    adapter: Callable[[], object]
    data_root: str
    ticks_per_second: int


class Objects:
    def __init__(self, game: Game, *, is_format_2: bool = True) -> None:
        self.tree = SceneTree(game.ticks_per_second)
        self.emissions: list[list[Any]] = []
        self._game = game
        self._is_format_2 = is_format_2
        self._created: dict[str, Any] = {}
        self._loaded: dict[str, Any] = {}
        # This also keeps every named object alive, so that no id is used twice.
        self._by_name: dict[str, Any] = {}
        self._forms: dict[int, Form] = {}
        self._watched: dict[Signal, Callable[..., None]] = {}
        if is_format_2:
            gd.seed(FIRST_SEED)
        self._adapter = game.adapter()

    def end(self) -> None:
        for signal, listener in self._watched.items():
            signal.disconnect(listener)
        if teardown := getattr(self._adapter, "teardown", None):
            teardown()

    def create(self, name: str) -> Any:
        """Asks the adapter once for each name."""
        if name not in self._created:
            create = getattr(self._adapter, "create", None)
            self._created[name] = create and create(name, self._game.data_root)
            if self._is_format_2:
                self._join_tree(self._created[name])
        if self._created[name] is None:
            raise NoObjectError(name)
        return self._created[name]

    def load(self, path: str) -> Any:
        if path not in self._loaded:
            self._loaded[path] = getattr(self._adapter, "load", lambda _: None)(path)
        if self._loaded[path] is None:
            raise NoObjectError(path)
        return self._loaded[path]

    def instantiate(self, path: str, args: list[Any], *, joins_tree: bool) -> Any:
        maker = self.load(path)
        if not callable(maker):
            raise BadCallError(f'the adapter gave no class for "{path}"')
        made = maker(*signature_of(maker).convert(args))
        if joins_tree:
            self._join_tree(made)
        return made

    def watch(self, path: str, found: Any) -> None:
        signals = {path: found} if isinstance(found, Signal) else {}
        if is_instance_valid(found):
            signals |= {f"{path}.{name}": signal for name, signal in signals_of(found).items()}
        if not signals:
            raise BadCallError(f'"{path}" is no signal, and no living object whose class declares one')
        for label, signal in signals.items():
            if signal not in self._watched:
                self._watched[signal] = self._listener(label)
                signal.connect(self._watched[signal])

    def has_name(self, name: str) -> bool:
        return name in self._by_name or name in self._created

    def add(self, name: str, target: Any, tag: str = "ref") -> None:
        """An object may have several names, but an answer always shows it by its first."""
        self._by_name[name] = target
        if target is not None:
            self._forms.setdefault(id(target), Form(tag, name))

    def provide(self, name: str) -> None:
        """Has the adapter make the object, unless a step has given that name."""
        if name not in self._by_name:
            self.add(name, self.create(name))

    def named(self, name: str) -> Any:
        self.provide(name)
        if self._by_name[name] is None:
            raise BadCallError(f'the line that names "{name}" gave no object')
        return self._by_name[name]

    def resolve(self, args: list[Any]) -> list[Any]:
        return [from_value(each, self._object_of) for each in args]

    def describe(self, own: Any, name_new: Callable[[Any], None] | None) -> Any:
        """Gives the value of a call. Without `name_new`, an object that has no name yet stays in it."""

        def form_of(target: Any) -> Any:
            if not is_instance_valid(target):
                return FREED
            if name_new and id(target) not in self._forms:
                name_new(target)
            return self._forms.get(id(target), target)

        return to_value(own, form_of)

    def _listener(self, label: str) -> Callable[..., None]:
        # The arguments are copied before they can change. New objects are named with the step's result.
        return lambda *args: self.emissions.append(self.describe([label, *args], None))

    def _object_of(self, form: Form) -> Any:
        if form.tag == "load":
            self.add(form.data, self.load(form.data), "load")
        return living(None if form == FREED else self.named(form.data), form.data)

    def _join_tree(self, target: Any) -> None:
        if isinstance(target, Node) and target.get_parent() is None:
            self.tree.root.add_child(target)


def living(target: Any, name: str) -> Any:
    if not is_instance_valid(target):
        raise BadCallError(f'"{name}" is no living object')
    return target


def signature_of(function: Callable[..., Any]) -> Signature:
    if not (inspect.ismethod(function) or inspect.isclass(function)):
        return Signature(function)
    key = getattr(function, "__func__", function)
    if key not in _signatures:
        _signatures[key] = Signature(function)
    return _signatures[key]


def find_method(target: object, name: str) -> tuple[Callable[..., Any], Signature]:
    method = None if name.startswith("_") else getattr(target, name, None)
    if not callable(method):
        raise BadCallError(f'there is no method "{name}"')
    return method, signature_of(method)


def read_property(holder: Any, name: str) -> Any:
    if isinstance(holder, dict) and name in holder:
        return holder[name]
    _require_property(holder, name)
    return getattr(holder, name)


def write_property(target: Any, name: str, value: Any) -> None:
    _require_property(target, name)
    setattr(target, name, convert_property(target, name, value))


def _require_property(holder: Any, name: str) -> None:
    """The class is asked first, so that a getter is not run just to see whether it exists."""
    if name.startswith("_") or not (hasattr(type(holder), name) or hasattr(holder, name)):
        raise BadCallError(f'there is no property "{name}"')
