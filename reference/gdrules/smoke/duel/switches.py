"""Checks the switches that the shipped rules turn on, the descriptions, and the list of legal moves."""

from gdrules.results import Plain
from gdrules.smoke.duel.steps import DuelSteps, damage, game_over, liberation, near_death, skill_used
from gdrules.smoke.steps import diagnosed
from gdsmoke.script import Case, Suite

suite = Suite()


def phase(round_number: int, name: str) -> Plain:
    return {"type": "phase", "round": round_number, "phase": name}


@suite.check("DUEL-6.bare_bonus")
def the_bonus_needs_no_card(case: Case) -> None:
    steps = DuelSteps(case, "zhuoxue: a5", "licai: a5", shipped=True)
    steps.end_round(damage(1, 2, 98), damage(0, 1, 84))
    steps.play(0, 1)
    steps.end_round(damage(1, 7, 91), damage(0, 1, 83))
    # The reduction leaves 1 of it, and a seat without a bonus does nothing.
    steps.rematch("licai: a5", "jinghuan: a5")
    steps.end_round(damage(1, 1, 89))


def _trade_to_the_brink(case: Case, shipped: bool) -> DuelSteps:
    """Leaves both seats near death on 2 HP, in round 25."""
    steps = DuelSteps(case, "jinghuan: a5", "jinghuan: a1 a5", shipped)
    steps.attack(0, 1, rounds=22)
    steps.play(0, 4)
    steps.play(1, 4)
    falls = (damage(1, 5, 0, final=4), near_death(1), damage(0, 5, 0, final=4), near_death(0))
    steps.end_round(*falls, damage(0, 30, 31, final=29), damage(1, 30, 31, final=29))
    steps.end_round(damage(0, 30, 2, final=29), damage(1, 30, 2, final=29))
    return steps


@suite.check("DUEL-13.last_strike")
def the_switch_decides_who_wins_a_double_knockout(case: Case) -> None:
    blow = damage(1, 5, 0, final=4)
    for shipped, reply, winner in ((False, [], 0), (True, [damage(0, 5, 0, final=4)], 1)):
        steps = _trade_to_the_brink(case, shipped)
        steps.play(0, 4)
        steps.play(1, 4)
        steps.end_round(blow, *reply, game_over(winner))
        steps.shows(0, winner=winner, round=25)

    # A last strike that does not kill changes no winner, and no drain follows it.
    steps = _trade_to_the_brink(case, shipped=True)
    steps.play(0, 4)
    steps.play(1, 1)
    steps.end_round(blow, damage(0, 1, 1), game_over(winner=0))


@suite.check("DUEL-15")
def each_phase_is_announced_before_what_happens_in_it(case: Case) -> None:
    steps = DuelSteps(case, "licai: a1", "licai: a1", shipped=True)
    opening = steps.duel.new_match(["licai", "shiyuan"])["events"]
    case.equal(opening, [phase(1, "draw"), phase(1, "action")], "the events of a new match")
    ending = [phase(1, "combat"), damage(1, 1, 94), phase(1, "cleanup"), phase(2, "draw"), phase(2, "action")]
    case.equal(steps.duel.end_round()["events"], ending, "the events of a round")

    last = [phase(25, "combat"), phase(25, "cleanup"), damage(0, 30, 0, final=29), game_over(winner=1)]
    for shipped, events in ((True, last), (False, last[2:])):
        case.equal(_trade_to_the_brink(case, shipped).duel.end_round()["events"], events, "the last round")


@suite.check("DUEL-16")
def a_skill_s_event_carries_its_description(case: Case) -> None:
    steps = DuelSteps(case, "kongshou: s1", "shiyuan: a1")
    used = skill_used(0, "kongshou", "normal") | {"description": "Gains 20 energy."}
    for slot in (1, 2, 3, 4):
        case.equal(steps.duel.use_skill(0, slot)["events"], [used], "the events of a skill")
    described = {"description": "Heals 20 HP, gains 20 energy and deals 20 damage."}
    case.equal(steps.duel.liberate(0)["events"][0], liberation(0, "kongshou") | described, "a liberation")


@suite.check("DUEL-17")
def the_legal_moves_are_those_that_would_be_accepted(case: Case) -> None:
    case.equal(case.object("duel").legal_moves(0), [], "the moves before the first match")
    steps = DuelSteps(case, "licai: a1 s2 s3 e5 s5", "kongshou: s1")
    end = {"move": "end_round"}
    attack, energy = ({"move": "play_card", "slot": slot} for slot in (1, 4))
    normal = {"move": "use_skill", "slot": 2}
    case.equal(steps.duel.legal_moves(0), [attack, normal, energy, end], "the moves with 10 energy")
    steps.cast(0, 2, skill_used(0, "licai", "normal"), damage(1, 8, 87))
    steps.play(0, 1)
    case.equal(steps.duel.legal_moves(0), [energy, end], "the moves with no energy")
    for slot in range(1, 9):
        steps.cast(1, slot, skill_used(1, "kongshou", "normal"))
    case.equal(steps.duel.legal_moves(1), [{"move": "liberate"}, end], "the moves with no card")
    steps.duel.liberate(1)
    case.equal(steps.duel.legal_moves(1), [end], "the moves after the liberation, with 60 energy left")
    case.equal([steps.duel.legal_moves(seat) for seat in (-1, 2)], [[], []], "the moves of no seat")
    case.equal(diagnosed(case), [], "the diagnostics")
