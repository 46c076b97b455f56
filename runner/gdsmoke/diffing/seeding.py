"""Tells the steps that only seed a generator from those that use the game."""

from gdsmoke.calls.steps import Action, Step


def is_seeding(step: Step) -> bool:
    if step.action is Action.CALL:
        return "seed" in step.member and [type(each) for each in step.args] == [int]
    return step.action is Action.SEED or (
        step.action is Action.SET and step.member == "seed" and "." in step.owner
    )
