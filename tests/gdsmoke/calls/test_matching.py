"""The quick comparison must never call two values the same that differ, whatever it has seen before."""

import json
from random import Random

import pytest

from gdsmoke.calls import wire
from gdsmoke.calls.matching import Matcher
from gdsmoke.calls.values import Form

# Python calls several of these equal, and a cross-check must not. Others hold the marks for cutting a text.
LEAVES = [0, 1, 0.0, -0.0, 1.0, True, False, None, "", "a", "1", [], {}, "a,", "},{", ["a", "b"], '","b":"']


def any_value(random, depth):
    kind = random.choice(["leaf", "list", "dict", "dict"]) if depth else "leaf"
    if kind == "leaf":
        return random.choice(LEAVES)
    items = [any_value(random, depth - 1) for _ in range(random.randint(1, 2))]
    return items if kind == "list" else dict(zip(random.sample("ab", len(items)), items, strict=True))


def spelt(value, separators=(",", ":")):
    return json.dumps(value, separators=separators).encode()


def matches(depth, separators):
    """Gives the pairs of values, as text, that one matcher takes for the same, and all the texts."""
    random, matcher = Random(1), Matcher()
    values = [any_value(random, depth) for _ in range(150)]
    texts = [spelt(value, separators) for value in values]
    answers = list(zip(texts, map(wire.encode, values), strict=True))
    return {
        (own, text) for own, data in answers for text in texts if matcher.surely_encodes(data, text)
    }, texts


@pytest.mark.parametrize("depth", [2, 3])
def test_only_the_same_value_matches(depth):
    pairs, texts = matches(depth, (",", ":"))
    assert pairs == {(text, text) for text in texts}


def test_text_with_spaces_matches_no_other_value():
    """A value with null is spelt so. One that is cut in a wrong place is left to the slow comparison."""
    pairs, _ = matches(3, (", ", ": "))
    assert pairs
    assert all(own == text for own, text in pairs)


def test_known_fields_do_not_match_in_another_arrangement():
    matcher = Matcher()
    values = [
        [{"a": 1, "b": 2}, {"c": 3}],
        [{"a": 1}, {"b": 2, "c": 3}],
        [{"a": 1}, {"b": 2}, {"c": 3}],
        [{"a": 1, "b": 2, "c": 3}],
        [{"a": [{"a": 1}, {"b": 2}]}, {"c": 3}],
        {"a": 1, "b": 2, "c": 3},
        {"a": {"a": 1, "b": 2}, "c": 3},
        {"a": {"a": 1}, "b": 2, "c": 3},
    ]
    assert all(matcher.surely_encodes(wire.encode(value), spelt(value)) for value in values)
    for value in values:
        assert [other for other in values if matcher.surely_encodes(wire.encode(value), spelt(other))] == [
            value
        ]


def test_an_array_of_keys_and_values_is_no_record():
    data = wire.array_head(1) * 2 + wire.encode("a") + wire.encode(1)
    assert not Matcher().surely_encodes(data, b'[{"a":1}]')


def test_the_same_items_under_other_counts_do_not_match():
    data = wire.encode([Form("dict", [["a", 1], [{"b": 2}, "c"]]), 3])
    assert not Matcher().surely_encodes(data, spelt([{"a": 1}, {"b": 2, "c": 3}]))


def test_an_answer_that_is_cut_short_or_goes_on_does_not_match():
    matcher, value = Matcher(), [{"a": "text", "b": [1]}]
    data, text = wire.encode(value), spelt(value)
    assert matcher.surely_encodes(data, text)
    assert not any(matcher.surely_encodes(data[:size], text) for size in range(len(data)))
    assert not matcher.surely_encodes(data + bytes(4), text)


def test_an_integer_too_large_for_the_engine_does_not_match_what_it_wraps_to():
    assert not Matcher().surely_encodes(wire.encode(-(2**63)), spelt(2**63))
