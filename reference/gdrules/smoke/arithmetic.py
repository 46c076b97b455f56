"""This generator holds each function of `gdsmoke.gd` against the engine's own.

The engine needs no code for it: its `Expression` class evaluates the GDScript in the tables below.
"""

import operator
from collections.abc import Callable
from random import Random
from typing import Any

from gdrules.smoke.choices import any_int64, choose_unused
from gdsmoke import gd
from gdsmoke.script import Case

Maker = Callable[[Random], Any]
# A formula is the Python that should equal an expression, and a maker for each of its inputs a, b and c.
Formula = tuple[Callable[..., Any], list[Maker]]


def _number(random: Random) -> float:
    """Gives a half, where roundings differ, or a number of any size that still fits an integer."""
    if random.random() < 0.3:
        return random.choice((random.randint(-8, 8) / 2, -0.0, 0.49999999999999994))
    return random.uniform(-1, 1) * 10.0 ** random.randint(-6, 9)


def _nonzero_number(random: Random) -> float:
    return _number(random) or 1.0


def _any_float(random: Random) -> float:
    return _number(random) * 10.0 ** random.choice((0, -42, 33))


def _near_one(random: Random) -> float:
    return 1 + random.uniform(-2, 2) * 0.00001


def _int(random: Random) -> int:
    return random.randint(-(2**31), 2**31 - 1) if random.random() < 0.3 else random.randint(-9, 9)


def _divisor(random: Random) -> int:
    """The engine logs an error for 0, and crashes on the smallest integer divided by -1."""
    divisor = _int(random)
    return 7 if divisor in (0, -1) else divisor


def _items(random: Random) -> list[int]:
    return list(range(random.randint(1, 9)))


def _shuffled(items: list[int]) -> list[int]:
    gd.shuffle(items)
    return items


def _made_of(kind: Any, part: Maker) -> Maker:
    return lambda random: kind(part(random) for _ in range(kind.SIZE))


def _method(name: str) -> Callable[..., Any]:
    return lambda owner, *args: getattr(owner, name)(*args)


def _vector_formulas(kind: Any, part: Maker, divisor: Maker) -> dict[str, Formula]:
    vector, name = _made_of(kind, part), kind.__name__
    return {
        f"{name}(a) + b": (operator.add, [vector, vector]),
        f"{name}(a) - b": (operator.sub, [vector, vector]),
        f"{name}(a) * b": (operator.mul, [vector, vector]),
        f"a * {name}(b)": (operator.mul, [part, vector]),
        f"{name}(a) / b": (operator.truediv, [vector, divisor]),
        f"-{name}(a)": (operator.neg, [vector]),
        f"{name}(a).abs()": (_method("abs"), [vector]),
        f"[{name}(a).x, a.y]": (lambda a: [a.x, a.y], [vector]),
    }


def _float_vector_formulas(kind: Any, whole_kind: Any) -> dict[str, Formula]:
    name, vector = kind.__name__, _made_of(kind, _number)
    methods: dict[str, tuple[Maker, ...]] = {
        **dict.fromkeys(("length", "length_squared", "normalized", "round"), ()),
        **dict.fromkeys(("dot", "distance_to", "direction_to"), (vector,)),
        **dict.fromkeys(("lerp", "move_toward"), (vector, _number)),
        "limit_length": (_number,),
    }
    return {
        **_vector_formulas(kind, _number, _number),
        **_vector_formulas(whole_kind, _int, _divisor),
        f"{name}i(a) % b": (operator.mod, [_made_of(whole_kind, _int), _divisor]),
        f"{name}i(a)": (whole_kind, [vector]),
        f"{name}(a)": (kind, [_made_of(whole_kind, _int)]),
        **{
            f"{name}(a).{method}({', '.join('bc'[: len(makers)])})": (_method(method), [vector, *makers])
            for method, makers in methods.items()
        },
    }


