"""Lines up two values, around the place where they first differ."""

import json
from collections.abc import Iterator
from difflib import SequenceMatcher
from itertools import zip_longest
from typing import NamedTuple

_LINES_BEFORE = 20
_MOST_LINES = 300


class Pair(NamedTuple):
    left: str | None  # None where only the other side has a line.
    right: str | None

    @property
    def differs(self) -> bool:
        return self.left != self.right


def side_by_side(left_text: str, right_text: str) -> Iterator[Pair]:
    left, right = _lines(left_text), _lines(right_text)
    first = next((at for at, pair in enumerate(zip_longest(left, right)) if Pair(*pair).differs), 0)
    start = max(0, first - _LINES_BEFORE)
    end = start + _MOST_LINES
    if start:
        yield Pair(*[f"… {start:,} equal lines"] * 2)
    shown_left, shown_right = left[start:end], right[start:end]
    for _, a, a_end, b, b_end in SequenceMatcher(None, shown_left, shown_right).get_opcodes():
        yield from map(Pair._make, zip_longest(shown_left[a:a_end], shown_right[b:b_end]))
    if max(len(left), len(right)) > end:
        yield Pair(*(f"… {len(lines[end:]):,} more lines" for lines in (left, right)))


def _lines(text: str) -> list[str]:
    """Sorts the keys, since their order is no difference."""
    try:
        return json.dumps(json.loads(text), ensure_ascii=False, indent=2, sort_keys=True).split("\n")
    except (ValueError, RecursionError):  # An error or a death stands in place of a value.
        return text.split("\n")
