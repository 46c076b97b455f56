"""Vectors and rectangles with 32-bit parts, which round after every operation as the engine's do.

They are tuples, so they cannot be changed in place and can be keys. Methods have the engine's names.
"""

import math
import operator
from array import array
from collections.abc import Callable, Iterable
from typing import Any, ClassVar, Self

from gdsmoke.gd.numbers import EPSILON, divide, float32, int32, remainder, roundf


class _Parts(tuple[Any, ...]):
    __slots__ = ()
    SIZE: ClassVar[int]

    def __new__(cls, *parts: Any) -> Self:
        """Takes the parts, or one sequence of them, or nothing for zeros."""
        given = tuple(parts[0]) if len(parts) == 1 else parts or (0,) * cls.SIZE
        if len(given) != cls.SIZE:
            raise TypeError(f"a {cls.__name__} has {cls.SIZE} parts, not {len(given)}")
        return super().__new__(cls, cls._narrow(given))

    def __repr__(self) -> str:
        return f"{type(self).__name__}{tuple(self)}"

    @staticmethod
    def _narrow(parts: Iterable[Any]) -> Iterable[Any]:
        return array("f", parts)


class _Vector(_Parts):
    __slots__ = ()

    x = property(operator.itemgetter(0))
    y = property(operator.itemgetter(1))

    def __add__(self, other: Any) -> Self:
        return self._combine(operator.add, other)

    def __sub__(self, other: Any) -> Self:
        return self._combine(operator.sub, other)

    def __mul__(self, other: Any) -> Self:
        return self._combine(operator.mul, other)

    __rmul__ = __mul__

    def __neg__(self) -> Self:
        return type(self)(-part for part in self)

    def abs(self) -> Self:
        return type(self)(map(abs, self))

    def _combine(self, operation: Callable[[Any, Any], Any], other: Any) -> Self:
        kind = type(self)
        if type(other) is not kind:
            other = kind(other if isinstance(other, tuple | list) else [other] * self.SIZE)
        return tuple.__new__(kind, self._narrow(map(operation, self, other)))


class _FloatVector(_Vector):
    __slots__ = ()

    def __truediv__(self, other: Any) -> Self:
        return self._combine(_divide_floats, other)

    def dot(self, other: Self) -> float:
        total, *products = self * other
        for product in products:
            total = float32(total + product)
        return float(total)

    def length_squared(self) -> float:
        return self.dot(self)

    def length(self) -> float:
        return float32(math.sqrt(self.length_squared()))

    def distance_to(self, other: Self) -> float:
        return (self - other).length()

    def normalized(self) -> Self:
        length = self.length()
        return self / length if length else self

    def direction_to(self, other: Self) -> Self:
        return (type(self)(other) - self).normalized()

    def limit_length(self, most: float = 1.0) -> Self:
        length = self.length()
        return self / length * most if length > max(0, float32(most)) else self

    def lerp(self, other: Self, weight: float) -> Self:
        return self + (type(self)(other) - self) * weight

    def move_toward(self, other: Self, step: float) -> Self:
        goal = type(self)(other)
        way = goal - self
        length = way.length()
        return goal if length <= float32(step) or length < float32(EPSILON) else self + way / length * step

    def round(self) -> Self:
        return type(self)(map(roundf, self))


class _IntVector(_Vector):
    __slots__ = ()

    def __truediv__(self, other: Any) -> Self:
        return self._combine(divide, other)

    def __mod__(self, other: Any) -> Self:
        return self._combine(remainder, other)

    def _combine(self, operation: Callable[[Any, Any], Any], other: Any) -> Self:
        # The engine would give a float vector, and cutting the operand down to an integer would hide that.
        if isinstance(other, float | _FloatVector):
            raise TypeError(f"make a float vector of {self!r} before you combine it with {other!r}")
        return super()._combine(operation, other)

    @staticmethod
    def _narrow(parts: Iterable[Any]) -> Iterable[Any]:
        return [int32(int(part)) for part in parts]


class Vector2(_FloatVector):
    __slots__ = ()
    SIZE = 2


class Vector3(_FloatVector):
    __slots__ = ()
    SIZE = 3
    z = property(operator.itemgetter(2))

    def normalized(self) -> Self:
        return super().normalized() if self.length() else type(self)()


class Vector2i(_IntVector):
    __slots__ = ()
    SIZE = 2


class Vector3i(_IntVector):
    __slots__ = ()
    SIZE = 3
    z = property(operator.itemgetter(2))


class Rect2(_Parts):
    __slots__ = ()
    SIZE = 4

    def __new__(cls, *parts: Any) -> Self:
        """Also takes a position and a size."""
        return super().__new__(cls, *((*parts[0], *parts[1]) if len(parts) == 2 else parts))

    @property
    def position(self) -> Vector2:
        return Vector2(self[:2])

    @property
    def size(self) -> Vector2:
        return Vector2(self[2:])

    @property
    def end(self) -> Vector2:
        return self.position + self.size

    def has_point(self, point: Vector2) -> bool:
        """The right and the bottom edge are outside."""
        spans = zip(self.position, Vector2(point), self.end, strict=True)
        return all(start <= part < end for start, part, end in spans)

    def intersects(self, other: Self) -> bool:
        """Rectangles that only touch do not intersect."""
        return all(map(operator.lt, (*self.position, *other.position), (*other.end, *self.end)))


def _divide_floats(dividend: float, divisor: float) -> float:
    """Gives infinity or NaN for a divisor of zero, where Python would raise."""
    return dividend / divisor if divisor else dividend * math.copysign(math.inf, divisor)
