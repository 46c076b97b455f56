"""Damages valid rows in the ways that a schema suggests, for any catalog."""

import math
from collections.abc import Sequence
from copy import deepcopy
from random import Random
from typing import Any

from gdrules.config.columns import Column

ILL_TYPED: tuple[object, ...] = (None, True, 1, 1.0, 0.5, "1", [], [None], ["x", 1], {}, {"???": 1})
EXTREME_INTS = (-(2**63), 2**63 - 1, -101, -100, 100, 101)
EXTREME_FLOATS = (math.nan, math.inf, -math.inf)


def mutate_rows(random: Random, columns: Sequence[Column], rows: list[Any]) -> list[Any]:
    rows = deepcopy(rows) or [{}]
    for _ in range(random.choice([1, 1, 2, 3, 5])):
        roll = random.random()
        editable = [row for row in rows if isinstance(row, dict)]
        if roll < 0.6 and editable:
            _mutate_row(random, columns, random.choice(editable))
        elif roll < 0.75:
            # A column that nobody filled in is what trips the rules about a whole table.
            forgotten = random.choice(columns).name
            for row in editable:
                row.pop(forgotten, None)
        elif roll < 0.96:
            _rearrange(random, rows)
        else:
            rows.append(deepcopy(random.choice(ILL_TYPED)))
    return rows


def mutated_value(random: Random, column: Column, value: Any) -> Any:
    if random.random() < 0.15:
        return deepcopy(random.choice(ILL_TYPED))
    if not column.is_array:
        return _mutated_item(random, column, value)
    items = deepcopy(value) if isinstance(value, list) else []
    if items and random.random() < 0.5:
        _rearrange(random, items)
    else:
        at = random.randint(0, len(items))
        items[at : at + 1] = [_mutated_item(random, column, items[at] if at < len(items) else None)]
    return items


def _mutate_row(random: Random, columns: Sequence[Column], row: dict[str, Any]) -> None:
    column = random.choice(columns)
    roll = random.random()
    if roll < 0.1:
        row.pop(column.name, None)
    elif roll < 0.15:
        row["???"] = 1
    else:
        row[column.name] = mutated_value(random, column, row.get(column.name))


def _rearrange(random: Random, items: list[Any]) -> None:
    roll = random.random()
    if not items or roll < 0.1:
        items.clear()
    elif roll < 0.4:
        items.insert(random.randint(0, len(items)), deepcopy(random.choice(items)))
    elif roll < 0.7:
        del items[random.randrange(len(items))]
    else:
        random.shuffle(items)


def _mutated_item(random: Random, column: Column, value: Any) -> Any:
    if column.columns:
        row = deepcopy(value) if isinstance(value, dict) else {}
        _mutate_row(random, column.columns, row)
        return row
    if column.members:
        return random.randint(min(column.members.values()) - 1, max(column.members.values()) + 1)
    if column.type == "bool":
        return not value
    if column.type == "String":
        return random.choice(["", f"{value}", f"{value}_2", "伏击", "attack_up"])
    bounds = (column.bounds.low, column.bounds.high)
    edges = [int(bound) + step for bound in bounds if bound is not None for step in (-1, 0, 1)]
    if column.type == "float":
        return random.choice([*edges, *EXTREME_FLOATS, random.random(), -0.0, 1.0000000000000002])
    return random.choice([*edges, 0, 0, 1, 2, -1, random.choice(EXTREME_INTS)])
