"""Draws plain arguments from literals, from the numbers beside those, and from the game's answers."""

import math
import re
from collections import defaultdict
from collections.abc import Callable, Iterable
from itertools import islice
from random import Random
from typing import Any, NoReturn

from gdsmoke.calls.values import Foreign, Form, dictionary, forms_in, show
from gdsmoke.calls.variant_types import NUMBER_TYPES
from gdsmoke.diffing.classes import ENUM, OBJECT, Type, literal
from gdsource.tokens import Token

OF_DICTIONARIES = ("get", "has", "keys", "values", "size", "is_empty", "duplicate", "erase", "clear", "merge")

_USUAL: dict[str, list[Any]] = {
    "int": [0, 0, 1, 1, 1, 2, 2, 3, 4, 5, 7, 10, 20, 50, 100, -1, -1, -2, -3, -7],
    "float": [0.0, 0.0, 1.0, 1.0, 0.5, 0.25, 0.1, 0.016, 1.5, 2.0, 3.0, 10.0, 100.0, -1.0, -0.5],
    "String": ["", "a", "b", "a", "Two words", "12"],
}
_USUAL_TYPES = (Type("int"), Type("String"), Type("float"), Type("bool"), Type("Vector2i"))
_NAMES = {bool: "bool", int: "int", float: "float", str: "String", list: "Array", dict: "Dictionary"}
_KEY = re.compile(r"""(?:\[|\.get\(|\.has\()\s*&?["'](\w+)["']|&?["'](\w+)["']\s+in\b""")
_KEY_WITH_DEFAULT = re.compile(r"""\.get\(\s*&?["'](\w+)["'],\s*-?(\d+\.|\d|.)""")
_AROUND_A_THING = re.compile(r"^_*(?:p_|all_)?|_(?:id|key|name|type|def|data|db|table|by_id)s?$")
_TYPES_BY_START = {"[": "Array", "{": "Dictionary", '"': "String", "t": "bool", "f": "bool"}
_MOST_KEPT = 60
_MOST_OF_A_TABLE = 15
_OF_NAMED_TABLES = "*"
_LONGEST_KEPT = 3000
# A parameter may be a loop's bound, so larger numbers are drawn only if the script itself has them.
LARGEST_GUESS = 10_000


class NoValueError(Exception):
    """Nothing of the type can be made."""


class _KnownValues:
    """Holds distinct values by a label, which is a type's name or a property's."""

    def __init__(self) -> None:
        self._values: defaultdict[str, dict[str, Any]] = defaultdict(dict)

    def add(self, label: str, value: Any) -> None:
        known = self._values[label]
        if len(known) < _MOST_KEPT and len(text := show(value)) < _LONGEST_KEPT:
            known[text] = value

    def of(self, label: str) -> list[Any]:
        return list(self._values[label].values())


