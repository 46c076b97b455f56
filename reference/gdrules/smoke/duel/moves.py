"""Checks rules 1 to 6, 9 to 11 and 14: the start of a match, and what each move does."""

from itertools import product

from gdrules.results import Plain
from gdrules.smoke.duel import falling
from gdrules.smoke.duel.steps import SEED, DuelSteps, cards, damage, liberation, skill_used
from gdsmoke.script import Case, Suite

suite = Suite()


@suite.check("DUEL-1")
def a_match_starts_whole(case: Case) -> None:
    hand = "a1 s2 e3 a4 s5 e1 a2 s3"
    steps = DuelSteps(case, "shiyuan: s1 a5", "licai: a5")
    steps.cast(0, 1, skill_used(0, "shiyuan", "normal"), damage(1, 6, 94))
    steps.attack(0, 1, rounds=1)
    steps.play(1, 1)
    steps.rematch(f"licai: {hand}", f"licai: {hand}")
    shared = {"hp": 100, "energy": 10, "near_death": False, "liberation_used": False, "hand_count": 8}
    own = {"character": "licai", "max_hp": 100, "revealed": False, "hand": cards(hand), "attack": None}
    start = {"round": 1, "winner": None, "me": shared | own, "opponent": shared | {"character": "???"}}
    case.equal([steps.duel.view(0), steps.duel.view(1)], [start, start], "the views of a mirror match")


@suite.check("DUEL-2")
def each_batch_takes_one_stream_after_the_script(case: Case) -> None:
    rng = case.object("rng")
    rng.set_master_seed(SEED)
    batches = []
    for size in (5, 8, 4, 4):
        rng.take("card_draw")
        rolls = [(rng.randi_range(0, 2), rng.randi_range(1, 5)) for _ in range(size)]
        batches.append([{"type": ("attack", "skill", "energy")[kind], "points": n} for kind, n in rolls])

    steps, script = DuelSteps(case, "licai: a1", "licai: a1"), cards("e1 s2 a3")
    steps.end_round()
    case.equal(steps.rng.snapshot()["counter"], 0, "the streams taken for scripted cards")
    steps.gives(steps.duel.new_match(["licai", "xundao"], [script, []]))
    steps.shows(0, hand=script + batches[0])
    steps.shows(1, hand=batches[1])
    steps.end_round()
    steps.shows(0, hand=script + batches[0][:1] + batches[2])
    steps.shows(1, hand=batches[1][:4] + batches[3])
    case.equal(steps.rng.snapshot()["counter"], 4, "the streams taken for four batches")


@suite.check("DUEL-3")
def the_points_decide_the_tier_and_its_cost(case: Case) -> None:
    for points, tier in enumerate(("normal", "normal", "enhanced", "enhanced", "enhanced"), 1):
        cost, dealt = (10, 8) if tier == "normal" else (20, 16)
        steps = DuelSteps(case, f"licai: s{points} e5", "shiyuan: a1")
        steps.play(0, 2, 3)
        steps.cast(0, 1, skill_used(0, "licai", tier), damage(1, dealt, 95 - dealt))
        steps.shows(0, energy=20 - cost, hand=cards("- - - e5 e5 e5 e5 e5"))
    # With one energy too little, the card does not fall back to the normal skill, which could be paid for.
    steps = DuelSteps(case, "licai: s3 e5 e4", "shiyuan: a1")
    steps.play(0, 2, 3)
    steps.refuses("no_energy", "use_skill", 0, 1)


@suite.check("DUEL-4")
def heal_and_energy_are_capped_after_the_cost(case: Case) -> None:
    steps = DuelSteps(case, "kongshou: s1 s1 s1 s1 s1 s1 s3", "shiyuan: a1")
    for slot, energy in enumerate((25, 40, 55, 70, 85, 100), 1):
        steps.cast(0, slot, skill_used(0, "kongshou", "normal"))
        steps.shows(0, energy=energy)
    steps.cast(0, 7, skill_used(0, "kongshou", "enhanced"), damage(1, 8, 87))
    steps.shows(0, energy=100)

    # Life drain heals its own 6, though only 5 get through.
    for blows, healed in ((0, 95), (1, 95), (2, 91)):
        steps = DuelSteps(case, "shiyuan: s1", "jinghuan: a5")
        steps.attack(1, rounds=blows)
        steps.cast(0, 1, skill_used(0, "shiyuan", "normal"), damage(1, 6, 85, final=5))
        steps.shows(0, hp=healed)


