"""A check never holds the reference's own objects, or it could change one without a line to say so."""

import operator
from collections.abc import Callable
from typing import TYPE_CHECKING, Any, NoReturn

from gdsmoke.calls.values import Form
from gdsmoke.script.conversion import BadCallError
from gdsmoke.script.translation import ENGINE_TYPES, Nature, nature_of

if TYPE_CHECKING:
    from gdsmoke.script.recorder import Recorder


class Handle:
    """Stands for an object. Each call of a method, and each read or write of a property, is recorded."""

    def __init__(self, recorder: "Recorder", name: str, target: object) -> None:
        vars(self).update(_recorder=recorder, _name=name, _target=target)

    def __getattr__(self, member: str) -> Any:
        if member.startswith("__"):
            raise AttributeError(member)
        found, is_method = self._recorder.member(self._name, self._target, member)
        if is_method:
            vars(self)[member] = found
        return found

    def __setattr__(self, member: str, value: Any) -> None:
        self._recorder.write(self._name, member, value)

    def __delattr__(self, member: str) -> None:
        raise BadCallError(f"{self._name}.{member} cannot be deleted, since GDScript has no such step")

    def __repr__(self) -> str:
        return f"<{self._name or 'freed object'}>"


def origin_of(handle: Handle) -> tuple["Recorder", str]:
    """This is no method, since any public name of a Handle would hide a member of its object."""
    return handle._recorder, handle._name


def target_of(handle: Handle) -> Any:
    return handle._target


def replace_objects(own: Any, handle_of: Callable[[Any], Handle]) -> Any:
    """Gives the very same value if it holds no object, and otherwise a copy with handles."""
    nature = nature_of(own)
    if nature is Nature.OBJECT:
        return handle_of(own)
    if nature is Nature.FORM:
        return Form(own.tag, replace_objects(own.data, handle_of))
    if nature is not Nature.SEQUENCE and nature is not Nature.MAPPING:
        return own
    parts = list(own.items() if nature is Nature.MAPPING else own)
    changed = [replace_objects(part, handle_of) for part in parts]
    if all(map(operator.is_, changed, parts)):
        return own
    if nature is Nature.MAPPING:
        return dict(changed)
    return changed if isinstance(own, list) else tuple(changed)


def read_only(value: Any, path: str) -> Any:
    """Copies a property's value so that a change in place, which no line would record, is refused."""
    if isinstance(value, list):
        return _ReadOnlyList([read_only(item, path) for item in value], path)
    if isinstance(value, dict):
        return _ReadOnlyDict({key: read_only(item, path) for key, item in value.items()}, path)
    if isinstance(value, tuple) and type(value) not in ENGINE_TYPES.values():
        return tuple(read_only(item, path) for item in value)
    return bytes(value) if isinstance(value, bytearray) else value


class _ReadOnly:
    def __init__(self, content: Any, path: str) -> None:
        super().__init__(content)  # type: ignore[call-arg]
        self._path = path

    def _refuse(self, *_: Any, **__: Any) -> NoReturn:
        raise BadCallError(f"{self._path} cannot be changed in place: assign it a whole new value")

    __setitem__ = __delitem__ = __imul__ = clear = pop = _refuse


class _ReadOnlyList(_ReadOnly, list[Any]):
    append = extend = insert = remove = reverse = sort = _ReadOnly._refuse

    def __iadd__(self, more: Any) -> list[Any]:  # type: ignore[override,misc]
        return [*self, *more]


class _ReadOnlyDict(_ReadOnly, dict[Any, Any]):
    popitem = setdefault = update = _ReadOnly._refuse

    def __ior__(self, more: Any) -> dict[Any, Any]:  # type: ignore[override,misc]
        return {**self, **more}
