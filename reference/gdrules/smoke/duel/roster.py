"""Checks the six characters against their design, repeated here so that a slip in the tables shows."""

from functools import partial
from typing import NamedTuple

from gdrules.smoke.duel.steps import DuelSteps, damage, liberation, skill_used
from gdsmoke.script import Case, Suite

suite = Suite()


class Skill(NamedTuple):
    cost: int
    damage: int = 0
    heal: int = 0
    energy: int = 0
    cards: int = 0


class Character(NamedTuple):
    hp: int
    normal: Skill
    enhanced: Skill
    liberation: Skill | None  # Its cost is the threshold. The rule about the second death checks xundao's.
    bonus: int = 0
    reduction: int = 0


ROSTER = {
    "licai": Character(100, Skill(10, 8), Skill(20, 16), Skill(80, 30, heal=20), bonus=1),
    "jinghuan": Character(
        90, Skill(8, heal=5, cards=2), Skill(16, 10, cards=3), Skill(80, 20, heal=20, cards=2), reduction=1
    ),
    "kongshou": Character(
        95, Skill(5, energy=20), Skill(10, 8, energy=30), Skill(60, 20, heal=20, energy=20)
    ),
    "shiyuan": Character(95, Skill(10, 6, heal=6), Skill(20, 14, heal=10), Skill(80, 28, heal=20)),
    "zhuoxue": Character(85, Skill(10, 10), Skill(20, 20), Skill(80, 40), bonus=2),
    "xundao": Character(110, Skill(8, heal=10), Skill(16, heal=20, energy=10), None),
}

# The opponent has no passive, and wounds by more than any heal, so that no cap hides a figure.
OPPONENT, OPPONENT_HP, BLOWS = "kongshou: a5", 95, 6


def check_character(case: Case, name: str) -> None:
    character = ROSTER[name]
    steps = DuelSteps(case, f"{name}: a3", OPPONENT)
    steps.shows(0, hp=character.hp, max_hp=character.hp)
    steps.play(0, 1)
    steps.end_round(damage(1, 3 + character.bonus, OPPONENT_HP - 3 - character.bonus))

    for slot, tier, skill in ((1, "normal", character.normal), (2, "enhanced", character.enhanced)):
        steps = _wounded(case, name)
        steps.gain_energy(0, fives=4)
        steps.cast(0, slot, skill_used(0, name, tier), *_damage_of(skill))
        _shows_effects(steps, character, skill, energy=30, hand_count=3)

    if ultimate := character.liberation:
        steps = _wounded(case, name)
        steps.gain_energy(0, fives=(ultimate.cost - 10) // 5)
        steps.liberate(0, liberation(0, name), *_damage_of(ultimate))
        _shows_effects(steps, character, ultimate, energy=ultimate.cost, hand_count=4)


for _name in ROSTER:
    suite.check(f"DUEL-{_name}")(partial(check_character, name=_name))


def _wounded(case: Case, name: str) -> DuelSteps:
    steps = DuelSteps(case, f"{name}: s2 s3 e5", OPPONENT)
    steps.attack(1, rounds=BLOWS)
    return steps


def _damage_of(skill: Skill) -> list[dict[str, object]]:
    return [damage(1, skill.damage, OPPONENT_HP - skill.damage)] if skill.damage else []


def _shows_effects(
    steps: DuelSteps, character: Character, skill: Skill, energy: int, hand_count: int
) -> None:
    steps.shows(
        0,
        hp=character.hp - BLOWS * (5 - character.reduction) + skill.heal,
        energy=energy - skill.cost + skill.energy,
        hand_count=hand_count + skill.cards,
    )
