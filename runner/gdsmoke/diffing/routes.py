"""Turns a route of `state.gd` into the steps with which a call file reads the same property."""

from gdsmoke.calls.steps import Action, Step


def reading_steps(route: str, member: str) -> list[Step]:
    """The empty member stands for the object itself, which shows whether it was freed."""
    path, *hops = route.split("\n")
    steps = []
    if path.startswith("res://"):
        steps.append(Step(Action.LOAD, path, [], names="resource"))
        path = "resource"
    for number, hop in enumerate(hops, 1):
        sign, rest = hop[0], hop[1:]
        if sign == ".":
            path += hop
        elif sign == "#":
            names = tuple(f"item_{number}_{index}" for index in range(int(rest) + 1))
            steps.append(Step(Action.GET, path, [], names=names))
            path = names[-1]
        else:
            method, argument = ("get_child", int(rest)) if sign == "@" else ("get_node", rest)
            steps.append(Step(Action.CALL, f"{path}.{method}", [argument], names=f"child_{number}"))
            path = f"child_{number}"
    if member.endswith("()"):
        return [*steps, Step(Action.CALL, f"{path}.{member[:-2]}", [])]
    return [*steps, Step(Action.GET, f"{path}.{member}" if member else path, [])]
