"""Ways to make a list of calls smaller or simpler. They know nothing of any game."""

import math
from collections.abc import Iterator
from itertools import chain, combinations
from random import Random
from typing import Any, NamedTuple

from gdsmoke.calls.files import Call
from gdsmoke.calls.values import INT64, show

# Call index -> its new arguments, or None to drop the call.
Edit = dict[int, list[Any] | None]
_Path = tuple[int | str, ...]


class _Place(NamedTuple):
    call: int
    path: _Path
    value: Any


_MOST_FOR_PAIRS = 24
_MOST_FOR_SUBSETS = 8
_RANDOM_SUBSETS = 40


def apply(edit: Edit, calls: list[Call]) -> list[Call]:
    edited = ((call, edit.get(index, call.args)) for index, call in enumerate(calls))
    return [Call(call.name, args, fatal=call.fatal) for call, args in edited if args is not None]


def complexity(calls: list[Call]) -> tuple[int, float]:
    return len(calls), sum(_weight(call.args) for call in calls)


def deletions(calls: list[Call]) -> Iterator[Edit]:
    """The last call shows the fault, so it stays."""
    indices = list(range(len(calls) - 1))
    for dropped in (*_groups(calls, indices), *_runs(indices), *_subsets(indices)):
        if dropped:
            yield dict.fromkeys(dropped)


def simplifications(calls: list[Call]) -> Iterator[Edit]:
    """The edits that gain most come first, since a round may not have room for all."""
    by_parameter: dict[tuple[str, _Path], list[_Place]] = {}
    by_value: dict[str, list[_Place]] = {}
    for index, call in enumerate(calls):
        for path, value in _places(call.args, ()):
            place = _Place(index, path, value)
            by_parameter.setdefault((call.name, path), []).append(place)
            by_value.setdefault(show(value), []).append(place)

    def replacements(places: list[_Place]) -> Iterator[Edit]:
        first = max(places, key=lambda place: _weight(place.value))
        siblings = [place.value for place in by_parameter[calls[first.call].name, first.path]]
        return (_replacing(calls, places, simpler) for simpler in _simpler(first.value, siblings))

    yield from _absorptions(calls)
    # An id has to change everywhere at once, or its calls lose their connection.
    for places in (*by_parameter.values(), *by_value.values()):
        yield from replacements(places)
    for index, call in enumerate(calls):
        yield {index: call.args[:-1]}
    for place in chain.from_iterable(by_value.values()):
        yield from replacements([place])


def merge(first: Edit, second: Edit, calls: list[Call]) -> Edit:
    """Both edits at once. Where they change the same place, the first wins."""
    merged = second | first
    for index in first.keys() & second.keys():
        if first[index] is None or second[index] is None:
            merged[index] = None
        else:
            merged[index] = _merge_values(calls[index].args, first[index], second[index])
    return merged


def _absorptions(calls: list[Call]) -> Iterator[Edit]:
    """Two calls of a method, such as two steps of a clock, may do as one with their numbers added."""
    for earlier, later in combinations(range(len(calls)), 2):
        if calls[earlier].name != calls[later].name:
            continue
        for position, (one, other) in enumerate(zip(calls[earlier].args, calls[later].args, strict=False)):
            if type(one) is int and type(other) is int and one and one + other in INT64:
                yield {earlier: None, later: _with(calls[later].args, (position,), one + other)}


def _groups(calls: list[Call], indices: list[int]) -> Iterator[list[int]]:
    for key in (lambda call: call.name, lambda call: (call.name, show(call.args[:1]))):
        groups: dict[object, list[int]] = {}
        for index in indices:
            groups.setdefault(key(calls[index]), []).append(index)
        yield from groups.values()
        yield from (group[1:] for group in groups.values())


def _runs(indices: list[int]) -> Iterator[list[int]]:
    size = len(indices)
    while size:
        yield from (indices[start : start + size] for start in range(0, len(indices), size))
        yield indices[1 : size + 1]
        size //= 2


def _subsets(indices: list[int]) -> Iterator[list[int]]:
    """Some calls can only go together, such as an end and the next start."""
    if len(indices) <= _MOST_FOR_PAIRS:
        for size in range(2, len(indices) if len(indices) <= _MOST_FOR_SUBSETS else 3):
            yield from map(list, combinations(indices, size))
        yield from (indices[start:end] for start, end in combinations(range(len(indices) + 1), 2))
    random = Random(len(indices))
    for _ in range(_RANDOM_SUBSETS):
        share = random.random()
        yield [index for index in indices if random.random() < share]


def _places(value: Any, path: _Path) -> Iterator[tuple[_Path, Any]]:
    if path:
        yield path, value
    if isinstance(value, list | dict):
        for key in value if isinstance(value, dict) else range(len(value)):
            yield from _places(value[key], (*path, key))


def _simpler(value: Any, siblings: list[Any]) -> list[Any]:
    options: list[Any] = []
    if isinstance(value, bool):
        options = [False]
    elif isinstance(value, int):
        step = 1 if value > 0 else -1
        closer = (step * (abs(value) - (abs(value) >> shift)) for shift in range(1, 6))
        options = [0, 1, 2, -1, -value, step * math.isqrt(abs(value)), *closer, value - step]
        options = [each for each in options if each in INT64]
    elif isinstance(value, float):
        options = [0.0, 1.0, *([float(round(value)), round(value, 2)] if math.isfinite(value) else [])]
    elif isinstance(value, str) and not value.startswith("{root"):
        options = ["", value[: len(value) // 2], *(each for each in siblings if isinstance(each, str))]
    elif isinstance(value, list):
        options = [value[: len(value) >> shift] for shift in range(len(value).bit_length(), 0, -1)]
        options += [value[:index] + value[index + 1 :] for index in range(len(value))]
    elif isinstance(value, dict):
        options = [{}, *({key: item for key, item in value.items() if key != dropped} for dropped in value)]
    return list({show(each): each for each in options if _weight(each) < _weight(value)}.values())


def _weight(value: Any) -> float:
    if isinstance(value, list | dict):
        return 1 + sum(1 + _weight(item) for item in (value.values() if isinstance(value, dict) else value))
    if isinstance(value, int):
        return math.log2(abs(value) + 1) + (value < 0) / 2
    return len(show(value)) + (isinstance(value, float) and value != 0)


def _replacing(calls: list[Call], places: list[_Place], value: Any) -> Edit:
    edit: Edit = {}
    for index, path, _ in places:
        edit[index] = _with(edit.get(index, calls[index].args), path, value)
    return edit


def _with(container: Any, path: _Path, value: Any) -> Any:
    if not path:
        return value
    changed = container.copy()
    changed[path[0]] = _with(container[path[0]], path[1:], value)
    return changed


def _merge_values(original: Any, first: Any, second: Any) -> Any:
    """Edits copy only what they change, so an untouched part is the very same object."""
    if first is original or second is original:
        return second if first is original else first
    if isinstance(original, dict):
        return {
            key: _merge_values(original[key], item, second[key])
            for key, item in first.items()
            if key in second
        }
    if isinstance(original, list) and len(original) == len(first) == len(second):
        return [_merge_values(*each) for each in zip(original, first, second, strict=True)]
    return first
