"""Generates rosters from whatever entities and gambits a revision has."""

from collections.abc import Callable
from random import Random

from gdrules.results import Plain
from gdrules.smoke.choices import choose_unused
from gdrules.smoke.supports.steps import every, player
from gdrules.supports.content import Content
from gdrules.supports.roster import SUPPORT_PREFIX
from gdrules.supports.rows import Targeting

# They sort differently by code point, by letter and by number, and some need escapes in JSON.
NAMES = ("a", "B", "e10", "e9", "Ω", "敌", "🐉", "\uffee", 'q"\v', "what?", "*", "$run")
SIDES = ("heroes", "foes", "beasts")

Roster = list[Plain]


def _bind(participant: Plain, **controller: object) -> None:
    participant["controller"].update(controller)


# Each gets a roster that starts with the owner, and has a foe next.
FLAWS: tuple[Callable[[Roster], object], ...] = (
    lambda roster: roster.clear(),
    lambda roster: roster.pop(0),
    lambda roster: roster.append(roster[1]),
    lambda roster: roster.append(player(SUPPORT_PREFIX + roster[0]["id"])),
    lambda roster: roster[1].update(entityDefinitionId="nothing"),
    lambda roster: [each.update(side="heroes") for each in roster],
    lambda roster: _bind(roster[1], decisionIds=["nothing"]),
    lambda roster: _bind(roster[1], cadence=every(1, "nobody")),
    lambda roster: _bind(roster[1], cadence=every(1, roster[1]["id"])),
    lambda roster: _bind(roster[1], cadence=every(1, SUPPORT_PREFIX + roster[0]["id"])),
    lambda roster: _bind(roster[0], cadence=every(1, roster[1]["id"])),
    lambda roster: _bind(roster[1], cadence=every(0, roster[0]["id"])),
    lambda roster: _bind(roster[1], cadence=every(10000, roster[0]["id"])),
    lambda roster: _bind(roster[1], cadence=every(10001, roster[0]["id"])),
)


def line_up(random: Random, owner_id: str, content: Content, flawed: bool = False) -> Roster:
    names = random.sample([name for name in NAMES if name != owner_id], random.choice((1, 1, 2, 2, 3, 4)))
    sides = ["heroes", "foes", *random.choices(SIDES, k=len(names) - 1)]
    roster = [_fighter(random, *each, content) for each in zip([owner_id, *names], sides, strict=True)]
    anchor_ids = [owner_id]
    for participant in roster[1:]:
        if random.random() < 0.45:
            _bind(participant, cadence=every(random.choice((1, 1, 2, 3)), random.choice(anchor_ids)))
        else:
            anchor_ids.append(participant["id"])
    for participant in roster[2:]:
        participant["countsForOutcome"] = random.choice((True, False, None))
    if flawed:
        choose_unused(random, "flaw", FLAWS)(roster)
    random.shuffle(roster)
    return roster


def stalemate(owner_id: str, content: Content) -> Roster:
    """Returns a roster in which nobody can act once the foe has felled the owner."""
    foe, friend = (player(side, side, cadence=every(1, owner_id)) for side in ("foes", "heroes"))
    return [player(owner_id, entity=frailest(content)), foe, friend]


def frailest(content: Content) -> str:
    """Returns the entity that a foe can fell most easily."""
    exposed = (entity for entity in content.entities.values() if entity.targeting is not Targeting.IMMUNE)
    return min(exposed, key=lambda entity: entity.max_hp).entity_id


def _fighter(random: Random, name: str, side: str, content: Content) -> Plain:
    entity = random.choice(list(content.entities.values()))
    if random.random() < 0.4:
        return player(name, side, entity.entity_id)
    gambit_ids = random.sample(list(content.gambits), random.randint(0, 4))
    # Most get a fallback, since an AI without a legal action holds up the whole encounter.
    if random.random() < 0.8:
        gambit_ids += [
            each.gambit_id for each in content.gambits.values() if each.action_id in entity.ability_ids
        ][-1:]
    return player(name, side, entity.entity_id, kind="AI", decisionIds=gambit_ids)
