"""Ways of choosing that make a few thousand generated calls go far."""

from collections.abc import Mapping, Sequence
from random import Random
from typing import TypeVar
from weakref import WeakKeyDictionary

Choice = TypeVar("Choice")

INT32_EDGES = (0, 1, -1, 2**31 - 1, -(2**31))
INT64_EDGES = (*INT32_EDGES, 2**31, 2**32, 2**53 + 1, 2**63 - 1, -(2**63))

_decks: WeakKeyDictionary[Random, dict[tuple[str, int], list[int]]] = WeakKeyDictionary()


def deal(random: Random, deck: str, cards: Sequence[Choice]) -> Choice:
    """Like `random.choice`, but no card comes again, in any case of the run, until all have come.

    So every rare situation in a deck is certain to occur, and not merely likely to.
    """
    left = _decks.setdefault(random, {}).setdefault((deck, len(cards)), [])
    if not left:
        left.extend(random.sample(range(len(cards)), len(cards)))
    return cards[left.pop()]


def swarm(random: Random, weights: Mapping[Choice, int], count: int) -> list[Choice]:
    """`count` weighted choices, from a random part of the options: the first, and about 2 in 3 of the rest.

    A case that never ends its battle, say, gets to states that an even mix would keep wiping out.
    """
    first, *others = weights
    kept = [first, *(option for option in others if random.random() < 2 / 3)]
    return random.choices(kept, [weights[option] for option in kept], k=count)


def any_int64(random: Random) -> int:
    """An edge of the engine's integers, or a number of any length and sign."""
    if random.random() < 1 / 3:
        return random.choice(INT64_EDGES)
    bits = random.choice((4, 16, 32, 64))
    return random.getrandbits(bits) - (1 << (bits - 1))
