"""The acceptance criteria that hold for the four shipped effects, however they are tuned.

A leg that some tunings rule out has an id of its own, so that it can skip while the rest passes.
"""

from gdrules.smoke.status import table
from gdrules.smoke.status.battle import LATER_SOURCE, SOURCE, Battle, effect, shown
from gdrules.status.rows import StatusEffectRow
from gdsmoke.script import Case, Suite

suite = Suite()


@suite.check("AC-1")
def a_new_container_is_closed_and_starts_once(case: Case) -> None:
    battle, attack = Battle(case), effect(case, "attack_up")
    battle.refuses("attack_up", "before the battle")
    battle.holds("before the battle")
    _decay_in_silence(case, battle)
    battle.start().holds("at the start")
    case.equal(battle.status.notify_battle_start(), False, "a second start")
    battle.grant(attack)
    case.equal(battle.status.notify_battle_start(), False, "a start in mid-battle")
    battle.holds("after a refused start", hero=[shown(attack)])


@suite.check("AC-2")
def nothing_outlives_its_battle(case: Case) -> None:
    battle, attack, weaken = Battle(case).start(), effect(case, "attack_up"), effect(case, "weaken")
    battle.grant(attack)
    battle.grant(weaken)
    battle.holds("in the battle", hero=[shown(attack)], enemy=[shown(weaken)])
    case.equal(battle.status.notify_battle_end(), True, "the end")
    battle.holds("after the end")
    case.equal(battle.status.notify_battle_end(), False, "a second end")
    _decay_in_silence(case, battle)
    battle.refuses("attack_up", "after the battle")
    battle.start().holds("in the next battle")


def _decay_in_silence(case: Case, battle: Battle) -> None:
    config = case.object("config")
    config.reset_diagnostics()
    battle.decay(removed=0)
    case.equal(config.diagnostics(), [], "the diagnostics of a decay outside a battle")


@suite.check("AC-3")
def an_instance_carries_its_source(case: Case) -> None:
    battle, attack = Battle(case).start(), effect(case, "attack_up")
    battle.grant(attack, source=SOURCE)
    battle.holds("after a grant", hero=[shown(attack, source=SOURCE)])


@suite.check("AC-4")
def a_first_grant_has_one_layer_and_the_full_duration(case: Case) -> None:
    battle, attack = Battle(case).start(), effect(case, "attack_up")
    battle.holds("before the grant")
    battle.grant(attack, source=LATER_SOURCE)
    battle.holds("after the first grant", hero=[shown(attack, layers=1, decays=0, source=LATER_SOURCE)])


@suite.check("AC-4.2")
def a_further_layer_leaves_the_clock_alone(case: Case) -> None:
    battle, attack = Battle(case).start(), effect(case, "attack_up")
    if attack.duration_settlements < 2 or attack.max_stack < 2:
        case.skip("needs attack_up duration >= 2 and max_stack >= 2")
    battle.grant(attack)
    battle.decay(removed=0)
    battle.grant(attack, source=LATER_SOURCE)
    battle.holds("after the second layer", hero=[shown(attack, layers=2, decays=1)])


@suite.check("AC-7")
def the_same_fact_twice_is_two_layers(case: Case) -> None:
    battle, attack = Battle(case).start(), effect(case, "attack_up")
    if attack.max_stack < 2:
        case.skip("needs attack_up max_stack >= 2")
    battle.grant(attack, times=2)
    battle.holds("after two equal grants", hero=[shown(attack, layers=2)])


@suite.check("AC-8")
def a_decay_counts_the_instances_that_it_removes(case: Case) -> None:
    battle, attack, weaken = Battle(case).start(), effect(case, "attack_up"), effect(case, "weaken")
    if attack.duration_settlements < 2 or weaken.duration_settlements != 1 or weaken.max_stack < 2:
        case.skip("needs attack_up duration >= 2, and weaken duration 1 and max_stack >= 2")
    battle.grant(weaken, times=2)
    battle.grant(attack)
    battle.holds("before any decay", hero=[shown(attack)], enemy=[shown(weaken, layers=2)])
    for decays in range(1, attack.duration_settlements):
        battle.decay(removed=1 if decays == 1 else 0)
        battle.holds(f"after decay {decays}", hero=[shown(attack, decays=decays)])
    battle.decay(removed=1)
    battle.holds("after the last decay")
    battle.decay(removed=0)


@suite.check("AC-9")
def a_one_off_effect_stacks_within_its_round_only(case: Case) -> None:
    battle, weaken = Battle(case).start(), effect(case, "weaken")
    if weaken.duration_settlements != 1 or weaken.max_stack < 3:
        case.skip("needs weaken duration 1 and max_stack >= 3")
    battle.grant(weaken, times=3)
    battle.holds("after three grants", enemy=[shown(weaken, layers=3)])
    battle.decay(removed=1)
    battle.holds("after the round")
    battle.grant(weaken, source=LATER_SOURCE)
    battle.holds("in the next round", enemy=[shown(weaken, source=LATER_SOURCE)])


@suite.check("AC-10")
def idle_rounds_count_and_clear_nothing_early(case: Case) -> None:
    battle, attack = Battle(case).start(), effect(case, "attack_up")
    battle.grant(attack)
    for decays in range(attack.duration_settlements):
        battle.holds(f"after {decays} idle rounds", hero=[shown(attack, decays=decays)])
        battle.decay(removed=1 if decays + 1 == attack.duration_settlements else 0)
    battle.holds("once the duration is over")


