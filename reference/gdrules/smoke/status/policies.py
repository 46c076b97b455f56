"""Checks the acceptance criteria that need rows which the game does not ship: the other policies, and a swap.

The test effects' figures are spelt out, because they define the fixtures and nobody tunes them.
"""

from gdrules.smoke.status.steps import LATER_SOURCE, SOURCE, StatusSteps, effect, shown
from gdrules.status.rows import StatusEffectRow
from gdsmoke.script import Case, Suite

policy_rows = Suite()
reloaded = Suite()


@policy_rows.check("AC-5")
def a_refresh_restarts_the_duration_and_never_stacks(case: Case) -> None:
    row = _fixture_effect(case, "refresh_probe", duration=3, magnitude=10)
    case.equal(row.max_stack, 4, "the max_stack that a refresh must ignore")
    steps = StatusSteps(case).start()
    steps.grant(row)
    steps.holds("after the first grant", hero=[shown(row)])
    steps.decay(removed=0)
    steps.holds("after a decay", hero=[shown(row, decays=1)])
    for refreshes in range(1, row.max_stack + 1):
        steps.grant(row, source=LATER_SOURCE)
        steps.holds(f"after refresh {refreshes}", hero=[shown(row)])
    config = case.object("config")
    case.equal(config.diagnostics(), [], "the diagnostics of the refreshes")
    case.equal(config.load_tables(case.data_root, True), [], "the root's errors")


@policy_rows.check("AC-6")
def independent_grants_live_side_by_side(case: Case) -> None:
    row = _fixture_effect(case, "independent_probe", duration=3, magnitude=2)
    steps = StatusSteps(case).start()
    sources = [SOURCE | {"origin_cell": [place, place]} for place in (1, 2, 3)]
    for source in sources:
        steps.grant(row, source=source)
    steps.holds("after three grants", enemy=[shown(row, source=source) for source in sources])
    steps.decay(removed=0)
    steps.holds("after a decay", enemy=[shown(row, decays=1, source=source) for source in sources])


@policy_rows.check("AC-15")
def new_tables_affect_later_grants_only(case: Case) -> None:
    next_root = case.option("next-root")
    case.that(next_root, "--next-root=DIR names the tables to swap in")
    old = _fixture_effect(case, "refresh_probe", duration=3, magnitude=10)
    steps = StatusSteps(case).start()
    steps.grant(old)
    steps.decay(removed=0)
    case.equal(case.object("config").load_tables(next_root, True), [], "the next root's errors")
    steps.holds("after the swap", hero=[shown(old, decays=1)])
    fresh = _fixture_effect(case, "fresh_probe", duration=9, magnitude=20, root=next_root)
    steps.grant(fresh)
    steps.holds("after a grant from the new table", hero=[shown(old, decays=1), shown(fresh)])


@reloaded.check("AC-12.renamed")
def an_id_that_left_the_table_is_refused(case: Case) -> None:
    fresh = _fixture_effect(case, "fresh_probe", duration=9, magnitude=20)
    steps = StatusSteps(case).start()
    steps.grant(fresh)
    steps.refuses("attack_up", "of an effect that the table no longer has")
    steps.holds("after the refusal", hero=[shown(fresh)])


def _fixture_effect(
    case: Case, effect_id: str, duration: int, magnitude: int, root: str = ""
) -> StatusEffectRow:
    row = effect(case, effect_id, root)
    figures = [row.duration_settlements, row.magnitude]
    case.equal(figures, [duration, magnitude], f"the duration and magnitude of {effect_id}")
    return row