@suite.check("DUEL-5")
def draws_fill_the_lowest_empty_slots(case: Case) -> None:
    steps = DuelSteps(case, "jinghuan: a1 e5 a1 s1 a1 s1 e5 a1 a2 a3 a4 a5", "licai: a1")
    steps.play(0, 7, 2)
    steps.cast(0, 4, skill_used(0, "jinghuan", "normal"))
    steps.shows(0, hand=cards("a1 a2 a1 a3 a1 s1 - a1"))

    # Only one of the two cards fits, and the other is still the next to come.
    steps = DuelSteps(case, "jinghuan: s1 a1 a1 a1 a1 a1 a1 a1 e1 e2 e3", "licai: a1")
    steps.cast(0, 1, skill_used(0, "jinghuan", "normal"))
    steps.end_round()
    steps.shows(0, hand=cards("e1 a1 a1 a1 e2 e3 e3 e3"))


@suite.check("DUEL-6")
def the_bonus_is_for_attacks_and_the_reduction_for_everything(case: Case) -> None:
    steps = DuelSteps(case, "zhuoxue: a4 s1 e5", "jinghuan: a1")
    steps.play(0, 1)
    steps.end_round(damage(1, 6, 85, final=5))
    steps.cast(0, 2, skill_used(0, "zhuoxue", "normal"), damage(1, 10, 76, final=9))
    steps.gain_energy(0, fives=16)
    steps.liberate(0, liberation(0, "zhuoxue"), damage(1, 40, 37, final=39))

    steps = falling.play_to_near_death(case, "jinghuan", blows=15)
    steps.end_round(damage(1, 30, 2, final=29))

    steps = DuelSteps(case, "jinghuan: a1", "jinghuan: a2")
    steps.play(0, 1)
    steps.play(1, 1)
    steps.end_round(damage(1, 1, 89), damage(0, 2, 89, final=1))


@suite.check("DUEL-9")
def liberation_costs_the_threshold_once_a_match(case: Case) -> None:
    steps = DuelSteps(case, "kongshou: e4 e1 e1 e5", "xundao: e5")
    steps.gain_energy(0, fives=9)
    steps.play(0, 1)
    steps.refuses("no_energy", "liberate", 0)
    steps.play(0, 2, 3)
    steps.liberate(0, liberation(0, "kongshou"), damage(1, 20, 90))
    steps.shows(0, energy=61 - 60 + 20, liberation_used=True)
    steps.refuses("already_used", "liberate", 0)
    steps.gain_energy(0, fives=8)
    steps.refuses("already_used", "liberate", 0)
    steps.refuses("auto_only", "liberate", 1)
    steps.gain_energy(1, fives=18)
    steps.refuses("auto_only", "liberate", 1)


@suite.check("DUEL-10")
def the_opponent_learns_nothing_until_a_skill_or_liberation(case: Case) -> None:
    # These two differ in nothing that is public.
    seen: list[Plain] = []
    for secret in ("kongshou: a1 e2 s5 a3", "shiyuan: a5 e2 s4 e1"):
        steps = DuelSteps(case, secret, "licai: a5")
        steps.play(0, 1, 2)
        seen.append(steps.duel.view(1))
    case.equal(seen[0], seen[1], "the opponent's view of another character with other cards")

    public = {"hp": 95, "energy": 10, "near_death": False, "liberation_used": False, "hand_count": 8}
    steps = DuelSteps(case, "shiyuan: s3 s1 a1", "kongshou: e5")
    steps.refuses("no_energy", "use_skill", 0, 1)
    steps.attack(0, rounds=1)
    case.equal(steps.duel.view(1)["opponent"], public | {"character": "???"}, "the opponent after an attack")
    steps.cast(0, 2, skill_used(0, "shiyuan", "normal"), damage(1, 6, 88))
    steps.end_round()
    case.equal(steps.duel.view(1)["opponent"], public | {"character": "shiyuan", "energy": 0}, "the caster")
    steps.gain_energy(1, fives=10)
    case.equal(steps.duel.view(0)["opponent"]["character"], "???", "the seat that has used no skill")
    steps.liberate(1, liberation(1, "kongshou"), damage(0, 20, 75))
    case.equal(steps.duel.view(0)["opponent"]["character"], "kongshou", "the seat that has liberated")


@suite.check("DUEL-11")
def energy_cards_pay_at_once_and_the_last_attack_card_counts(case: Case) -> None:
    steps = DuelSteps(case, "shiyuan: a5 a2 e3 e1 e5", "licai: a1")
    steps.play(0, 1, 3, 2)
    steps.shows(0, energy=13, attack=cards("a2")[0], hand=cards("- - - e1 e5 e5 e5 e5"))
    steps.shows(1, hp=100)
    steps.end_round(damage(1, 2, 98))
    steps.shows(0, attack=None)
    steps.gain_energy(0, fives=18)
    steps.shows(0, energy=100)


@suite.check("DUEL-14")
def seats_move_in_any_order(case: Case) -> None:
    for order in product((0, 1), repeat=3):
        steps = DuelSteps(case, "licai: e2", "licai: e2")
        for slot, seat in enumerate(order, 1):
            steps.play(seat, slot)
        for seat in (0, 1):
            steps.shows(seat, energy=10 + 2 * order.count(seat), round=1)
