"""Edits a case that reached a statement, so that the statement may come out in another way.

Values are found by the names that the statement uses, and by being equal to what it compared.
"""

import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import replace
from random import Random
from typing import Any

from gdsmoke.calls.steps import Action, Step
from gdsmoke.diffing.approach import Aim, member_around
from gdsmoke.diffing.classes import Type, literal
from gdsmoke.diffing.controls import INPUT
from gdsmoke.diffing.experience import KeptCase, Operands
from gdsmoke.diffing.focus import Focus
from gdsmoke.diffing.scope import Scope
from gdsmoke.diffing.seeding import is_seeding
from gdsmoke.diffing.sides import Steps
from gdsmoke.diffing.slots import Slot, argument_slots, property_slots, setting_steps, with_argument
from gdsmoke.diffing.values import LARGEST_GUESS, OF_DICTIONARIES, NoValueError, type_of
from gdsource.statements import Statement

Edit = tuple[Slot, Any]
Test = Callable[[Slot], object]

_TYPES = ("int", "float", "bool", "String", "Array", "Dictionary", "Vector2", "Vector2i", "Vector3")
_LONGEST = 300
_LARGEST = 2**30


class Steering:
    """Serves one kept case and one aim."""

    def __init__(
        self, case: KeptCase, aim: Aim, scope: Scope, focus: Focus, random: Random, *, sets_properties: bool
    ) -> None:
        self._steps, self._scope, self._values, self._random = case.steps, scope, focus.values, random
        self._near, self._others = case.operands_at(aim.line)
        self._quoted = re.findall(r"['\"](\w+)['\"]", case.error)
        pattern = aim.arm.tokens if aim.arm else []
        self._near += [(None, literal(each)) for each in pattern if each.kind in ("string", "number")]
        member = member_around(aim.statement)
        earlier = [each for each in member.walk() if each.start <= aim.statement.start]
        deciding = [aim.statement, *_called_by(aim.statement)]
        self._words, self._keys = _words_of(deciding), [key for each in deciding for key in _keys_of(each)]
        self._earlier_words = self._words | _words_of(earlier)
        slots = [
            slot
            for index, step in enumerate(case.steps)
            for slot in argument_slots(step, index, self._parameter_names(step))
        ]
        state = {
            route: each for route, each in case.state.items() if sets_properties and self._may_set(route)
        }
        # A property that nothing on the way names is unlikely to matter.
        known = focus.read | self._earlier_words
        self._slots = slots + [
            each for each in property_slots(state) if known & {each.name, each.path[0], f"global_{each.name}"}
        ]

    def edited_case(self) -> Steps:
        """The last step is tried several times over, since the way there costs most of the budget."""
        *steps, last = self._steps
        tries: Steps = []
        for number in range(self._random.choice((1, 3, 6))):
            step = replace(last, names=()) if number else last
            for _ in range(self._random.choice((1, 1, 1, 2, 3))):
                with suppress(NoValueError):
                    slot, value = self._edit()
                    if slot.route:
                        tries += setting_steps(slot, value, self._scope.free_name)
                    elif slot.step == len(steps):
                        step = with_argument(step, slot, value)
                    elif not number:
                        steps[slot.step] = with_argument(steps[slot.step], slot, value)
            tries.append(step)
            if step.action not in (Action.CALL, Action.SET, Action.FRAMES):
                break
        return [*steps, *tries]

    def _edit(self) -> Edit:
        random = self._random
        if self._quoted and random.random() < 0.8:
            return self._mended()
        pairs = random.choice((self._near, self._near, self._near, self._others, [], []))
        return self._toward(random.choice(pairs)) if pairs else self._by_name()

    def _mended(self) -> Edit:
        """The engine's error names the type that it found, and the type or the key that it wanted."""
        types = [each for each in self._quoted if each in _TYPES]
        keys = [each for each in self._quoted if each not in _TYPES and each not in OF_DICTIONARIES]
        slot = self._pick(
            lambda slot: type_of(slot.value).name in types, lambda slot: slot.name in self._earlier_words
        )
        if others := [each for each in types if each != type_of(slot.value).name]:
            return slot, self._values.plain(Type(others[0]), slot.name)
        entries = slot.value if isinstance(slot.value, dict) else {}
        return slot, entries | {key: self._values.entry(key) for key in (*keys, *self._keys)}

    def _toward(self, operands: Operands) -> Edit:
        """Moves a value that seems to be one operand to the other, or to just beside it."""
        random = self._random
        have, want = operands
        if isinstance(want, list):  # The operator is `in`.
            want = random.choice(want) if want else None
        elif have is not None and random.random() < 0.35:
            have, want = want, have
        if want is None:
            raise NoValueError
        if self._keys and random.random() < 0.2:  # The operand may be the default of a missing entry.
            slot = self._pick_dictionary()
            return slot, slot.value | {random.choice(self._keys): want}
        if not (_is_number(have) and _is_number(want)):
            return self._pick(
                lambda slot: type_of(slot.value) == type_of(want),
                lambda slot: slot.value == have or (have is None and slot.name in self._words),
            ), want
        want += random.choice((0, 0, 1, -1)) * (1 if isinstance(have, int) else random.choice((1, 0.01)))
        slot = self._pick(
            lambda slot: _is_number(slot.value) or _length(slot.value) == have,
            lambda slot: have in (slot.value, _length(slot.value)),
        )
        if not _is_number(slot.value):
            return slot, self._resized(slot, int(want))
        if slot.value == have:
            return slot, type(slot.value)(want)
        scaled = slot.value * want / have if have else want
        moved = random.choice((slot.value + want - have, slot.value - want + have, scaled))
        if not abs(moved) <= max(LARGEST_GUESS, abs(slot.value)):
            raise NoValueError
        return slot, type(slot.value)(moved)

    def _by_name(self) -> Edit:
        random = self._random
        if self._keys and random.random() < 0.5:
            slot, key = self._pick_dictionary(), random.choice(self._keys)
            if key in slot.value and random.random() < 0.5:
                return slot, {each: item for each, item in slot.value.items() if each != key}
            return slot, slot.value | {key: self._values.entry(key)}
        slot = self._pick(lambda slot: slot.value is not None, lambda slot: slot.name in self._words)
        if isinstance(slot.value, bool):
            return slot, not slot.value
        if isinstance(slot.value, list) and slot.value:
            return slot, self._resized(slot, random.choice((0, 1, 2, len(slot.value) + 1)))
        if isinstance(slot.value, dict) and (texts := self._texts()) and random.random() < 0.5:
            record = {key: self._values.entry(key) for key in self._keys}
            return slot, slot.value | {random.choice(texts): record or self._values.entry(slot.name)}
        if isinstance(slot.value, str) and (ids := [*self._keys, *self._ids()]) and random.random() < 0.6:
            return slot, random.choice(ids)
        return slot, self._values.plain(type_of(slot.value), slot.name)

    def _pick_dictionary(self) -> Slot:
        return self._pick(
            lambda slot: isinstance(slot.value, dict),
            lambda slot: not self._earlier_words.isdisjoint(slot.value),
        )

    def _pick(self, fits: Test, is_likely: Test) -> Slot:
        """Draws a group first, so that a large table does not outweigh one argument."""
        fitting = list(filter(fits, self._slots))
        likely = list(filter(is_likely, fitting))
        last = len(self._steps) - 1
        groups = [
            ([each for each in likely if each.name in self._words], 8),
            ([each for each in likely if each.step == last], 5),
            ([each for each in likely if each.name in self._earlier_words], 3),
            (likely, 2),
            ([each for each in fitting if each.name in self._earlier_words], 2),
            ([each for each in fitting if each.step == last], 1),
        ]
        if not (groups := [each for each in groups if each[0]]):
            raise NoValueError
        slots, weights = zip(*groups, strict=True)
        chosen: Slot = self._random.choice(self._random.choices(slots, weights)[0])
        return chosen

    def _resized(self, slot: Slot, length: int) -> Any:
        if not 0 <= length <= _LONGEST:
            raise NoValueError
        if isinstance(slot.value, str):
            return slot.value[:length].ljust(length, "a")
        items = slot.value or [self._values.plain(Type(), slot.name.removesuffix("s"))]
        return (items * length)[:length]

    def _texts(self) -> list[str]:
        return [each.value for each in self._slots if isinstance(each.value, str)]

    def _ids(self) -> Iterator[str]:
        for slot in self._slots:
            if slot.name in self._earlier_words and isinstance(slot.value, dict):
                yield from slot.value

    def _parameter_names(self, step: Step) -> list[str]:
        if is_seeding(step) or step.action is Action.FRAMES or step.owner == INPUT:
            return []
        if step.action is Action.SET:
            return [step.member]
        if step.action is Action.CALL and step.member.startswith(("get_node", "get_child")):
            return []
        return self._scope.parameter_names(step) or [""] * len(step.args)

    def _may_set(self, route: str) -> bool:
        root = route.partition("\n")[0]
        return bool((kind := self._scope.kind_of(root)) and not kind.is_script)


def _called_by(statement: Statement) -> Iterator[Statement]:
    """A condition often leaves its question to another function of the script."""
    names = {call.name.text for call in statement.calls if not call.receiver}
    for member in statement.enclosing[-1].body:
        if member.kind == "func" and member.name in names:
            yield from member.walk()


def _words_of(statements: list[Statement]) -> set[str]:
    names = {token.text for each in statements for token in each.tokens if token.kind == "name"}
    return names.union(*map(_keys_of, statements))


def _keys_of(statement: Statement) -> list[str]:
    """A dictionary's entry is read by a string, or like a property."""
    tokens = statement.tokens
    texts = [text for token in tokens if token.kind == "string" and (text := literal(token)).isidentifier()]
    followers = [*(token.text for token in tokens[2:]), ""]
    return texts + [
        token.text
        for before, token, after in zip(tokens, tokens[1:], followers, strict=False)
        if before.text == "." and after != "(" and token.text.islower()
    ]


def _is_number(value: Any) -> bool:
    return type(value) in (int, float) and abs(value) < _LARGEST


def _length(value: Any) -> int | None:
    return len(value) if isinstance(value, str | list) else None
