"""Damages plain data in one place, as a bad disk or a careless caller would."""

import json
from collections.abc import Iterator
from random import Random
from typing import Any

WRONG_VALUES: tuple[object, ...] = (
    None,
    True,
    0,
    -1,
    2.5,
    3.0,
    2.0**53,
    "",
    "nobody",
    [],
    ["hero"],
    {},
    {"": 1},
)


def corrupt(random: Random, value: Any) -> Any:
    """Returns a copy with one item removed, added, or replaced by a wrong value or by another of its type."""
    holder = [json.loads(json.dumps(value))]
    places = list(_places(holder))
    parent, key = random.choice(places)
    old, how = parent[key], random.randrange(5)
    if how == 0 and parent is not holder:
        del parent[key]
    elif how == 1 and isinstance(parent, dict):
        parent["extra"] = old
    elif how == 2 and type(old) in (str, int):
        parent[key] = random.choice([each[at] for each, at in places if type(each[at]) is type(old)])
    else:
        parent[key] = random.choice(WRONG_VALUES)
    return holder[0]


def _places(parent: Any) -> Iterator[tuple[Any, Any]]:
    for key in parent if isinstance(parent, dict) else range(len(parent)):
        yield parent, key
        if isinstance(parent[key], dict | list):
            yield from _places(parent[key])
