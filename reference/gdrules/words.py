"""The engine's fixed-width arithmetic, which Python's unbounded numbers lack."""

from array import array


def uint32(number: int) -> int:
    return number & 0xFFFF_FFFF


def uint64(number: int) -> int:
    return number & 0xFFFF_FFFF_FFFF_FFFF


def int32(number: int) -> int:
    return uint32(number + 2**31) - 2**31


def int64(number: int) -> int:
    return uint64(number + 2**63) - 2**63


def divide_toward_zero(dividend: int, divisor: int) -> int:
    """As the engine divides by a positive number. Python's `//` rounds down."""
    return dividend // divisor if dividend >= 0 else -(-dividend // divisor)


def float32(number: float) -> float:
    """Round to single precision. What is too large becomes infinite, where `struct` would raise."""
    return array("f", [number])[0]