_RECT = _made_of(gd.Rect2, lambda random: random.randint(0, 4) * 0.1)
_POINT = _made_of(gd.Vector2, lambda random: random.randint(0, 6) * 0.1)

FORMULAS: dict[str, Formula] = {
    "a * b": (lambda a, b: gd.int64(a * b), [any_int64, any_int64]),
    "Vector2i(a, 0).x": (gd.int32, [any_int64]),
    "a & 4294967295": (gd.uint32, [any_int64]),
    "PackedInt64Array([a]).to_byte_array()": (lambda a: gd.uint64(a).to_bytes(8, "little"), [any_int64]),
    "Vector2(a, 0).x": (gd.float32, [_any_float]),
    "a / b": (gd.divide, [any_int64, _divisor]),
    "a % b": (gd.remainder, [any_int64, _divisor]),
    "posmod(a, b)": (gd.posmod, [any_int64, _divisor]),
    "fposmod(a, b)": (gd.fposmod, [_number, _nonzero_number]),
    "wrapi(a, b, c)": (gd.wrapi, [_int, _int, _int]),
    "roundf(a)": (gd.roundf, [_any_float]),
    "roundi(a)": (gd.roundi, [_number]),
    "floori(a)": (gd.floori, [_number]),
    "ceili(a)": (gd.ceili, [_number]),
    "snappedf(a, b)": (gd.snappedf, [_number, _number]),
    "snappedi(a, b)": (gd.snappedi, [_number, _int]),
    "lerpf(a, b, c)": (gd.lerpf, [_number, _number, _number]),
    "move_toward(a, b, c)": (gd.move_toward, [_number, _number, _number]),
    "is_equal_approx(a, b)": (gd.is_equal_approx, [_near_one, _near_one]),
    "seed(a)": (gd.seed, [any_int64]),
    "randi()": (gd.randi, []),
    "randi_range(a, b)": (gd.randi_range, [any_int64, any_int64]),
    "randf()": (gd.randf, []),
    "randf_range(a, b)": (gd.randf_range, [_number, _number]),
    "a.pick_random()": (gd.pick_random, [_items]),
    "[a.shuffle(), a][1]": (_shuffled, [_items]),
    "[a.position, a.size, a.end]": (lambda a: [a.position, a.size, a.end], [_RECT]),
    "a.has_point(b)": (gd.Rect2.has_point, [_RECT, _POINT]),
    "a.intersects(b)": (gd.Rect2.intersects, [_RECT, _RECT]),
    "Vector3(a).z": (lambda a: a.z, [_made_of(gd.Vector3, _number)]),
    **_float_vector_formulas(gd.Vector2, gd.Vector2i),
    **_float_vector_formulas(gd.Vector3, gd.Vector3i),
}


class Expression:
    """Stands in for the engine's class, and knows the texts of FORMULAS."""

    def parse(self, text: str, names: list[str]) -> int:
        self._function = FORMULAS[text][0]
        return 0

    def execute(self, inputs: list[Any]) -> Any:
        return self._function(*inputs)


CLASSES = {"Expression": Expression, "RandomNumberGenerator": gd.RandomNumberGenerator}


def play(case: Case) -> None:
    random, text = case.random, choose_unused(case.random, "formula", [*FORMULAS, None, None])
    if text is None:
        _play_generator(case)
        return
    case.seed(any_int64(random))
    expression, makers = case.new("Expression"), FORMULAS[text][1]
    expression.parse(text, ["a", "b", "c"][: len(makers)])
    for _ in range(20):
        expression.execute([make(random) for make in makers])


def _play_generator(case: Case) -> None:
    random, generator = case.random, case.new("RandomNumberGenerator")
    generator.seed = any_int64(random)
    for _ in range(5):
        generator.randi()
        generator.randi_range(any_int64(random), any_int64(random))
        generator.randf()
        generator.randf_range(_number(random), _number(random))
        generator.rand_weighted([abs(_number(random)) for _ in _items(random)])
        _ = generator.seed, generator.state
        generator.state = any_int64(random)
