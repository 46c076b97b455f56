"""The objects of one case, and calls on them by name."""

import inspect
from collections.abc import Callable
from typing import Any, Protocol

from gdsmoke.script.conversion import BadCallError, Signature

_signatures: dict[Any, Signature] = {}


class Adapter(Protocol):
    def create(self, object_name: str, data_root: str) -> object | None:
        """The object whose methods take the calls, or None if this game has no such system."""


class Objects:
    """One adapter instance, which creates each object once."""

    def __init__(self, adapter: Callable[[], Adapter], data_root: str) -> None:
        self._adapter = adapter()
        self._data_root = data_root
        self._created: dict[str, object | None] = {}

    def get(self, name: str) -> object | None:
        if name not in self._created:
            self._created[name] = self._adapter.create(name, self._data_root)
        return self._created[name]


def find_method(target: object, name: str) -> tuple[Callable[..., Any], Signature]:
    method = None if name.startswith("_") else getattr(target, name, None)
    if not callable(method):
        raise BadCallError(f'there is no method "{name}"')
    if not inspect.ismethod(method):
        return method, Signature(method)
    if method.__func__ not in _signatures:
        _signatures[method.__func__] = Signature(method)
    return method, _signatures[method.__func__]
