"""Turns support definitions in the design's JSON form into plain rows, which a table then validates."""

from typing import Any

from gdrules.config import Table
from gdrules.config.columns import Column
from gdrules.results import Plain
from gdrules.supports.tables import TABLES
from gdrules.tres import did_you_mean

FLAG_WORDS = {
    False: "No",
    True: "Yes",
}  # The design has countsForOutcome as a bool, and the table as an enum.


class DefinitionError(ValueError):
    """The definition cannot be made into a row."""


def json_name(name: str) -> str:
    """Spells `support_ids` as `supportIds`."""
    first, *others = name.split("_")
    return first + "".join(map(str.capitalize, others))


def to_row(definition: object) -> tuple[Table[Any], Plain]:
    """Returns the table that the definition's own id belongs to, and its row. A null is left out."""
    # A gambit has an actionId too, but its table comes before that of the actions.
    by_id = {json_name(table.columns[0].name): table for table in TABLES}
    if not isinstance(definition, dict) or not by_id.keys() & definition.keys():
        raise DefinitionError(f"must be an object with one of {', '.join(by_id)}")
    table = next(table for name, table in by_id.items() if name in definition)
    columns = {json_name(column.name): column for column in table.columns}
    row = {}
    for name, value in definition.items():
        if name not in columns:
            raise DefinitionError(f"{name}: there is no such field{did_you_mean(name, columns)}")
        if value is not None:
            row[columns[name].name] = _value(columns[name], value)
    return table, row


def _value(column: Column, value: object) -> object:
    if not column.members:
        return value
    if isinstance(value, list):
        return [_value(column, item) for item in value]
    numbers = {
        name.title().replace("_", ""): number for name, number in column.members.items() if name != "unset"
    }
    word = FLAG_WORDS[value] if isinstance(value, bool) else str(value)
    if word not in numbers:
        allowed = (
            "true or false" if numbers.keys() == {*FLAG_WORDS.values()} else f"one of {', '.join(numbers)}"
        )
        raise DefinitionError(f"{json_name(column.name)}: must be {allowed}, not {value!r}")
    return numbers[word]
