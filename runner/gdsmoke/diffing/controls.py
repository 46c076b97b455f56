"""Writes the steps with which a player presses an action, a key or a mouse button that a script reads."""

import re
from random import Random
from typing import Any, NamedTuple

from gdsmoke.calls.steps import Action, Step
from gdsmoke.calls.values import Form
from gdsmoke.diffing.sides import Steps
from gdsource.project import Project

INPUT = "Input"

_SPECIAL = 1 << 22
_KEYS = {
    "SPACE": 32,
    **{name: _SPECIAL + number for number, name in enumerate(("ESCAPE", "TAB"), 1)},
    **{name: _SPECIAL + number for number, name in enumerate(("BACKSPACE", "ENTER", "KP_ENTER"), 4)},
    **{name: _SPECIAL + number for number, name in enumerate(("LEFT", "UP", "RIGHT", "DOWN"), 15)},
    **{name: _SPECIAL + number for number, name in enumerate(("SHIFT", "CTRL"), 21)},
    **{f"F{number}": _SPECIAL + 27 + number for number in range(1, 13)},
    **{letter: ord(letter) for letter in "ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789"},
}
_BUTTONS = {
    name: number for number, name in enumerate(("LEFT", "RIGHT", "MIDDLE", "WHEEL_UP", "WHEEL_DOWN"), 1)
}
_READS_INPUT = re.compile(r"\bInput\.|_input\(")
_PLACES = ((0, 0), (10, 10), (100, 50), (320, 240), (600, 320))


class Control(NamedTuple):
    event_class: str
    properties: dict[str, Any]


def controls_in(text: str, projects: list[Project]) -> list[Control]:
    """An action must be the engine's own, or one that every project declares."""
    if not _READS_INPUT.search(text):
        return []

    def named(pattern: str) -> list[str]:
        return [*dict.fromkeys(re.findall(pattern, text))]

    actions = [
        each
        for each in named(r"""["'](\w+)["']""")
        if each.startswith("ui_") or all(f"input/{each}" in project.settings for project in projects)
    ]
    keys = [_KEYS[each] for each in named(r"\bKEY_(\w+)") if each in _KEYS]
    buttons = [_BUTTONS[each] for each in named(r"\bMOUSE_BUTTON_(\w+)") if each in _BUTTONS]
    return [
        *(Control("InputEventAction", {"action": each}) for each in actions),
        *(Control("InputEventKey", {"keycode": each, "physical_keycode": each}) for each in keys),
        *(Control("InputEventMouseButton", {"button_index": each}) for each in buttons),
    ]


def sending_steps(control: Control, name: str, random: Random) -> Steps:
    """The control stays as the event leaves it, until another event or the end of the case."""
    values = control.properties | {"pressed": random.random() < 0.8}
    if "button_index" in values:
        values["position"] = Form("Vector2", [*map(float, random.choice(_PLACES))])
    return [
        Step(Action.NEW, control.event_class, [], names=name),
        *(Step(Action.SET, f"{name}.{member}", [value]) for member, value in values.items()),
        Step(Action.CALL, f"{INPUT}.parse_input_event", [Form("ref", name)]),
        Step(Action.CALL, f"{INPUT}.flush_buffered_events", []),
    ]
