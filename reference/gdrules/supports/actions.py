"""Decides what a participant may do and what an AI picks, and executes every action alike."""

from collections.abc import Collection

from gdrules.results import Plain, RefusedError
from gdrules.supports.content import Content
from gdrules.supports.participant import Participant
from gdrules.supports.rows import Effect, SupportActionRow, Target, Targeting


def is_legal(actor: Participant, action: SupportActionRow, target: Participant, content: Content) -> bool:
    if action.action_id not in content.entities[actor.entity_id].ability_ids:
        return False
    if action.target is Target.SELF:
        return target is actor
    if not target.is_alive():
        return False
    if action.target is Target.HOSTILE:
        return target.side != actor.side and _targeting(actor, target, content) is not Targeting.IMMUNE
    return target.side == actor.side and (target is not actor or action.target is Target.ALLY_OR_SELF)


def _targeting(actor: Participant, target: Participant, content: Content) -> Targeting:
    return Targeting.OPEN if target.side == actor.side else content.entities[target.entity_id].targeting


def choose(
    actor: Participant, roster: Collection[Participant], content: Content
) -> tuple[SupportActionRow, Participant]:
    """Picks the first legal gambit, by falling priority and then by id, on the target with the lowest id.

    Those who are spared come after all others.
    """
    targets = sorted(roster, key=lambda target: (_targeting(actor, target, content), target.id))
    gambit_ids = actor.decision_ids or content.entities[actor.entity_id].gambit_ids
    gambits = [content.gambits[gambit_id] for gambit_id in gambit_ids]
    for gambit in sorted(gambits, key=lambda gambit: (-gambit.priority, gambit.gambit_id)):
        action = content.actions[gambit.action_id]
        for target in targets:
            if is_legal(actor, action, target, content):
                return action, target
    raise RefusedError("no_legal_action", f'no gambit of "{actor.id}" is legal')


def execute(actor: Participant, action: SupportActionRow, target: Participant) -> list[Plain]:
    if action.effect is Effect.DAMAGE:
        absorbed = min(target.block, action.amount)
        target.block -= absorbed
        target.hp = max(0, target.hp - (action.amount - absorbed))
    elif action.effect is Effect.BLOCK:
        target.block += action.amount
    acted = {
        "type": "acted",
        "id": actor.id,
        "actionId": action.action_id,
        "targetId": target.id,
        "hp": target.hp,
        "block": target.block,
    }
    return [acted] if target.is_alive() else [acted, {"type": "defeated", "id": target.id}]
