"""Records where a grant came from, so that a player can trace each effect to a move."""

from collections.abc import Mapping
from typing import NamedTuple, Self

SOURCE_CLASSES = ("safe_cell", "flag_hit", "mine_hit", "clear_reward")


class StatusSource(NamedTuple):
    source_class: str
    origin_cell: tuple[int, int]
    round_index: int

    @classmethod
    def parse(cls, given: Mapping[str, object]) -> Self | None:
        """Returns the source, or None unless it has exactly the three fields.

        They need not suit the effect.
        """
        kind, cell, round_index = (
            given.get("source_class"),
            given.get("origin_cell"),
            given.get("round_index"),
        )
        if len(given) != len(cls._fields) or kind not in SOURCE_CLASSES or type(round_index) is not int:
            return None
        match cell:
            case [x, y] if type(x) is int and type(y) is int:
                return cls(str(kind), (x, y), round_index)
        return None