class ValueSource:
    def __init__(
        self, random: Random, near: list[Token], own: list[Token], others: list[Token], text: str
    ) -> None:
        """`near` are the tokens around the changes, and `text` is the code whose dictionary keys matter."""
        self._random = random
        self._near, self._own, self._others = map(_literals, (near, own, others))
        self._keys = list(dict.fromkeys(one or other for one, other in _KEY.findall(text)))
        # The items of an untyped container are most often ids, numbers or records.
        names = (
            "String",
            "String",
            "int",
            "float",
            "Vector2i",
            "Array",
            *["Dictionary"] * (4 if self._keys else 1),
        )
        self._item_types = [Type(name) for name in names]
        self._key_types = {key: _type_by_start(start) for key, start in _KEY_WITH_DEFAULT.findall(text)}
        self._seen, self._by_name, self._in_case = _KnownValues(), _KnownValues(), _KnownValues()
        self._ids = _KnownValues()  # These are the keys of dictionaries, by the thing that each names.
        self._names = {token.text for token in (*own, *near) if token.kind == "name"}

    def begin_case(self) -> None:
        self._in_case = _KnownValues()

    def note(self, name: str, value: Any, depth: int = 0) -> None:
        """Remembers a result or a property's value, with its parts."""
        kind = type_of(value).name
        is_large = kind in ("int", "float") and not abs(value) <= LARGEST_GUESS
        if kind and not is_large and all(form.tag in (*NUMBER_TYPES, "dict") for form in forms_in(value)):
            self._seen.add(kind, value)
            self._by_name.add(name.lstrip("_"), value)
        if depth < 2 and kind == "Array":
            for item in value[:6]:
                self.note(name.removesuffix("s"), item, depth + 1)
        elif depth < 2 and kind == "Dictionary":
            for key, item in _pairs(value)[:16]:
                self.note("key", key, depth + 1)
                self.note(key if isinstance(key, str) else name, item, depth + 1)

    def note_table(self, name: str, value: Any) -> None:
        """Remembers the keys of one of the game's own dictionaries, which its methods take as ids."""
        keys = value if isinstance(value, dict) else ()
        for key in filter(None, islice(keys, _MOST_OF_A_TABLE)):
            self._ids.add(_thing(name), key)
            if name in self._names:
                self._ids.add(_OF_NAMED_TABLES, key)

    def has_ids(self) -> bool:
        return bool(self._ids.of(_OF_NAMED_TABLES))

    def used(self, value: Any) -> None:
        """A case uses its values again, since many slips show only where two are equal."""
        if not isinstance(value, list | dict):
            self._in_case.add(type_of(value).name, value)

    def seen_type(self, name: str) -> Type:
        seen = self._by_name.of(name) + self._ids.of(_thing(name))
        return type_of(self._random.choice(seen)) if seen else Type()

    def plain(self, kind: Type, name: str) -> Any:
        return self.draw(kind, name, _no_object)

    def entry(self, key: str) -> Any:
        return self.draw(self._key_types.get(key, Type()), key, _no_object, 1)

    def draw(self, kind: Type, name: str, make_object: Callable[[Type], Any], depth: int = 0) -> Any:
        random = self._random
        if kind.name == OBJECT:
            return make_object(kind)
        if kind.name == ENUM:
            return random.choice(kind.values or (0,))
        if not kind.name:
            kind = self.seen_type(name) if random.random() < 0.8 else Type()
            kind = kind if kind.name else random.choice(_USUAL_TYPES)
        label = "String" if kind.name in ("StringName", "NodePath") else kind.name
        alike = [each for each in self._by_name.of(name.lstrip("_")) if type_of(each).name == label]
        ids = self._ids.of(_thing(name))
        if ids and label == "String" and random.random() < 0.8:
            value = random.choice(ids)
        elif ids and kind == Type("Array") and random.random() < 0.7:
            value = random.choices(ids, k=random.randint(1, 4))
        elif alike and not kind.items and random.random() < 0.4:
            value = self._varied(random.choice(alike))
        elif label in ("Array", "Dictionary"):
            value = self._container(kind, name, make_object, depth)
        else:
            value = self._scalar(label)
        self.used(value)
        return value

    def _scalar(self, kind: str) -> Any:
        random = self._random
        if kind == "bool":
            return random.random() < 0.5
        if kind in _USUAL:
            return self._number_or_text(kind)
        if kind == "PackedStringArray":
            return Form(kind, [self._scalar("String") for _ in range(random.randint(0, 3))])
        if kind not in NUMBER_TYPES:
            raise NoValueError
        for pool, share in ((self._in_case, 0.35), (self._seen, 0.2)):
            if pool.of(kind) and random.random() < share:
                return self._varied(random.choice(pool.of(kind)))
        numbers = NUMBER_TYPES[kind]
        is_small = random.random() < 0.6

        def parts() -> list[Any]:
            return [self._part(numbers.letter, is_small=is_small) for _ in range(numbers.size)]

        if not numbers.is_packed:
            return Form(kind, parts())
        return Form(kind, [parts() if numbers.size > 1 else parts()[0] for _ in range(random.randint(0, 6))])

    def _part(self, letter: str, *, is_small: bool) -> float:
        if letter in "fd":
            return (
                float(self._random.randint(-1, 4)) if is_small else max(-1e9, min(self._scalar("float"), 1e9))
            )
        number: int = self._random.choice((0, 0, 1, 1, 2, 3, 4, -1)) if is_small else self._scalar("int")
        return number % 256 if letter == "B" else max(-(2**30), min(number, 2**30))

    def _number_or_text(self, kind: str) -> Any:
        random = self._random
        sources = [
            (_USUAL[kind], 2 if kind == "String" else 6),
            (self._near[kind], 4),
            (self._own[kind], 2),
            (self._others[kind], 1),
            (self._seen.of(kind), 3),
            (self._ids.of(_OF_NAMED_TABLES) if kind == "String" else [], 6),
            (self._in_case.of(kind), 4),
        ]
        values, weights = zip(*(each for each in sources if each[0]), strict=True)
        return self._varied(random.choice(random.choices(values, weights)[0]))

    def _varied(self, value: Any) -> Any:
        """Gives the value, or one just beside it."""
        random, kind = self._random, type_of(value).name
        if kind == "int" and abs(value) < 2**30:
            return value + random.choice((0, 0, 0, 0, 1, -1))
        if kind == "float":
            return (
                round(value + step, 6) if (step := random.choice((0,) * 8 + (0.01, -0.01, 1, -1))) else value
            )
        if kind == "bool":
            return random.random() < 0.5
        if random.random() < 0.5 or not value:
            return value
        if kind in ("Array", "Dictionary"):
            items = list(value) if kind == "Array" else _pairs(value)
            index = random.randrange(len(items))
            varied = (
                self._varied(items[index])
                if kind == "Array"
                else [items[index][0], self._varied(items[index][1])]
            )
            items[index : index + 1] = [varied] * (random.random() < 0.75)
            return items if kind == "Array" else dictionary(items)
        if kind.startswith(("Vector", "Rect")):
            return Form(kind, [self._varied(part) for part in value.data])
        return value

    def _container(self, kind: Type, name: str, make_object: Callable[[Type], Any], depth: int) -> Any:
        random = self._random
        seen = self._seen.of(kind.name)
        if seen and not kind.items and random.random() < 0.35:
            return self._varied(random.choice(seen))
        count = random.choice((0, 1, 1, 2, 2, 3, 5)) if depth < 2 else 0
        item = kind.items[-1] if kind.items else Type()

        def draw(of: Type, label: str) -> Any:
            return self.draw(of, label, make_object, depth + 1)

        if (
            kind.name == "Dictionary"
            and not kind.items
            and self._keys
            and depth < 2
            and random.random() < 0.7
        ):
            share = random.choice((0.5, 0.9, 1.0))
            return {
                key: draw(self._key_types.get(key, item), key)
                for key in self._keys[:30]
                if random.random() < share
            }
        if not item.name:
            item = self.seen_type(name.removesuffix("s"))
            item = item if item.name else random.choice(self._item_types[: 3 if depth else None])
        items = [draw(item, name.removesuffix("s")) for _ in range(count)]
        if kind.name == "Array":
            return items
        key = kind.items[0] if kind.items else random.choice((Type("String"), Type()))
        pairs = [[draw(key, "key"), each] for each in items]
        return dictionary(list({show(pair[0]): pair for pair in pairs}.values()))


