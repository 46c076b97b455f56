"""These pure functions hold the traces of one case against each other, or look for a fault in one."""

from collections.abc import Container, Iterator
from dataclasses import dataclass
from typing import Any

from gdsmoke.calls import protocol, wire
from gdsmoke.calls.steps import ON_OBJECTS, Action, Step
from gdsmoke.calls.values import Foreign, first_mismatch
from gdsmoke.crosscheck.inputs import kind_of_name
from gdsmoke.diffing.sides import Failure, StepResult, Steps, Trace, Trouble
from gdsmoke.results import Problem

# A state maps the route of each object to its class and its properties.
State = dict[str, tuple[str, dict[str, Any]]]

FAILURE, RESULT, SIGNALS, PROPERTY = "the failure", "the result", "the signals", "the property"
ARGUMENT = "an argument"
_FAULTS = (Trouble.SCRIPT_ERROR, Trouble.LOST)
_NOT_LOADED = Failure(Trouble.NOT_MADE, Problem("its script did not load"))


@dataclass(frozen=True)
class Deviation:
    """Something that differs after a step, or that is wrong with it."""

    index: int
    aspect: str
    topic: str  # It is the same in every case that shows this, as in `the result of unit.attach`.
    expected: Any
    actual: Any
    route: str = ""
    member: str = ""
    is_read_at_end: bool = False  # Then an earlier step may have caused it.


def member_of(step: Step) -> str:
    """Names what a step uses, in the same way in every case."""
    if step.action in ON_OBJECTS:
        owner, dot, rest = step.subject.partition(".")
        return kind_of_name(owner) + dot + rest
    return f"{step.action.key} {step.subject}".strip()


def topic_of(aspect: str, member: str) -> str:
    return f"{aspect} of {member}"


def property_topic(kind: str, member: str) -> str:
    return f"{PROPERTY} {member} of {kind}" if member else f"the freeing of {kind}"


def read_answer(answer: StepResult, *, keep_types: bool = False) -> tuple[Any, list[Any]]:
    """Gives the result and the emissions."""
    return protocol.decode_answer(answer.result, keep_types=keep_types)


def read_changes(answer: StepResult, *, keep_types: bool = False) -> dict[str, Any]:
    changes = wire.decode(answer.changes, keep_types)
    return changes if isinstance(changes, dict) else {}


def state_after(trace: Trace) -> State:
    state: State = {}
    for answer in trace:
        _apply(state, read_changes(answer, keep_types=True))
    return state


def differences(
    steps: Steps, old: Trace, new: Trace, tolerance: float = 0.0, set_aside: Container[str] = ()
) -> Iterator[Deviation]:
    """Gives them in the order of the steps. A step on which both fail ends the case, and is none."""
    if all(map(_is_plainly_same, old, new)):
        return
    states: tuple[State, State] = {}, {}
    for index, (step, one, other) in enumerate(zip(steps, old, new, strict=False)):
        found = _failure(index, step, *_failures(step, one, other))
        if one.failure or other.failure or one.is_refused != other.is_refused:
            yield from (each for each in found if each.topic not in set_aside)
            return
        if one.result != other.result and not one.is_refused:
            for aspect, expected, actual in zip(
                (RESULT, SIGNALS), read_answer(one), read_answer(other), strict=True
            ):
                if _differ(expected, actual, tolerance):
                    found.append(
                        Deviation(index, aspect, topic_of(aspect, member_of(step)), expected, actual)
                    )
        if one.passed != other.passed:
            found += _arguments(index, step, one, other, tolerance)
        touched = [*_apply(states[0], read_changes(one)), *_apply(states[1], read_changes(other))]
        found += _properties(index, dict.fromkeys(touched), states, tolerance)
        if one.settings != other.settings:
            found += _settings(index, one, other, tolerance)
        yield from (each for each in found if each.topic not in set_aside)


def faults(steps: Steps, trace: Trace, invariant: str | None) -> Iterator[Deviation]:
    """Gives the script errors, crashes and hangs, and the calls of the invariant that do not return true."""
    for index, (step, answer) in enumerate(zip(steps, trace, strict=False)):
        if answer.failure and answer.failure.trouble in _FAULTS:
            topic = f"{FAILURE} at {answer.failure.problem.place or member_of(step)}"
            yield Deviation(index, FAILURE, topic, None, answer.failure)
        elif step.action is Action.CALL and step.member == invariant and not answer.is_refused:
            if (
                answer.failure
            ):  # An invariant may log why it does not hold, and one that cannot run holds nothing.
                yield Deviation(index, FAILURE, topic_of(FAILURE, member_of(step)), None, answer.failure)
            elif (result := read_answer(answer)[0]) is not True:
                yield Deviation(index, RESULT, topic_of(RESULT, member_of(step)), True, result)


