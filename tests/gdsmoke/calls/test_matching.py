"""The quick comparison must never call two values the same that differ, whatever it has seen before."""

from random import Random

from gdsmoke.calls import wire
from gdsmoke.calls.matching import Matcher
from gdsmoke.calls.values import Form

# Python calls several of these equal, and a cross-check must not.
LEAVES = [0, 1, 0.0, -0.0, 1.0, True, False, None, "", "a", "1", [], {}]


def any_value(random, depth=2):
    kind = random.choice(["leaf", "list", "dict", "dict"]) if depth else "leaf"
    if kind == "leaf":
        return random.choice(LEAVES)
    items = [any_value(random, depth - 1) for _ in range(random.randint(1, 2))]
    return items if kind == "list" else dict(zip(random.sample("ab", len(items)), items, strict=True))


def test_only_the_same_value_matches():
    random, matcher = Random(1), Matcher()
    values = [any_value(random) for _ in range(150)]
    for value, data in zip(values, map(wire.encode, values), strict=True):
        for other in values:
            assert matcher.surely_encodes(data, other) == (repr(other) == repr(value)), (value, other)


def test_an_answer_that_is_cut_short_or_goes_on_does_not_match():
    matcher, value = Matcher(), [{"a": "text", "b": [1]}]
    data = wire.encode(value)
    assert matcher.surely_encodes(data, value)
    assert not any(matcher.surely_encodes(data[:size], value) for size in range(len(data)))
    assert not matcher.surely_encodes(data + bytes(4), value)


def test_forms_are_left_to_the_slow_comparison():
    value = {"a": Form("ref", "unit")}
    assert not Matcher().surely_encodes(wire.encode(value), value)
