"""A case is a list of steps. Nothing here knows whether a person, a reference or a generator made them."""

from dataclasses import dataclass, replace
from enum import IntEnum
from typing import Any, Final

from gdsmoke.calls.values import ABSENT, Form, forms_in, show_briefly

FORMAT_2_LINE = '{"format": 2}'
MOST_FRAMES = 1_000_000


class Action(IntEnum):
    """A step does one of these."""

    CALL = 0
    GET = 1
    SET = 2
    NEW = 3
    NEW_OUTSIDE_TREE = 4
    LOAD = 5
    WATCH = 6
    SEED = 7
    FRAMES = 8
    PHYSICS_FRAMES = 9
    ARGUMENT = 10

    @property
    def key(self) -> str:
        return "new" if self is Action.NEW_OUTSIDE_TREE else self.name.lower()


ON_OBJECTS = (Action.CALL, Action.GET, Action.SET, Action.WATCH)
WITH_RESULT = (Action.CALL, Action.GET, Action.ARGUMENT)
WITH_NUMBER = (Action.SEED, Action.FRAMES, Action.PHYSICS_FRAMES, Action.ARGUMENT)


# Cases share their steps, so the fields are final. A frozen class would be slower to make.
@dataclass(slots=True, eq=False)
class Step:
    """A step is one line of a call file.

    `subject` is a dotted path from an object's name, or a resource's path. `args` also holds the value of a
    SET, and the number of a SEED, an ARGUMENT or frames. `names` is the line's `as`: a string names the
    result, and a tuple names the objects that the line shows for the first time. `place` is a kept file's
    `file:line`.
    """

    action: Final[Action]
    subject: Final[str]
    args: Final[list[Any]]
    returns: Final[Any] = ABSENT
    emits: Final[Any] = ABSENT
    names: Final[str | tuple[str, ...]] = ()
    fatal: Final[str | None] = None
    place: Final[str] = ""

    @property
    def owner(self) -> str:
        """This is the path of the object that is called, read or written, if there is one."""
        return self.subject.rpartition(".")[0] if self.action in ON_OBJECTS else ""

    @property
    def member(self) -> str:
        """This is the subject without its owner, which differs from case to case."""
        return self.subject.rpartition(".")[2] if self.owner else self.subject

    @property
    def given_names(self) -> tuple[str, ...]:
        return (self.names,) if isinstance(self.names, str) else self.names

    @property
    def used_names(self) -> list[str]:
        owner = [self.subject.partition(".")[0]] if self.action in ON_OBJECTS else []
        return owner + [form.data for form in forms_in(self.args) if form.tag == "ref"]

    @property
    def is_plain(self) -> bool:
        """A step is plain if format 1 can spell it."""
        extras = self.action is not Action.CALL or self.names or self.emits is not ABSENT
        return not (extras or any(forms_in([self.args, self.returns])))

    def expecting(self, returns: Any = ABSENT, emits: Any = ABSENT) -> "Step":
        return Step(self.action, self.subject, self.args, returns, emits, self.names, self.fatal, self.place)

    def __str__(self) -> str:
        args = ", ".join(map(_show_argument, self.args))
        match self.action:
            case Action.CALL:
                return f"{self.subject}({args})"
            case Action.GET:
                return self.subject
            case Action.SET:
                return f"{self.subject} = {args}"
            case Action.NEW | Action.NEW_OUTSIDE_TREE:
                return f"new {self.subject}({args})"
            case _:
                return f"{self.action.key} {self.subject or args}"


class Format(IntEnum):
    """The format sets the rules by which a driver runs a case."""

    ONE = 1
    # A recording of plain calls has the tree, the seed and the fixed frames of format 2. As in format 1, the
    # adapter outranks an autoload of the same name, and results are not searched for objects.
    PLAIN_TWO = 2
    TWO = 3


@dataclass(frozen=True, slots=True, eq=False)
class CallCase:
    """A case takes its steps on objects that start afresh."""

    name: str
    steps: list[Step]
    copies: bool = False
    format: Format = Format.TWO

    def with_steps(self, steps: list[Step]) -> "CallCase":
        return replace(self, steps=steps)

    @property
    def first_heard(self) -> int:
        """Signals are listed from the step with this index on, which follows the first WATCH."""
        watches = (index + 1 for index, step in enumerate(self.steps) if step.action is Action.WATCH)
        return next(watches, len(self.steps))

    @property
    def asserts_something(self) -> bool:
        return any(
            step.fatal or step.returns is not ABSENT or step.emits is not ABSENT for step in self.steps
        )

    @property
    def leaves_something_open(self) -> bool:
        """Says whether some result or signal can only be held against another target's."""
        first_heard = self.first_heard
        return any(
            (step.action in WITH_RESULT and step.returns is ABSENT)
            or (index >= first_heard and step.emits is ABSENT)
            for index, step in enumerate(self.steps)
            if step.fatal is None
        )


def _show_argument(value: Any) -> str:
    return str(value.data) if isinstance(value, Form) and value.tag == "ref" else show_briefly(value)
