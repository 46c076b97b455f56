"""Remembers what the calls so far have shown, so that later ones are better spent."""

from collections import Counter
from collections.abc import Hashable, Iterator
from dataclasses import dataclass, field

from gdsmoke.calls.steps import Step
from gdsmoke.diffing.comparison import member_of
from gdsmoke.diffing.sides import Steps
from gdsmoke.diffing.values import type_of


@dataclass
class Experience:
    kept: list[Steps] = field(default_factory=list)  # Each reached a new branch.
    on_changes: list[Steps] = field(default_factory=list)  # Each ends in a step that ran a changed line.
    reaching: set[str] = field(default_factory=set)  # These members have run a changed line.
    losses: Counter[str] = field(default_factory=Counter)  # Each member has cost so many processes.
    returned: dict[str, str] = field(default_factory=dict)  # Each member gave an object of this class.
    _tried: Counter[Hashable] = field(default_factory=Counter)
    _sound: Counter[Hashable] = field(default_factory=Counter)

    def note(self, step: Step, *, is_sound: bool) -> None:
        for key in _keys(step):
            self._tried[key] += 1
            self._sound[key] += is_sound

    def soundness(self, key: Hashable) -> float:
        """Estimates how often a member, or with a position and a type its argument, raises no error."""
        return (self._sound[key] + 1) / (self._tried[key] + 1)

    def has_worked(self, key: Hashable) -> bool:
        return self._sound[key] > 0


def argument_key(member: str, position: int, type_name: str) -> Hashable:
    return member, position, type_name


def _keys(step: Step) -> Iterator[Hashable]:
    yield (member := member_of(step))
    yield step.action, step.subject
    for position, value in enumerate(step.args):
        yield argument_key(member, position, type_of(value).name)
