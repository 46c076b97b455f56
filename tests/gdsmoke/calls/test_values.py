import pytest

from gdsmoke.calls.values import (
    ABSENT,
    Foreign,
    Form,
    first_mismatch,
    is_surely_same,
    map_strings,
    show_briefly,
)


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
        (Form("ref", "a"), Form("ref", "b"), ""),
        (Form("ref", "a"), {"$ref": "a"}, ""),
        (Form("dict", [[1, "a"]]), Form("dict", [[1, "b"]]), "[1]"),
        (Form("dict", [[[0, 1], "a"]]), {}, "[[0, 1]]"),
        (Form("dict", [[[0], "a"], [[0], "b"]]), Form("dict", [[[0], "b"]]), "[[0]]"),
        ([1], [1, None], "[1]"),
        ({"a b": None}, {}, '["a b"]'),
    ],
)
def test_values_that_differ(one, other, path):
    assert first_mismatch(one, other).path == first_mismatch(other, one).path == path
    assert not is_surely_same(one, other)


@pytest.mark.parametrize(
    ("one", "other", "agree"),
    [
        (1e9, 1e9 + 1, True),
        (0.0, 9e-7, True),
        (Form("Rect2", [1.0]), Form("Rect2", [1.0000001]), True),
        (1.0, 1.00001, False),
        (10**9, 10**9 + 1, False),
        (1, 1.0, False),
        (float("inf"), 1e308, False),
        (0.0, float("nan"), False),
    ],
)
def test_tolerance_bounds_floats_only(one, other, agree):
    assert (first_mismatch({"a": [one]}, {"a": [other]}, 1e-6) is None) == agree


def test_missing_side_is_named():
    assert first_mismatch([1], []).actual is ABSENT


def test_key_order_and_kind_of_nan_do_not_matter():
    assert first_mismatch({"a": float("nan"), "b": 1}, {"b": 1, "a": -float("nan")}) is None


def test_equal_lists_are_the_same():
    assert first_mismatch([1, [0.5]], [1, [0.5]]) is None
    assert is_surely_same([1, [0.5]], [1, [0.5]])


def test_strings_are_changed_at_any_depth_but_keys_are_not():
    assert map_strings(["a", {"a": ["a", 1]}], str.upper) == ["A", {"a": ["A", 1]}]


def test_values_are_shown_readably():
    assert [show_briefly(each, 6) for each in ("é", Foreign("x"), "abcde")] == [
        '"é"',
        "<x>",
        '"abcde... (7 characters)',
    ]
