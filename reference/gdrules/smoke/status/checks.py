"""Checks the acceptance criteria that hold for the four shipped effects, however they are tuned.

A part that some tunings rule out has an id of its own, so that it can skip while the rest passes.
"""

from gdrules.smoke.status import table
from gdrules.smoke.status.steps import LATER_SOURCE, SOURCE, StatusSteps, effect, shown
from gdrules.status.rows import StatusEffectRow
from gdsmoke.script import Case, Suite

suite = Suite()


@suite.check("AC-1")
def a_new_container_is_closed_and_starts_once(case: Case) -> None:
    steps, attack = StatusSteps(case), effect(case, "attack_up")
    steps.refuses("attack_up", "before the battle")
    steps.holds("before the battle")
    _decay_without_diagnostics(case, steps)
    steps.start().holds("at the start")
    case.equal(steps.status.notify_battle_start(), False, "a second start")
    steps.grant(attack)
    case.equal(steps.status.notify_battle_start(), False, "a start in mid-battle")
    steps.holds("after a refused start", hero=[shown(attack)])


@suite.check("AC-2")
def nothing_outlives_its_battle(case: Case) -> None:
    steps, attack, weaken = StatusSteps(case).start(), effect(case, "attack_up"), effect(case, "weaken")
    steps.grant(attack)
    steps.grant(weaken)
    steps.holds("in the battle", hero=[shown(attack)], enemy=[shown(weaken)])
    case.equal(steps.status.notify_battle_end(), True, "the end")
    steps.holds("after the end")
    case.equal(steps.status.notify_battle_end(), False, "a second end")
    _decay_without_diagnostics(case, steps)
    steps.refuses("attack_up", "after the battle")
    steps.start().holds("in the next battle")


def _decay_without_diagnostics(case: Case, steps: StatusSteps) -> None:
    config = case.object("config")
    config.reset_diagnostics()
    steps.decay(removed=0)
    case.equal(config.diagnostics(), [], "the diagnostics of a decay outside a battle")


@suite.check("AC-3")
def an_instance_carries_its_source(case: Case) -> None:
    steps, attack = StatusSteps(case).start(), effect(case, "attack_up")
    steps.grant(attack, source=SOURCE)
    steps.holds("after a grant", hero=[shown(attack, source=SOURCE)])


@suite.check("AC-4")
def a_first_grant_has_one_layer_and_the_full_duration(case: Case) -> None:
    steps, attack = StatusSteps(case).start(), effect(case, "attack_up")
    steps.holds("before the grant")
    steps.grant(attack, source=LATER_SOURCE)
    steps.holds("after the first grant", hero=[shown(attack, layers=1, decays=0, source=LATER_SOURCE)])


@suite.check("AC-4.2")
def a_further_layer_leaves_the_clock_alone(case: Case) -> None:
    steps, attack = StatusSteps(case).start(), effect(case, "attack_up")
    if attack.duration_settlements < 2 or attack.max_stack < 2:
        case.skip("needs attack_up duration >= 2 and max_stack >= 2")
    steps.grant(attack)
    steps.decay(removed=0)
    steps.grant(attack, source=LATER_SOURCE)
    steps.holds("after the second layer", hero=[shown(attack, layers=2, decays=1)])


@suite.check("AC-7")
def the_same_fact_twice_is_two_layers(case: Case) -> None:
    steps, attack = StatusSteps(case).start(), effect(case, "attack_up")
    if attack.max_stack < 2:
        case.skip("needs attack_up max_stack >= 2")
    steps.grant(attack, times=2)
    steps.holds("after two equal grants", hero=[shown(attack, layers=2)])


@suite.check("AC-8")
def a_decay_counts_the_instances_that_it_removes(case: Case) -> None:
    steps, attack, weaken = StatusSteps(case).start(), effect(case, "attack_up"), effect(case, "weaken")
    if attack.duration_settlements < 2 or weaken.duration_settlements != 1 or weaken.max_stack < 2:
        case.skip("needs attack_up duration >= 2, and weaken duration 1 and max_stack >= 2")
    steps.grant(weaken, times=2)
    steps.grant(attack)
    steps.holds("before any decay", hero=[shown(attack)], enemy=[shown(weaken, layers=2)])
    for decays in range(1, attack.duration_settlements):
        steps.decay(removed=1 if decays == 1 else 0)
        steps.holds(f"after decay {decays}", hero=[shown(attack, decays=decays)])
    steps.decay(removed=1)
    steps.holds("after the last decay")
    steps.decay(removed=0)


@suite.check("AC-9")
def a_one_off_effect_stacks_within_its_round_only(case: Case) -> None:
    steps, weaken = StatusSteps(case).start(), effect(case, "weaken")
    if weaken.duration_settlements != 1 or weaken.max_stack < 3:
        case.skip("needs weaken duration 1 and max_stack >= 3")
    steps.grant(weaken, times=3)
    steps.holds("after three grants", enemy=[shown(weaken, layers=3)])
    steps.decay(removed=1)
    steps.holds("after the round")
    steps.grant(weaken, source=LATER_SOURCE)
    steps.holds("in the next round", enemy=[shown(weaken, source=LATER_SOURCE)])


