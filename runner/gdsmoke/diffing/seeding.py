"""Tells the steps that only seed a generator from those that use the game."""

from gdsmoke.calls.steps import Action, Step


def is_seeding(step: Step) -> bool:
    if step.action is Action.CALL:
        return "seed" in step.member and [type(each) for each in step.args] == [int]
    is_of_generator = "." in step.owner or step.owner.startswith("random_number_generator")
    return step.action is Action.SEED or (
        step.action is Action.SET and step.member == "seed" and is_of_generator
    )
