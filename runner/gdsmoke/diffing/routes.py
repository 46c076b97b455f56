"""Turns a route of `state.gd` into the steps with which a call file comes to the same object."""

from collections.abc import Callable
from itertools import count

from gdsmoke.calls.steps import Action, Step


def steps_along(route: str, new_name: Callable[[], str]) -> tuple[list[Step], str]:
    """Gives the steps, and the dotted path that stands for the object after them."""
    path, *hops = route.split("\n")
    steps = []
    if path.startswith("res://"):
        steps.append(Step(Action.LOAD, path, [], names=(path := new_name())))
    for hop in hops:
        sign, rest = hop[0], hop[1:]
        if sign == ".":
            path += hop
        elif sign == "#":
            names = tuple(new_name() for _ in range(int(rest) + 1))
            steps.append(Step(Action.GET, path, [], names=names))
            path = names[-1]
        else:
            method, argument = ("get_child", int(rest)) if sign == "@" else ("get_node", rest)
            steps.append(Step(Action.CALL, f"{path}.{method}", [argument], names=(path := new_name())))
    return steps, path


def reading_steps(route: str, member: str) -> list[Step]:
    """The empty member stands for the object itself, which shows whether it was freed."""
    steps, path = steps_along(route, map("part_{}".format, count(1)).__next__)
    if member.endswith("()"):
        return [*steps, Step(Action.CALL, f"{path}.{member[:-2]}", [])]
    return [*steps, Step(Action.GET, f"{path}.{member}" if member else path, [])]