@suite.check("AC-11")
def a_full_stack_refuses_and_stays_as_it_was(case: Case) -> None:
    battle, attack = Battle(case).start(), effect(case, "attack_up")
    full = [shown(attack, layers=attack.max_stack)]
    battle.grant(attack, times=attack.max_stack)
    battle.holds("when full", hero=full)
    overflow = battle.status.apply_effect("attack_up", LATER_SOURCE)
    case.value("AC-11.overflow", overflow)
    case.equal(overflow, False, "a grant on a full stack")
    battle.holds("after the overflow", hero=full)


@suite.check("AC-12")
def an_unknown_effect_is_refused(case: Case) -> None:
    battle, attack = Battle(case).start(), effect(case, "attack_up")
    battle.grant(attack)
    battle.refuses("no_such_effect", "of an unknown effect")
    battle.holds("after the refusal", hero=[shown(attack)])


suite.check("AC-13")(table.rows_are_validated)


@suite.check("AC-14")
def one_layer_is_worth_the_magnitude_in_its_unit(case: Case) -> None:
    battle, attack, ambush = Battle(case).start(), effect(case, "attack_up"), effect(case, "ambush")
    battle.grant(attack)
    battle.grant(ambush)
    percent, flat = shown(attack) | {"unit": "percent"}, shown(ambush) | {"unit": "flat"}
    battle.holds("with one layer each", hero=[percent], enemy=[flat])


@suite.check("AC-14.1")
def percentages_add_up(case: Case) -> None:
    battle, attack = Battle(case).start(), effect(case, "attack_up")
    layers = min(2, attack.max_stack)
    battle.grant(attack, times=layers)
    battle.holds(f"with {layers} layers", hero=[shown(attack, layers)])
    if layers < 2:
        case.skip("needs attack_up max_stack >= 2; one layer was checked")


@suite.check("AC-14.2")
def flat_amounts_add_up(case: Case) -> None:
    battle, ambush = Battle(case).start(), effect(case, "ambush")
    if ambush.max_stack < 3:
        case.skip("needs ambush max_stack >= 3")
    battle.grant(ambush, times=3)
    battle.holds("with 3 layers", enemy=[shown(ambush, layers=3)])


@suite.check("AC-14.3")
def the_sum_is_not_clamped(case: Case) -> None:
    battle, weaken = Battle(case).start(), effect(case, "weaken")
    battle.grant(weaken, times=weaken.max_stack)
    battle.holds("when full", enemy=[shown(weaken, layers=weaken.max_stack)])
    if abs(weaken.max_stack * weaken.magnitude) <= 100:
        case.skip("needs a full weaken stack beyond 100 percent; a smaller sum was checked")


suite.check("AC-16")(table.the_four_effects_are_shipped)


@suite.check("AC-17")
def the_same_calls_give_the_same_results_in_grant_order(case: Case) -> None:
    attack, defense = effect(case, "attack_up"), effect(case, "defense_up")
    # One order alone would pass a container that sorts by id in that direction.
    for first, second in ((defense, attack), (attack, defense)):
        once = _trace(case, first, second)
        case.equal(_trace(case, first, second), once, "the second run's results")


def _trace(case: Case, first: StatusEffectRow, second: StatusEffectRow) -> list[object]:
    case.restart()
    battle = Battle(case).start()
    status = battle.status
    battle.grant(first)
    battle.grant(second)
    battle.holds("after two grants", hero=[shown(first), shown(second)])
    battle.grant(effect(case, "weaken"))
    results = [status.decay_round(), status.query_active("hero"), status.query_active("enemy")]
    survivors = [shown(row, decays=1) for row in (first, second) if row.duration_settlements > 1]
    case.equal(results[1], survivors, "the hero's side after a decay")
    results += [status.apply_effect("attack_up", SOURCE), status.query_active("hero"), status.decay_round()]
    case.equal(status.notify_battle_end(), True, "the end")
    battle.holds("after the end")
    return results


@suite.check("AC-17.merge")
def a_grant_in_the_next_round_merges_if_it_can(case: Case) -> None:
    battle = Battle(case).start()
    attack, defense, weaken = (effect(case, name) for name in ("attack_up", "defense_up", "weaken"))
    for row in (defense, attack, weaken):
        battle.grant(row)
    battle.decay(removed=sum(row.duration_settlements == 1 for row in (defense, attack, weaken)))
    older = [shown(defense, decays=1)] if defense.duration_settlements > 1 else []
    enemy = [shown(weaken, decays=1)] if weaken.duration_settlements > 1 else []
    if attack.duration_settlements < 2:
        battle.grant(attack, source=LATER_SOURCE)
        battle.holds("after a new grant", [*older, shown(attack, source=LATER_SOURCE)], enemy)
        case.skip("needs attack_up duration >= 2; a new instance was checked")
    if attack.max_stack < 2:
        battle.refuses("attack_up", "on a full stack")
        case.skip("needs attack_up max_stack >= 2; the refusal was checked")
    battle.grant(attack, source=LATER_SOURCE)
    battle.holds("after the merge", [*older, shown(attack, layers=2, decays=1)], enemy)
