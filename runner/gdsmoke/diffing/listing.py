"""Writes the steps of a case as GDScript, for people to read."""

from collections.abc import Iterator
from typing import Any

from gdsmoke.calls.steps import Action, Step
from gdsmoke.calls.values import Form, show
from gdsmoke.calls.variant_types import NUMBER_TYPES

_LONGEST_VALUE = 400


def gdscript_lines(steps: list[Step], nodes: set[str]) -> Iterator[str]:
    """`nodes` are the paths and classes that make a Node."""
    for step, following in zip(steps, [*steps[1:], None], strict=True):
        spelt = list(map(_spell, step.args))
        if following and following.action is Action.ARGUMENT:
            yield f"var argument = {spelt[following.args[0] - 1]}"
            spelt[following.args[0] - 1] = "argument"
        yield from _lines_of(step, ", ".join(spelt), nodes)


def _lines_of(step: Step, arguments: str, nodes: set[str]) -> Iterator[str]:
    subject = step.subject.replace("#", "object_")
    named = f"var {step.names} = " if isinstance(step.names, str) else ""
    match step.action:
        case Action.CALL | Action.GET:
            read = f"{subject}({arguments})" if step.action is Action.CALL else subject
            read = f"{step.owner}.get({show(step.member)})" if "/" in step.member else read
            shown = (
                f"  # The new objects in it are {', '.join(step.names)}." if step.names and not named else ""
            )
            yield named + read + shown
        case Action.ARGUMENT:
            yield "argument"
        case Action.SET:
            yield f"{subject} = {arguments}"
        case Action.LOAD:
            yield f"{named}load({show(subject)})"
        case Action.NEW | Action.NEW_OUTSIDE_TREE:
            source = f"load({show(subject)})" if "/" in subject else subject
            yield f"{named}{source}.{'instantiate' if subject.endswith('scn') else 'new'}({arguments})"
            if step.action is Action.NEW and subject in nodes:
                yield f"add_child({step.names})"
        case Action.SEED:
            yield f"seed({arguments})"
        case Action.FRAMES | Action.PHYSICS_FRAMES:
            yield ("" if arguments == "1" else f"for i in {arguments}: ") + "await get_tree().process_frame"


def spell(value: Any) -> str:
    text = _spell(value)
    return text if len(text) <= _LONGEST_VALUE else f"{text[:_LONGEST_VALUE]}..."


def spell_emissions(emissions: list[list[Any]]) -> str:
    return ", ".join(f"{signal}({spell(arguments)[1:-1]})" for signal, *arguments in emissions) or "nothing"


def _spell(value: Any) -> str:
    if isinstance(value, list):
        return f"[{', '.join(map(_spell, value))}]"
    if isinstance(value, dict):
        value = Form("dict", list(value.items()))
    if not isinstance(value, Form):
        return show(value)
    if value.tag == "dict":
        return "{" + ", ".join(f"{_spell(key)}: {_spell(item)}" for key, item in value.data) + "}"
    if value.tag == "ref":
        return str(value.data).replace("#", "object_")
    if value.tag == "freed":
        return "<Freed Object>"
    is_spread = value.tag in NUMBER_TYPES and not NUMBER_TYPES[value.tag].is_packed
    return f"{value.tag}({_spell(value.data)[1:-1] if is_spread else _spell(value.data)})"
