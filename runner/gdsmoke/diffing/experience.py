"""Remembers what the calls so far have shown, so that later ones are better spent."""

from collections import Counter
from collections.abc import Hashable, Iterator
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, NamedTuple

from gdsmoke.calls.steps import Step
from gdsmoke.diffing.approach import Aim, Line
from gdsmoke.diffing.comparison import State, member_of, state_after
from gdsmoke.diffing.examiner import Reading
from gdsmoke.diffing.sides import Steps
from gdsmoke.diffing.values import type_of

Operands = tuple[Any, Any]

_MOST_LOSSES = 2


class Connection(NamedTuple):
    """A signal to which the script listens."""

    route: str  # This leads to the object that has the signal.
    signal: str
    argument_count: int
    handler: str


@dataclass(frozen=True, eq=False)
class KeptCase:
    """The steps of a reading up to one that reached something."""

    reading: Reading
    index: int

    @property
    def steps(self) -> Steps:
        return self.reading.steps[: self.index + 1]

    @cached_property
    def state(self) -> State:
        """This is what the last step found."""
        return state_after(self.reading.traces[-1][: self.index])

    @property
    def error(self) -> str:
        failure = self.reading.traces[-1][self.index].failure
        return failure.problem.text if failure else ""

    def operands_at(self, line: Line) -> tuple[list[Operands], list[Operands]]:
        """Gives what the last step compared on this line or on one side only, and all that it compared."""
        sides = [trace[self.index].operands() for trace in self.reading.traces]
        own = [pair for _, pair in sides[line[0]]]
        apart = [pair for side in sides for _, pair in side if pair not in own]
        return [pair for number, pair in sides[line[0]] if number == line[1]] + apart, own


@dataclass
class Experience:
    kept: list[KeptCase] = field(default_factory=list)  # Each reached a new branch.
    by_line: dict[Line, list[KeptCase]] = field(
        default_factory=dict
    )  # Each ends in a step that ran the line.
    # The sides took other ways in each, or were left in other private states. The aims are what it ran.
    parted: list[tuple[KeptCase, list[Aim]]] = field(default_factory=list)
    # Each failed on the way to a changed line, at its aim.
    failed: list[tuple[KeptCase, list[Aim]]] = field(default_factory=list)
    aims: list[Aim] = field(default_factory=list)
    connections: dict[Connection, None] = field(default_factory=dict)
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

    def is_lost(self, member: str) -> bool:
        return self.losses[member] >= _MOST_LOSSES

    def has_worked(self, key: Hashable) -> bool:
        return self._sound[key] > 0


def argument_key(member: str, position: int, type_name: str) -> Hashable:
    return member, position, type_name


def _keys(step: Step) -> Iterator[Hashable]:
    yield (member := member_of(step))
    yield step.action, step.subject
    for position, value in enumerate(step.args):
        yield argument_key(member, position, type_of(value).name)
