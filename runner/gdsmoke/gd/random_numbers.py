"""The engine's generator (PCG32, XSH-RR), and the global functions that draw from a shared one."""

import math
from collections.abc import MutableSequence, Sequence
from typing import TypeVar

from gdsmoke.gd.numbers import float32, int32, int64, uint32, uint64

Item = TypeVar("Item")

MULTIPLIER = 6364136223846793005
INCREMENT = 2885390081777926815


class RandomNumberGenerator:
    """Its `seed` and `state` are signed 64-bit numbers, as GDScript shows them.

    The engine gives a new generator a random seed, so a case must set one before it draws.
    """

    def __init__(self, seed: int = 0) -> None:
        self.seed = seed

    @property
    def seed(self) -> int:
        return self._seed

    @seed.setter
    def seed(self, seed: int) -> None:
        self._seed = int64(seed)
        self._state = 0
        self._step()
        self._state += seed
        self._step()

    @property
    def state(self) -> int:
        return int64(self._state)

    @state.setter
    def state(self, state: int) -> None:
        self._state = uint64(state)

    def randi(self) -> int:
        """Draws a number from 0 to 2**32 - 1."""
        old = self._state
        self._step()
        word = uint32((old ^ (old >> 18)) >> 27)
        rotation = old >> 59
        return uint32((word >> rotation) | (word << (32 - rotation)))

    def randi_range(self, start: int, end: int) -> int:
        """Draws a number between the bounds, both included, in either order. Equal bounds draw nothing."""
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
        """Draws a number from 0 to 1. One draw picks its exponent, and a second its digits."""
        exponent_draw = self.randi()
        leading_zeros = 32 - exponent_draw.bit_length()
        digits = float32(self.randi() | 0x8000_0001) if exponent_draw else 0.0
        return math.ldexp(digits, -32 - leading_zeros)

    def randf_range(self, start: float, end: float) -> float:
        """Draws a number between the bounds. Equal bounds still draw."""
        start, end = float32(start), float32(end)
        return float32(float32(self.randf() * float32(end - start)) + start)

    def rand_weighted(self, weights: Sequence[float]) -> int:
        """Draws an index in proportion to its weight, or gives -1 if no weight is positive."""
        if not weights:
            return -1
        weights = [float32(weight) for weight in weights]
        total = 0.0
        for weight in weights:
            total = float32(total + weight)
        left = float32(self.randf() * total)
        for index, weight in enumerate(weights):
            left = float32(left - weight)
            if left < 0:
                return index
        return max((index for index, weight in enumerate(weights) if weight > 0), default=-1)

    def _step(self) -> None:
        self._state = uint64(self._state * MULTIPLIER + INCREMENT)


_shared = RandomNumberGenerator()


def seed(base: int) -> None:
    _shared.seed = base


def shared_state() -> int:
    """Tells the recorder whether anything has drawn. GDScript has no such function."""
    return _shared.state


def randi() -> int:
    return _shared.randi()


def randi_range(start: int, end: int) -> int:
    return _shared.randi_range(start, end)


def randf() -> float:
    """Takes one draw, where a generator's method of this name takes two."""
    return float32(_shared.randi()) / 2**32


def randf_range(start: float, end: float) -> float:
    """Takes three draws and computes in 64 bits, unlike a generator's method of this name."""
    exponent_draw = _shared.randi()
    leading_zeros = 32 - exponent_draw.bit_length()
    digits = _shared.randi() << 32 | _shared.randi() | 0x8000_0000_0000_0001 if exponent_draw else 0
    return math.ldexp(digits, -64 - leading_zeros) * (end - start) + start


def pick_random(items: Sequence[Item]) -> Item | None:
    return items[randi() % len(items)] if items else None


def shuffle(items: MutableSequence[Item]) -> None:
    for last in range(len(items) - 1, 0, -1):
        other = randi() % (last + 1)
        items[last], items[other] = items[other], items[last]
