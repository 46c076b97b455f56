"""Makes random choices so that a few thousand generated calls cover many situations."""

from collections.abc import Mapping, Sequence
from random import Random
from typing import TypeVar
from weakref import WeakKeyDictionary

Choice = TypeVar("Choice")

INT32_EDGES = (0, 1, -1, 2**31 - 1, -(2**31))
INT64_EDGES = (*INT32_EDGES, 2**31, 2**32, 2**53 + 1, 2**63 - 1, -(2**63))

_unused: WeakKeyDictionary[Random, dict[tuple[str, int], list[int]]] = WeakKeyDictionary()


def choose_unused(random: Random, name: str, options: Sequence[Choice]) -> Choice:
    """Chooses an option that has not come under this name, in any case of the run, until all have come.

    So every rare situation among the options is certain to occur, and not merely likely to.
    """
    left = _unused.setdefault(random, {}).setdefault((name, len(options)), [])
    if not left:
        left.extend(random.sample(range(len(options)), len(options)))
    return options[left.pop()]


def choose_moves(random: Random, weights: Mapping[Choice, int], count: int) -> list[Choice]:
    """Makes `count` weighted choices among the first option and a random two thirds of the others.

    A case that never ends its battle, say, gets to states that an even mix would keep wiping out.
    """
    first, *others = weights
    kept = [first, *(option for option in others if random.random() < 2 / 3)]
    return random.choices(kept, [weights[option] for option in kept], k=count)


def any_int64(random: Random) -> int:
    """Returns an edge of the engine's integers, or a number of any length and sign."""
    if random.random() < 1 / 3:
        return random.choice(INT64_EDGES)
    bits = random.choice((4, 16, 32, 64))
    return random.getrandbits(bits) - (1 << (bits - 1))
