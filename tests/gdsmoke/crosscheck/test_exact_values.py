"""Any plain value crosses to the real engine and back unchanged."""

import math

from hypothesis import given, settings
from hypothesis import strategies as st

from tests.support.harness import gdsmoke, why
from tests.support.toy import call, call_file, toy_manifest

TEXT = st.text(st.characters(exclude_categories=["Cs"], exclude_characters="\0"))
SCALARS = st.none() | st.booleans() | st.integers(-(2**63), 2**63 - 1) | st.floats() | TEXT
VALUES = st.recursive(SCALARS, lambda inner: st.lists(inner) | st.dictionaries(TEXT, inner), max_leaves=10)
EDGES = [
    *(-(2**63), 2**63 - 1, 2**53 + 1, 2**31, -(2**31) - 1, 0, 1, True),
    *(1.0, -0.0, 0.1 + 0.2, 5e-324, 1.7976931348623157e308, math.inf, -math.inf, math.nan),
    *(
        "",
        "\ufeff",
        "\ufeff\ufeffa",
        "a\r\n\x01\x7f\x85",
        "\ufffd\ufffe\uffff\U0010ffff",
        " %20 ",
        "x" * 200_000,
    ),
    *([], {}, [[], {}], {"\ufeff": 1, "": 2}),
]


def test_values_cross_exactly(godot, tmp_path):
    values = list(EDGES)
    deepest = []
    for _ in range(99):
        deepest = [deepest]
    values.append(deepest)

    # One engine takes them all: a process for each example would be slow.
    @settings(derandomize=True, max_examples=500, deadline=None, database=None)
    @given(VALUES | SCALARS)
    def gather(value):
        values.append(value)

    gather()
    echoes = [call("echo", value, returns=value) for value in values]
    # An echo would hide two faults that cancel, so each side also says what it received.
    scalars = [value for value in values if type(value) in (int, float, str) and value == value]
    call_file(
        tmp_path / "a.jsonl", {"echo": echoes, "describe": [call("describe", value) for value in scalars]}
    )
    run = gdsmoke("run", toy_manifest(tmp_path, {"name": "a", "calls": "a.jsonl"}))
    assert run.code == 0, "\n".join(map(why, run.items.values()))
    assert run.items["a[reference->godot]"].compared_calls == len(echoes) + len(scalars)
