"""Decides who takes part in an encounter, and whether a line-up is valid."""

from collections.abc import Sequence

from gdrules.results import RefusedError, require
from gdrules.supports.content import Content
from gdrules.supports.loadout import Equipment
from gdrules.supports.participant import Cadence, Participant
from gdrules.supports.rows import MAX_INTERVAL, CountsForOutcome

SUPPORT_PREFIX = "$support::"


def support_for(
    owner_id: str, equipped: Equipment, roster: Sequence[Participant], content: Content
) -> Participant:
    owner = next((participant for participant in roster if participant.id == owner_id), None)
    if owner is None:
        raise RefusedError("bad_roster", f'"{owner_id}" has a support, and must take part')
    support = content.supports[equipped.support_id]
    return Participant(
        id=SUPPORT_PREFIX + owner_id,
        entity_id=support.entity_definition_id,
        side=owner.side,
        is_ai=True,
        decision_ids=content.routines[equipped.routine_id].gambit_ids,
        cadence=Cadence(owner_id, support.owner_activation_interval),
        counts_for_outcome=support.counts_for_outcome is CountsForOutcome.YES,
    )


def check_ids(roster: Sequence[Participant], content: Content) -> None:
    for participant in roster:
        entity_id = participant.entity_id
        require(entity_id in content.entities, "unknown_id", f'there is no entity "{entity_id}"')
        for gambit_id in participant.decision_ids:
            require(gambit_id in content.gambits, "unknown_id", f'there is no gambit "{gambit_id}"')


def check_line_up(roster: Sequence[Participant]) -> None:
    by_id = {participant.id: participant for participant in roster}
    require(len(by_id) == len(roster), "bad_roster", "two participants have one id")
    sides = {participant.side for participant in roster if participant.counts_for_outcome}
    require(len(sides) > 1, "bad_roster", "two sides at least must count for the outcome")
    for participant in roster:
        if cadence := participant.cadence:
            anchor = by_id.get(cadence.anchor_actor_id)
            # An anchor without a cadence rules out chains and self-links alike.
            reason = f'"{participant.id}" needs an anchor that takes part and has no cadence'
            require(anchor and not anchor.cadence, "bad_cadence", reason)
            reason = f'"{participant.id}" needs an interval in 1..{MAX_INTERVAL}'
            require(1 <= cadence.every <= MAX_INTERVAL, "bad_cadence", reason)