@suite.check("AC-10")
def idle_rounds_count_and_clear_nothing_early(case: Case) -> None:
    steps, attack = StatusSteps(case).start(), effect(case, "attack_up")
    steps.grant(attack)
    for decays in range(attack.duration_settlements):
        steps.holds(f"after {decays} idle rounds", hero=[shown(attack, decays=decays)])
        steps.decay(removed=1 if decays + 1 == attack.duration_settlements else 0)
    steps.holds("once the duration is over")


@suite.check("AC-11")
def a_full_stack_refuses_and_stays_as_it_was(case: Case) -> None:
    steps, attack = StatusSteps(case).start(), effect(case, "attack_up")
    full = [shown(attack, layers=attack.max_stack)]
    steps.grant(attack, times=attack.max_stack)
    steps.holds("when full", hero=full)
    overflow = steps.status.apply_effect("attack_up", LATER_SOURCE)
    case.value("AC-11.overflow", overflow)
    case.equal(overflow, False, "a grant on a full stack")
    steps.holds("after the overflow", hero=full)


@suite.check("AC-12")
def an_unknown_effect_is_refused(case: Case) -> None:
    steps, attack = StatusSteps(case).start(), effect(case, "attack_up")
    steps.grant(attack)
    steps.refuses("no_such_effect", "of an unknown effect")
    steps.holds("after the refusal", hero=[shown(attack)])


suite.check("AC-13")(table.rows_are_validated)


@suite.check("AC-14")
def one_layer_is_worth_the_magnitude_in_its_unit(case: Case) -> None:
    steps, attack, ambush = StatusSteps(case).start(), effect(case, "attack_up"), effect(case, "ambush")
    steps.grant(attack)
    steps.grant(ambush)
    percent, flat = shown(attack) | {"unit": "percent"}, shown(ambush) | {"unit": "flat"}
    steps.holds("with one layer each", hero=[percent], enemy=[flat])


@suite.check("AC-14.1")
def percentages_add_up(case: Case) -> None:
    steps, attack = StatusSteps(case).start(), effect(case, "attack_up")
    layers = min(2, attack.max_stack)
    steps.grant(attack, times=layers)
    steps.holds(f"with {layers} layers", hero=[shown(attack, layers)])
    if layers < 2:
        case.skip("needs attack_up max_stack >= 2; one layer was checked")


@suite.check("AC-14.2")
def flat_amounts_add_up(case: Case) -> None:
    steps, ambush = StatusSteps(case).start(), effect(case, "ambush")
    if ambush.max_stack < 3:
        case.skip("needs ambush max_stack >= 3")
    steps.grant(ambush, times=3)
    steps.holds("with 3 layers", enemy=[shown(ambush, layers=3)])


@suite.check("AC-14.3")
def the_sum_is_not_clamped(case: Case) -> None:
    steps, weaken = StatusSteps(case).start(), effect(case, "weaken")
    steps.grant(weaken, times=weaken.max_stack)
    steps.holds("when full", enemy=[shown(weaken, layers=weaken.max_stack)])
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
    steps = StatusSteps(case).start()
    status = steps.status
    steps.grant(first)
    steps.grant(second)
    steps.holds("after two grants", hero=[shown(first), shown(second)])
    steps.grant(effect(case, "weaken"))
    results = [status.decay_round(), status.query_active("hero"), status.query_active("enemy")]
    survivors = [shown(row, decays=1) for row in (first, second) if row.duration_settlements > 1]
    case.equal(results[1], survivors, "the hero's side after a decay")
    results += [status.apply_effect("attack_up", SOURCE), status.query_active("hero"), status.decay_round()]
    case.equal(status.notify_battle_end(), True, "the end")
    steps.holds("after the end")
    return results


@suite.check("AC-17.merge")
def a_grant_in_the_next_round_merges_if_it_can(case: Case) -> None:
    steps = StatusSteps(case).start()
    attack, defense, weaken = (effect(case, name) for name in ("attack_up", "defense_up", "weaken"))
    for row in (defense, attack, weaken):
        steps.grant(row)
    steps.decay(removed=sum(row.duration_settlements == 1 for row in (defense, attack, weaken)))
    older = [shown(defense, decays=1)] if defense.duration_settlements > 1 else []
    enemy = [shown(weaken, decays=1)] if weaken.duration_settlements > 1 else []
    if attack.duration_settlements < 2:
        steps.grant(attack, source=LATER_SOURCE)
        steps.holds("after a new grant", [*older, shown(attack, source=LATER_SOURCE)], enemy)
        case.skip("needs attack_up duration >= 2; a new instance was checked")
    if attack.max_stack < 2:
        steps.refuses("attack_up", "on a full stack")
        case.skip("needs attack_up max_stack >= 2; the refusal was checked")
    steps.grant(attack, source=LATER_SOURCE)
    steps.holds("after the merge", [*older, shown(attack, layers=2, decays=1)], enemy)
