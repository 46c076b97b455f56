"""Makes one slip in a table's text that the engine would load without a word, for any catalog."""

import re
from random import Random

PROPERTY = re.compile(r'(?m)^(?!script )(\w+) = ((?:[^"\n]|"[^"\\\n]*")*)$')
OTHER_VALUES = (
    "12.9",
    "1.0",
    "1",
    "0",
    "-1",
    "true",
    '"12"',
    '"abc"',
    '&"abc"',
    "null",
    "{}",
    "Vector2i(1, 2)",
)
NUMBER_IN_ARRAY = re.compile(r"(?<=[\[ ])\d+(?=[,\]])")


def with_slip(random: Random, text: str) -> str:
    found = random.choice(list(PROPERTY.finditer(text)))
    name, value = found.groups()
    roll = random.random()
    # Without their links, nested rows would be unused, which only the linter can see.
    if "Resource(" in value:
        name += name[-1]
    elif roll < 0.3:
        name = random.choice([name + name[-1], name.capitalize()])
    elif roll < 0.7 and NUMBER_IN_ARRAY.search(value):
        value = NUMBER_IN_ARRAY.sub(random.choice(["1.5", "true"]), value, count=1)
    else:
        value = random.choice(OTHER_VALUES)
    return f"{text[: found.start()]}{name} = {value}{text[found.end() :]}"
