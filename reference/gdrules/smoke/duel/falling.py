"""Checks rules 7, 8, 12 and 13: the end of a round, and what happens at 0 HP."""

from gdrules.smoke.duel.steps import DuelSteps, cards, damage, game_over, liberation, near_death, skill_used
from gdsmoke.script import Case, Suite

suite = Suite()


def play_to_near_death(case: Case, victim: str, blows: int) -> DuelSteps:
    """zhuoxue's last blow of 7 fells seat 1, whose first drain follows."""
    steps = DuelSteps(case, "zhuoxue: a5", f"{victim}: a1")
    steps.attack(0, rounds=blows - 1)
    steps.play(0, 4)
    kinds = [event["type"] for event in steps.duel.end_round()["events"]]
    case.equal(kinds, ["damage", "near_death", "damage"], "the events of the round of the first fall")
    return steps


@suite.check("DUEL-7")
def the_first_fall_is_survived(case: Case) -> None:
    # What the skill deals beyond the last HP is lost, and xundao's interception is not spent.
    for victim, hp, blows in (("shiyuan", 4, 13), ("xundao", 5, 15)):
        steps = DuelSteps(case, "zhuoxue: s1 a5", f"{victim}: a1")
        steps.attack(0, rounds=blows)
        steps.shows(1, hp=hp, near_death=False)
        steps.cast(0, 1, skill_used(0, "zhuoxue", "normal"), damage(1, 10, 0), near_death(1))
        steps.shows(1, hp=60, near_death=True, revealed=False, liberation_used=False, winner=None)

    # Exactly 0 is a fall too, and no healing undoes it.
    steps = DuelSteps(case, "shiyuan: a5", "xundao: s1 s3 e5")
    steps.gain_energy(1, fives=4)
    steps.attack(0, rounds=21)
    steps.play(0, 4)
    steps.end_round(damage(1, 5, 0), near_death(1), damage(1, 30, 30))
    steps.cast(1, 1, skill_used(1, "xundao", "normal"))
    steps.cast(1, 2, skill_used(1, "xundao", "enhanced"))
    steps.shows(1, hp=60, near_death=True)


@suite.check("DUEL-8")
def only_xundao_survives_a_second_fall(case: Case) -> None:
    steps = play_to_near_death(case, "licai", blows=15)
    steps.end_round(damage(1, 30, 0), game_over(winner=0))
    steps.shows(1, hp=0, winner=0, revealed=False)

    steps = play_to_near_death(case, "xundao", blows=16)
    steps.end_round(damage(1, 30, 0), liberation(1, "xundao"))
    steps.shows(1, hp=90, energy=20, near_death=True, liberation_used=True, winner=None)
    case.equal(steps.duel.view(0)["opponent"]["character"], "xundao", "the seat that has intercepted")
    steps.refuses("auto_only", "liberate", 1)
    steps.end_round(damage(1, 30, 60))
    steps.end_round(damage(1, 30, 30))
    steps.end_round(damage(1, 30, 0), game_over(winner=0))


@suite.check("DUEL-12")
def a_round_ends_in_order(case: Case) -> None:
    steps = DuelSteps(case, "licai: s1 e1 s2 s3 s4 s4 s4 s4 a1 a2 a3 a4 a5", "licai: a1")
    steps.play(0, 2)
    steps.end_round()
    steps.shows(0, round=2, hand=cards("s1 a1 s2 s3 a2 a3 a4 a5"))

    steps = DuelSteps(case, "zhuoxue: a5", "zhuoxue: a5")
    steps.attack(0, 1, rounds=12)
    steps.play(1, 4)
    steps.play(0, 4)
    falls = (damage(1, 7, 0), near_death(1), damage(0, 7, 0), near_death(0))
    steps.end_round(*falls, damage(0, 30, 30), damage(1, 30, 30))
    for seat in (0, 1):
        steps.shows(seat, round=14, hand=cards("a5 a5 a5 a5 - - - -"))
    steps.end_round(damage(0, 30, 0), game_over(winner=1))
    steps.shows(1, round=14, hp=30)


@suite.check("DUEL-13")
def no_card_no_damage_and_the_dead_do_not_strike(case: Case) -> None:
    steps = DuelSteps(case, "zhuoxue: a5", "licai: a5")
    steps.end_round()
    steps.play(0, 1)
    steps.end_round(damage(1, 7, 93))
    steps.end_round()

    # The drain leaves jinghuan on 31 and then on 2.
    steps = play_to_near_death(case, "jinghuan", blows=15)
    steps.end_round(damage(1, 30, 2, final=29))
    steps.play(1, 4)
    steps.play(0, 4)
    steps.end_round(damage(1, 7, 0, final=6), game_over(winner=0))
    steps.shows(0, hp=85, round=17, winner=0, hand_count=7)