def _is_plainly_same(one: StepResult, other: StepResult) -> bool:
    if one.failure or other.failure:
        return bool(one.failure and other.failure and not _fail_apart(one.failure, other.failure))
    return (one.result, one.changes, one.passed, one.settings) == (
        other.result,
        other.changes,
        other.passed,
        other.settings,
    )


def _failures(step: Step, *answers: StepResult) -> Iterator[Failure | None]:
    """An object that can be watched on one side alone is broken on the other, as an autoload can be."""
    is_broken = step.action is Action.WATCH and not all(each.is_refused for each in answers)
    for each in answers:
        yield each.failure or (_NOT_LOADED if is_broken and each.is_refused else None)


def _failure(index: int, step: Step, old: Failure | None, new: Failure | None) -> list[Deviation]:
    return (
        [Deviation(index, FAILURE, topic_of(FAILURE, member_of(step)), old, new)]
        if _fail_apart(old, new)
        else []
    )


def _fail_apart(old: Failure | None, new: Failure | None) -> bool:
    """The text of an error names variables and lines, which a refactoring may change."""
    troubles = {each and each.trouble for each in (old, new)}
    return (
        len(troubles) > 1
        and Trouble.LEFT_OUT not in troubles
        and not troubles.isdisjoint({None, Trouble.QUITS})
    )


def _arguments(
    index: int, step: Step, old: StepResult, new: StepResult, tolerance: float
) -> Iterator[Deviation]:
    """A method may do its work by changing the dictionary or the array that it was given."""
    before, after = wire.decode(old.passed), wire.decode(new.passed)
    pairs = zip(before, after, strict=False) if isinstance(before, list) and isinstance(after, list) else ()
    for number, (expected, actual) in enumerate(pairs, 1):
        if _differ(expected, actual, tolerance):
            topic = topic_of(ARGUMENT, member_of(step))
            yield Deviation(index, ARGUMENT, topic, expected, actual, member=str(number))


def _settings(index: int, old: StepResult, new: StepResult, tolerance: float) -> Iterator[Deviation]:
    """A value that is missing is the default. An object that only one side has shows in its parent."""
    before, after = wire.decode(old.settings), wire.decode(new.settings)
    for route, (kind, values) in (
        before.items() if isinstance(before, dict) and isinstance(after, dict) else ()
    ):
        other_kind, others = after.get(route, ("", {}))
        for member in values | others if kind == other_kind and values != others else ():
            expected, actual = values.get(member), others.get(member)
            if _differ(expected, actual, tolerance):
                topic = property_topic(kind, member)
                yield Deviation(index, PROPERTY, topic, expected, actual, route, member, is_read_at_end=True)


def _differ(expected: Any, actual: Any, tolerance: float) -> bool:
    are_unreadable = isinstance(expected, Foreign) and isinstance(actual, Foreign)
    return not are_unreadable and first_mismatch(expected, actual, tolerance) is not None


def _apply(state: State, changes: dict[str, Any]) -> list[tuple[str, str]]:
    """Brings the state up to date, and gives the route and the name of each property that changed."""
    for route, change in changes.items():
        if change is None:
            state.pop(route, None)
            continue
        kind, is_new, values = change
        state[route] = kind, values if is_new else state.get(route, ("", {}))[1] | values
    return [(route, member) for route, change in changes.items() if change for member in change[2]]


def _properties(
    index: int, touched: dict[tuple[str, str], None], states: tuple[State, State], tolerance: float
) -> Iterator[Deviation]:
    """A property that only one side has was added or removed, which is no difference."""
    for route, member in touched:
        (kind, old), (other_kind, new) = (state.get(route, ("", {})) for state in states)
        if member in old and member in new and _differ(old[member], new[member], tolerance):
            topic = property_topic(kind or other_kind, member)
            yield Deviation(index, PROPERTY, topic, old[member], new[member], route, member)
