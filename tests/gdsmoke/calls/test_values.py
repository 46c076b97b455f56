import pytest

from gdsmoke.calls.values import ABSENT, Foreign, first_mismatch


@pytest.mark.parametrize(
    ("one", "other", "path"),
    [
        (1, 1.0, ""),
        (1, True, ""),
        (0.0, -0.0, ""),
        (0.1 + 0.2, 0.3, ""),
        (float("nan"), 0.0, ""),
        (Foreign("x"), Foreign("x"), ""),
        ([{"a": [1, 2]}], [{"a": [1, 3]}], "[0].a[1]"),
        ([1], [1, None], "[1]"),
        ({"a b": None}, {}, '["a b"]'),
    ],
)
def test_values_that_differ(one, other, path):
    assert first_mismatch(one, other).path == first_mismatch(other, one).path == path


def test_missing_side_is_named():
    assert first_mismatch([1], []).actual is ABSENT


def test_key_order_and_kind_of_nan_do_not_matter():
    assert first_mismatch({"a": float("nan"), "b": 1}, {"b": 1, "a": -float("nan")}) is None
