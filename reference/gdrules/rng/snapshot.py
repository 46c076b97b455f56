"""Writes and reads the stream's state in a form that survives Godot's JSON, which has only floats."""

import re
from collections.abc import Mapping
from typing import Any

from gdsmoke.gd import int64, uint64

FIELDS = ("master_seed", "counter")
# From here on a float cannot tell neighbouring integers apart.
FLOAT_LIMIT = 2**53
# A float that stands for a larger integer is at least this close to it, as a share of its size.
TOLERANCE = 1e-12


def write_snapshot(master_seed: int, counter: int) -> dict[str, Any]:
    """A number that a float would round is also given as text, under its name with `_hex`."""
    numbers = dict(zip(FIELDS, (master_seed, counter), strict=True))
    large = {name: number for name, number in numbers.items() if abs(number) >= FLOAT_LIMIT}
    return numbers | {f"{name}_hex": f"{uint64(number):016x}" for name, number in large.items()}


def read_snapshot(snapshot: Mapping[str, Any]) -> tuple[int, int] | None:
    """Returns the master seed and the counter, or None unless both are known exactly."""
    master_seed, counter = (snapshot.get(name) for name in FIELDS)
    if type(master_seed) is float and type(counter) is float:
        master_seed, counter = (_exact(snapshot[name], snapshot.get(f"{name}_hex")) for name in FIELDS)
    if type(master_seed) is not int or type(counter) is not int or counter < 0:
        return None
    return master_seed, counter


def _exact(number: float, digits: object) -> int | None:
    if abs(number) < FLOAT_LIMIT:
        return int(number) if number.is_integer() else None
    if not isinstance(digits, str) or not re.fullmatch("[0-9a-f]{16}", digits):
        return None
    exact = int64(int(digits, 16))
    return exact if abs(number - exact) <= abs(exact) * TOLERANCE else None
