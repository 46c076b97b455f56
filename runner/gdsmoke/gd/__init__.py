"""Godot's arithmetic and random numbers, bit for bit, for references that are written in Python.

It follows the standard build, whose vectors have 32-bit parts. It imports nothing else of gdsmoke, so
game rules can use it without depending on the harness.
"""

from gdsmoke.gd.numbers import (
    ceili,
    divide,
    float32,
    floori,
    fposmod,
    int32,
    int64,
    is_equal_approx,
    lerpf,
    move_toward,
    posmod,
    remainder,
    roundf,
    roundi,
    snappedf,
    snappedi,
    uint32,
    uint64,
    wrapi,
)
from gdsmoke.gd.random_numbers import (
    RandomNumberGenerator,
    pick_random,
    randf,
    randf_range,
    randi,
    randi_range,
    seed,
    shuffle,
)
from gdsmoke.gd.vectors import Rect2, Vector2, Vector2i, Vector3, Vector3i

__all__ = [
    "RandomNumberGenerator",
    "Rect2",
    "Vector2",
    "Vector2i",
    "Vector3",
    "Vector3i",
    "ceili",
    "divide",
    "float32",
    "floori",
    "fposmod",
    "int32",
    "int64",
    "is_equal_approx",
    "lerpf",
    "move_toward",
    "pick_random",
    "posmod",
    "randf",
    "randf_range",
    "randi",
    "randi_range",
    "remainder",
    "roundf",
    "roundi",
    "seed",
    "shuffle",
    "snappedf",
    "snappedi",
    "uint32",
    "uint64",
    "wrapi",
]
