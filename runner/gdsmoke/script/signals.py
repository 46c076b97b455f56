"""A reference declares its signals with this class, so that a case can watch them as it does the engine's."""

from collections.abc import Callable
from typing import Any


class Signal:
    """Declare it in a class, as in `died = Signal()`, and each instance gets a signal of its own."""

    def __init__(self) -> None:
        self._name = ""
        self._listeners: list[Callable[..., object]] = []

    def __set_name__(self, owner: type, name: str) -> None:
        self._name = name

    def __get__(self, instance: object, owner: type | None = None) -> "Signal":
        if instance is None:
            return self
        # The instance's own attribute hides this descriptor from now on.
        own = vars(instance)[self._name] = Signal()
        return own

    def connect(self, listener: Callable[..., object]) -> None:
        self._listeners.append(listener)

    def disconnect(self, listener: Callable[..., object]) -> None:
        self._listeners.remove(listener)

    def emit(self, *args: Any) -> None:
        """Calls the listeners in the order of their connection. A freed node hears nothing."""
        for listener in self._listeners.copy():
            if not getattr(getattr(listener, "__self__", None), "_node_is_freed", False):
                listener(*args)


def signals_of(target: object) -> dict[str, Signal]:
    holders = [*map(vars, type(target).__mro__), getattr(target, "__dict__", {})]
    names = [name for holder in holders for name, value in holder.items() if isinstance(value, Signal)]
    return {name: getattr(target, name) for name in names}