def type_of(value: Any) -> Type:
    if isinstance(value, Form):
        return Type(
            {"dict": "Dictionary", "ref": OBJECT, "load": OBJECT, "freed": ""}.get(value.tag, value.tag)
        )
    return Type() if isinstance(value, Foreign) else Type(_NAMES.get(type(value), ""))


def _no_object(_: Type) -> NoReturn:
    raise NoValueError


def _thing(name: str) -> str:
    """Gives one word for a table and for its keys, as `enemy` is for `ENEMIES` and for `enemy_id`."""
    word = _AROUND_A_THING.sub("", name.lower())
    return re.sub("ies?$", "y", word).removesuffix("s")


def _type_by_start(start: str) -> Type:
    if start[0].isdecimal():
        return Type("float" if start.endswith(".") else "int")
    return Type(_TYPES_BY_START.get(start, ""))


def _pairs(value: dict[str, Any] | Form) -> list[list[Any]]:
    return [list(pair) for pair in (value.data if isinstance(value, Form) else value.items())]


def _literals(tokens: Iterable[Token]) -> dict[str, list[Any]]:
    numbers: dict[float, None] = {}
    texts: dict[str, None] = {}
    before = ""
    for token in tokens:
        if token.kind == "number" and abs(number := literal(token)) < 2**63:
            numbers |= dict.fromkeys((number, -number) if before == "-" else (number,))
        elif token.kind == "string" and len(text := literal(token)) < 80 and text.isprintable():
            texts[text] = None
        before = token.text
    whole = dict.fromkeys(math.ceil(each) for each in numbers)
    return {"int": [*whole], "float": [float(each) for each in numbers], "String": [*texts]}
