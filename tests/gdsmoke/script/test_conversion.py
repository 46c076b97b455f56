from collections.abc import Mapping, Sequence
from enum import IntEnum
from typing import Literal

import pytest

from gdsmoke import gd
from gdsmoke.script.conversion import BadCallError, Signature


class Side(IntEnum):
    HERO = 1


def convert(hint, value):
    def method(argument):
        pass

    method.__annotations__["argument"] = hint
    return Signature(method).convert([value])[0]


@pytest.mark.parametrize(
    ("hint", "value", "expected"),
    [
        (int, 2.0, 2),
        (float, 2, 2.0),
        (object, [1], [1]),
        (int | None, None, None),
        (int | None, 2.0, 2),
        (float | int, 2, 2),
        (Side, 1, Side.HERO),
        (Side, "HERO", Side.HERO),
        (dict[Side, float], {1: 2}, {Side.HERO: 2.0}),
        (gd.Vector2, [0.1, 1], gd.Vector2(0.1, 1)),
        (tuple[int, int], gd.Vector2i(1, 2), (1, 2)),
        (Literal["a"], "a", "a"),
        (tuple[int, str], [1.0, "a"], (1, "a")),
        (tuple[int, ...], [1, 2], (1, 2)),
        (Sequence[float], [1], [1.0]),
        (Mapping[str, float], {"a": 1}, {"a": 1.0}),
    ],
)
def test_lossless(hint, value, expected):
    assert repr(convert(hint, value)) == repr(expected)


@pytest.mark.parametrize(
    ("hint", "value"),
    [
        *((int, each) for each in (2.7, True, "1", None, 2.0**63, float("nan"))),
        (float, 2**53 + 1),
        (bool, 1),
        (Side, 2),
        (Side, "hero"),
        (gd.Vector2i, [0.5, 1]),
        (gd.Vector2i, [2**31, 1]),
        (gd.Rect2, [0, 0, 1]),
        (Literal[1], True),
        (int | None, "a"),
        (tuple[int, int], [1]),
        (list[str], "ab"),
        (dict[str, int], {"a": 0.5}),
    ],
)
def test_anything_else_is_a_bad_call(hint, value):
    with pytest.raises(BadCallError, match="argument 1 is"):
        convert(hint, value)
