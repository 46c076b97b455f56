"""Godot 4's RandomNumberGenerator (PCG32, XSH-RR), bit for bit, in a single-precision build."""

import math

from gdrules.words import float32, int32, int64, uint32, uint64

MULTIPLIER = 6364136223846793005
INCREMENT = 2885390081777926815


class RandomNumberGenerator:
    """`seed` and `state` are signed 64-bit numbers, as GDScript shows them."""

    def __init__(self, seed: int) -> None:
        self.seed = int64(seed)
        self._state = 0
        self._step()
        self._state += seed
        self._step()

    @property
    def state(self) -> int:
        return int64(self._state)

    def randi(self) -> int:
        """A number from 0 to 2**32 - 1."""
        old = self._state
        self._step()
        word = uint32((old ^ (old >> 18)) >> 27)
        rotation = old >> 59
        return uint32((word >> rotation) | (word << (32 - rotation)))

    def randi_range(self, start: int, end: int) -> int:
        """A number between the bounds, both included, in either order. Equal bounds draw nothing."""
        low, high = sorted((int32(start), int32(end)))
        if low == high:
            return low
        count = high - low + 1
        # The first few draws would make the small results likelier than the rest.
        biased = 2**32 % count
        draw = self.randi()
        while draw < biased:
            draw = self.randi()
        return low + draw % count

    def randf(self) -> float:
        """A number from 0 to 1: one draw picks its exponent, and a second its digits."""
        exponent_draw = self.randi()
        leading_zeros = 32 - exponent_draw.bit_length()
        digits = float32(self.randi() | 0x8000_0001) if exponent_draw else 0.0
        return math.ldexp(digits, -32 - leading_zeros)

    def randf_range(self, start: float, end: float) -> float:
        """A number between the bounds. Equal bounds still draw."""
        start, end = float32(start), float32(end)
        return float32(float32(self.randf() * float32(end - start)) + start)

    def _step(self) -> None:
        self._state = uint64(self._state * MULTIPLIER + INCREMENT)
