"""Values have JSON's shapes, or are Forms. They are exact: `1`, `1.0` and `true` differ, but NaNs do not."""

import json
import marshal
import math
from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any

INT64 = range(-(2**63), 2**63)
MAX_DEPTH = 100
# This version of marshal writes every type and bit, and nothing about which objects are shared.
_FINGERPRINT_VERSION = 2


@dataclass(frozen=True)
class Form:
    """A value for which JSON has no shape. A call file writes it as `{"$tag": data}`."""

    tag: str
    data: Any

    def __hash__(self) -> int:
        return hash(show(self))


@dataclass(frozen=True)
class Foreign:
    """Stands where there is no value that could be compared, and equals nothing."""

    description: str


ABSENT = Foreign("nothing")
FREED = Form("freed", True)


@dataclass(frozen=True)
class Mismatch:
    path: str
    expected: Any
    actual: Any

    def under(self, step: str) -> "Mismatch":
        return Mismatch(step + self.path, self.expected, self.actual)


def dictionary(pairs: list[list[Any]]) -> dict[str, Any] | Form:
    """Makes the one value that stands for these entries, which is a Form only if some key is no string."""
    if all(type(key) is str for key, _ in pairs):
        return {key: item for key, item in pairs}  # noqa: C416
    return Form("dict", pairs)


def first_mismatch(expected: Any, actual: Any, tolerance: float = 0.0) -> Mismatch | None:
    """Finds where two values first part, with a path such as `[0].layers`.

    Two floats count as the same if the tolerance bounds their relative or their absolute difference.
    """
    kind = type(expected)
    if _is_dictionary(expected) and _is_dictionary(actual):
        return _dictionary_mismatch(_entries(expected), _entries(actual), tolerance)
    if kind is not type(actual) or kind is Foreign:
        same = False
    elif kind is list:
        return _list_mismatch(expected, actual, tolerance)
    elif kind is Form:
        same = expected.tag == actual.tag and not first_mismatch(expected.data, actual.data, tolerance)
    else:
        same = _same_float(expected, actual, tolerance) if kind is float else expected == actual
    return None if same else Mismatch("", expected, actual)


def fingerprint(value: Any) -> bytes | None:
    """Packs built-in types very quickly. It gives None if there is a Form, an object or a subclass."""
    try:
        return marshal.dumps(value, _FINGERPRINT_VERSION)
    except ValueError:
        return None


def is_surely_same(one: Any, other: Any) -> bool:
    """This is far quicker than `first_mismatch`, but may say no to equal values."""
    packed = fingerprint(one)
    return packed is not None and packed == fingerprint(other)


def show(value: Any, indent: int | None = None) -> str:
    """Spells the value as a call file would."""
    if isinstance(value, Foreign):
        return f"<{value.description}>"
    return json.dumps(value, ensure_ascii=False, indent=indent, default=_show_other)


def show_briefly(value: Any, limit: int = 300) -> str:
    text = show(value)
    return text if len(text) <= limit else f"{text[:limit]}... ({len(text)} characters)"


def map_leaves(value: Any, change: Callable[[Any], Any]) -> Any:
    """Copies the value, changing all that is no container. A `ref` is a leaf, and a key is not."""
    if isinstance(value, list):
        return [map_leaves(item, change) for item in value]
    if isinstance(value, dict):
        return {key: map_leaves(item, change) for key, item in value.items()}
    if isinstance(value, Form) and value.tag != "ref":
        return Form(value.tag, map_leaves(value.data, change))
    return change(value)


def map_strings(value: Any, change: Callable[[str], str]) -> Any:
    return map_leaves(value, lambda leaf: change(leaf) if isinstance(leaf, str) else leaf)


def forms_in(value: Any) -> Iterator[Form]:
    if isinstance(value, Form):
        yield value
        yield from forms_in(value.data)
    elif isinstance(value, list | dict):
        for item in value.values() if isinstance(value, dict) else value:
            yield from forms_in(item)


def _show_other(value: Any) -> Any:
    return {f"${value.tag}": value.data} if isinstance(value, Form) else repr(value)


def _same_float(one: float, other: float, tolerance: float) -> bool:
    if math.isnan(one):
        return math.isnan(other)
    if tolerance:
        return math.isclose(one, other, rel_tol=tolerance, abs_tol=tolerance)
    return one == other and math.copysign(1, one) == math.copysign(1, other)


def _list_mismatch(expected: list[Any], actual: list[Any], tolerance: float) -> Mismatch | None:
    for index, (one, other) in enumerate(zip(expected, actual, strict=False)):
        if found := first_mismatch(one, other, tolerance):
            return found.under(f"[{index}]")
    if len(expected) > len(actual):
        return Mismatch(f"[{len(actual)}]", expected[len(actual)], ABSENT)
    if len(expected) < len(actual):
        return Mismatch(f"[{len(expected)}]", ABSENT, actual[len(expected)])
    return None


def _is_dictionary(value: Any) -> bool:
    return type(value) is dict or (type(value) is Form and value.tag == "dict")


def _entries(value: dict[str, Any] | Form) -> dict[tuple[str, int], Any]:
    """Keys each item by its step in a path. Two keys, such as a vector and an array, may be spelt alike."""
    entries = {}
    seen: Counter[str] = Counter()
    for key, item in value.data if isinstance(value, Form) else value.items():
        step = f".{key}" if isinstance(key, str) and key.isidentifier() else f"[{show(key)}]"
        seen[step] += 1
        entries[step, seen[step]] = item
    return entries


def _dictionary_mismatch(
    expected: dict[tuple[str, int], Any], actual: dict[tuple[str, int], Any], tolerance: float
) -> Mismatch | None:
    for key in expected | actual:
        if found := first_mismatch(expected.get(key, ABSENT), actual.get(key, ABSENT), tolerance):
            return found.under(key[0])
    return None
