"""These are ways to make a list of steps shorter or simpler. They know nothing of any game."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import combinations
from random import Random
from typing import Any

from gdsmoke.calls.steps import ON_OBJECTS, Step
from gdsmoke.calls.values import Form, map_leaves, show
from gdsmoke.crosscheck.inputs import KnownInputs, kind_of_name, weight

# An edit maps the index of a step to its replacement, or to None if the step is dropped.
Edit = dict[int, Step | None]

_MOST_FOR_PAIRS = 24
_MOST_FOR_SUBSETS = 8
_RANDOM_SUBSETS = 40


def apply(edit: Edit, steps: list[Step]) -> list[Step]:
    """A step that uses a name goes with the step that gave it."""
    kept, lost = [], set[str]()
    for index, original in enumerate(steps):
        step = edit.get(index, original)
        if step is None or (lost and not lost.isdisjoint(step.used_names)):
            lost.update(original.given_names)
        else:
            kept.append(step)
    return kept


def merge(first: Edit, second: Edit) -> Edit:
    """Makes both edits at once. A step is dropped if either drops it, and otherwise the first wins."""
    return second | first | {index: None for index, step in second.items() if step is None}


def complexity(steps: list[Step]) -> tuple[int, float]:
    return len(steps), sum(weight(step.args) for step in steps)


def deletions(steps: list[Step]) -> Iterator[Edit]:
    """The last step shows the fault, so it stays, with the steps that its objects come from."""
    needed, indices = set(steps[-1].used_names), list[int]()
    for index in reversed(range(len(steps) - 1)):
        if needed.isdisjoint(steps[index].given_names):
            indices.insert(0, index)
        else:
            needed.update(steps[index].used_names)
    for dropped in (*_groups(steps, indices), *_runs(indices), *_subsets(indices)):
        if dropped:
            yield dict.fromkeys(dropped)


def simplifications(steps: list[Step], inputs: KnownInputs) -> Iterator[Edit]:
    """The edits that gain most come first, since a round may not have room for all."""
    by_parameter: dict[tuple[str, int], list[tuple[int, int]]] = {}
    by_value: dict[str, list[tuple[int, int]]] = {}
    for index, step in enumerate(steps):
        for position, value in enumerate(step.args):
            by_parameter.setdefault((step.member, position), []).append((index, position))
            by_value.setdefault(show(value), []).append((index, position))

    def replacements(places: list[tuple[int, int]]) -> Iterator[Edit]:
        index, position = max(places, key=lambda place: weight(steps[place[0]].args[place[1]]))
        for value in inputs.simpler_values(steps[index], position):
            yield _replacing(steps, places, value, inputs)

    yield from _absorptions(steps, inputs)
    yield from _substitutions(steps, inputs)
    # An id has to change everywhere at once, or its steps lose their connection.
    for places in (*by_parameter.values(), *by_value.values()):
        yield from replacements(places)
    for index, step in enumerate(steps):
        for other in inputs.simplest(step):
            yield {index: other}
        for position in range(len(step.args)):
            yield from replacements([(index, position)])


def _replacing(steps: list[Step], places: list[tuple[int, int]], value: Any, inputs: KnownInputs) -> Edit:
    edit: Edit = {}
    for index, position in places:
        step = edit.get(index) or steps[index]
        if position < len(step.args) and (changed := inputs.with_argument(step, position, value)):
            edit[index] = changed
    return edit


def _absorptions(steps: list[Step], inputs: KnownInputs) -> Iterator[Edit]:
    """Two steps of a kind, such as two ticks of a clock, may do as one with their numbers added."""
    for (earlier, first), (later, second) in combinations(enumerate(steps), 2):
        if (first.action, first.subject) != (second.action, second.subject):
            continue
        for position, (one, other) in enumerate(zip(first.args, second.args, strict=False)):
            if type(one) is type(other) is int and (
                both := inputs.with_argument(second, position, one + other)
            ):
                yield {earlier: None, later: both}


def _substitutions(steps: list[Step], inputs: KnownInputs) -> Iterator[Edit]:
    """An earlier object of the same kind may do for a later one, which then need not be made."""
    named = [(index, name) for index, step in enumerate(steps[:-1]) for name in step.given_names]
    for (_, earlier), (maker, later) in combinations(named, 2):
        if kind_of_name(earlier) == kind_of_name(later):
            users = {
                index: _renamed(step, later, earlier)
                for index, step in enumerate(steps)
                if later in step.used_names
            }
            if all(map(inputs.has, users.values())):
                yield {maker: None, **users}


def _renamed(step: Step, old: str, new: str) -> Step:
    owner, dot, rest = step.subject.partition(".")
    subject = new + dot + rest if step.action in ON_OBJECTS and owner == old else step.subject
    args = map_leaves(step.args, lambda leaf: Form("ref", new) if leaf == Form("ref", old) else leaf)
    return replace(step, subject=subject, args=args)


def _groups(steps: list[Step], indices: list[int]) -> Iterator[list[int]]:
    for key in (lambda step: step.member, lambda step: (step.subject, show(step.args[:1]))):
        groups: dict[object, list[int]] = {}
        for index in indices:
            groups.setdefault((steps[index].action, key(steps[index])), []).append(index)
        yield from groups.values()
        yield from (group[1:] for group in groups.values())


def _runs(indices: list[int]) -> Iterator[list[int]]:
    size = len(indices)
    while size:
        yield from (indices[start : start + size] for start in range(0, len(indices), size))
        yield indices[1 : size + 1]
        size //= 2


def _subsets(indices: list[int]) -> Iterator[list[int]]:
    """Some steps can only go together, such as an end and the next start."""
    if len(indices) <= _MOST_FOR_PAIRS:
        for size in range(2, len(indices) if len(indices) <= _MOST_FOR_SUBSETS else 3):
            yield from map(list, combinations(indices, size))
        yield from (indices[start:end] for start, end in combinations(range(len(indices) + 1), 2))
    random = Random(len(indices))
    for _ in range(_RANDOM_SUBSETS):
        share = random.random()
        yield [index for index in indices if random.random() < share]
