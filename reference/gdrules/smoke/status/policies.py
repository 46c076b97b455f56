"""The acceptance criteria that need rows which the game does not ship: the other policies, and a swap.

The probes' figures are spelt out, because they define the fixtures and nobody tunes them.
"""

from gdrules.smoke.status.battle import LATER_SOURCE, SOURCE, Battle, effect, shown
from gdrules.status.rows import StatusEffectRow
from gdsmoke.script import Case, Suite

policy_rows = Suite()
reloaded = Suite()


@policy_rows.check("AC-5")
def a_refresh_winds_the_clock_and_never_stacks(case: Case) -> None:
    probe = _probe(case, "refresh_probe", duration=3, magnitude=10)
    case.equal(probe.max_stack, 4, "the max_stack that a refresh must ignore")
    battle = Battle(case).start()
    battle.grant(probe)
    battle.holds("after the first grant", hero=[shown(probe)])
    battle.decay(removed=0)
    battle.holds("after a decay", hero=[shown(probe, decays=1)])
    for refreshes in range(1, probe.max_stack + 1):
        battle.grant(probe, source=LATER_SOURCE)
        battle.holds(f"after refresh {refreshes}", hero=[shown(probe)])
    config = case.object("config")
    case.equal(config.diagnostics(), [], "the diagnostics of the refreshes")
    case.equal(config.load_tables(case.data_root, True), [], "the root's errors")


@policy_rows.check("AC-6")
def independent_grants_live_side_by_side(case: Case) -> None:
    probe = _probe(case, "independent_probe", duration=3, magnitude=2)
    battle = Battle(case).start()
    sources = [SOURCE | {"origin_cell": [place, place]} for place in (1, 2, 3)]
    for source in sources:
        battle.grant(probe, source=source)
    battle.holds("after three grants", enemy=[shown(probe, source=source) for source in sources])
    battle.decay(removed=0)
    battle.holds("after a decay", enemy=[shown(probe, decays=1, source=source) for source in sources])


@policy_rows.check("AC-15")
def new_tables_affect_later_grants_only(case: Case) -> None:
    next_root = case.option("next-root")
    case.that(next_root, "--next-root=DIR names the tables to swap in")
    old = _probe(case, "refresh_probe", duration=3, magnitude=10)
    battle = Battle(case).start()
    battle.grant(old)
    battle.decay(removed=0)
    case.equal(case.object("config").load_tables(next_root, True), [], "the next root's errors")
    battle.holds("after the swap", hero=[shown(old, decays=1)])
    fresh = _probe(case, "fresh_probe", duration=9, magnitude=20, root=next_root)
    battle.grant(fresh)
    battle.holds("after a grant from the new table", hero=[shown(old, decays=1), shown(fresh)])


@reloaded.check("AC-12.renamed")
def an_id_that_left_the_table_is_refused(case: Case) -> None:
    fresh = _probe(case, "fresh_probe", duration=9, magnitude=20)
    battle = Battle(case).start()
    battle.grant(fresh)
    battle.refuses("attack_up", "of an effect that the table no longer has")
    battle.holds("after the refusal", hero=[shown(fresh)])


def _probe(case: Case, effect_id: str, duration: int, magnitude: int, root: str = "") -> StatusEffectRow:
    row = effect(case, effect_id, root)
    figures = [row.duration_settlements, row.magnitude]
    case.equal(figures, [duration, magnitude], f"the duration and magnitude of {effect_id}")
    return row
