"""The engine's fixed-width numbers, and the functions on which Python would give another answer."""

import math
from array import array

EPSILON = 0.00001


def uint32(number: int) -> int:
    return number & 0xFFFF_FFFF


def uint64(number: int) -> int:
    return number & 0xFFFF_FFFF_FFFF_FFFF


def int32(number: int) -> int:
    """Wraps as a part of a Vector2i does."""
    return ((number + 2**31) & 0xFFFF_FFFF) - 2**31


def int64(number: int) -> int:
    """Wraps as GDScript's `int` does."""
    return ((number + 2**63) & 0xFFFF_FFFF_FFFF_FFFF) - 2**63


def float32(number: float) -> float:
    """Rounds to single precision. What is too large becomes infinite, where `struct` would raise."""
    return array("f", [number])[0]


def divide(dividend: int, divisor: int) -> int:
    """Divides as `/` does on integers, toward zero. Python's `//` rounds down."""
    quotient = abs(dividend) // abs(divisor)
    return quotient if (dividend < 0) == (divisor < 0) else -quotient


def remainder(dividend: int, divisor: int) -> int:
    """Gives what `%` does, with the sign of the dividend. Python's has the sign of the divisor."""
    return dividend - divisor * divide(dividend, divisor)


def posmod(dividend: int, divisor: int) -> int:
    return dividend % divisor


def fposmod(dividend: float, divisor: float) -> float:
    return dividend % divisor + 0.0


def wrapi(number: int, low: int, high: int) -> int:
    return low if low == high else low + (number - low) % (high - low)


def roundf(number: float) -> float:
    """Rounds halves away from zero. Python's `round` takes them to the even neighbour."""
    fraction, whole = math.modf(number)
    return whole + math.copysign(1, number) if abs(fraction) >= 0.5 else whole


def roundi(number: float) -> int:
    return int(roundf(number))


def floori(number: float) -> int:
    return math.floor(number)


def ceili(number: float) -> int:
    return math.ceil(number)


def snappedf(number: float, step: float) -> float:
    """Gives the nearest multiple of the step. Unlike in `roundf`, halves go up."""
    return math.floor(number / step + 0.5) * step if step else number


def snappedi(number: float, step: int) -> int:
    return int(snappedf(number, step))


def lerpf(start: float, end: float, weight: float) -> float:
    return start + (end - start) * weight


def move_toward(start: float, end: float, step: float) -> float:
    gap = end - start
    return end if abs(gap) <= step else start + ((gap > 0) - (gap < 0)) * step


def is_equal_approx(one: float, other: float) -> bool:
    return one == other or abs(one - other) < max(EPSILON * abs(one), EPSILON)
