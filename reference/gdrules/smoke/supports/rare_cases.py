"""Goes straight to situations that random moves seldom reach.

Commands are numbered, so shrinking cannot drop one that was accepted. Only a short case gives a short report.
"""

from gdrules.smoke.choices import choose_unused
from gdrules.smoke.supports.fuzzer import SupportFuzzer, content_of
from gdrules.smoke.supports.line_ups import FLAWS, frailest, line_up, stalemate
from gdrules.smoke.supports.steps import ai, every, player


def migrate(fuzzer: SupportFuzzer) -> None:
    """Plays the case in which one actor's equipment decides whether the run may move."""
    content, case = fuzzer.content, fuzzer.case
    movable = [
        (mode_id, support_id, routine_id, root)
        for mode_id in content.modes
        if (policy := content.policy_of(mode_id))
        for support_id in policy.support_ids
        for routine_id in content.supports[support_id].routine_ids
        for root in case.options("next-root")
        if policy.revision_migration and content_of(root).policy_of(mode_id)
    ]
    if not movable:
        return
    mode_id, support_id, routine_id, root = choose_unused(fuzzer.random, "migration", movable)
    fuzzer.supports.new_run(mode_id, fuzzer.actor_id)
    fuzzer.send("GRANT", supportId=support_id)
    fuzzer.send("SET_PREPARATION", open=True)
    fuzzer.send("EQUIP_SUPPORT", actorId=fuzzer.actor_id, supportId=support_id, routineId=routine_id)
    fuzzer.switch_actor()
    config = case.object("config")
    # The other root may claim the same number.
    config.load_tables(root)
    config.load_tables(fuzzer.random.choice(case.options("next-root")))
    fuzzer.send("CHANGE_REVISION", revision=content_of(root).revision)
    config.diagnostics()


def _fell(fuzzer: SupportFuzzer, target_id: str) -> None:
    hardest = max(fuzzer.content.actions.values(), key=lambda action: action.amount)
    fuzzer.send("ACT", actionId=hardest.action_id, targetId=target_id)


def _fell_the_anchor(fuzzer: SupportFuzzer) -> None:
    fuzzer.start(stalemate(fuzzer.actor_id, fuzzer.content))
    fuzzer.send("END_ACTIVATION")
    _fell(fuzzer, fuzzer.actor_id)
    fuzzer.send("END_ACTIVATION")


def _leave_a_bystander(fuzzer: SupportFuzzer) -> None:
    bystander = player("bystander", "foes") | {"countsForOutcome": False}
    foes = [player("foe", "foes", frailest(fuzzer.content))] if fuzzer.random.random() < 0.5 else []
    fuzzer.start([player(fuzzer.actor_id), *foes, bystander])
    _fell(fuzzer, "foe")


def _delay_twice(fuzzer: SupportFuzzer) -> None:
    fuzzer.start([player(fuzzer.actor_id), player("foe", "foes")])
    for _ in range(2):
        fuzzer.send("DELAY", id="foe", turns=fuzzer.random.randint(1, 3))
    fuzzer.supports.snapshot()


def _make_a_turn_late(fuzzer: SupportFuzzer) -> None:
    late = player("late", "foes", cadence=every(1, fuzzer.actor_id))
    fuzzer.start([player(fuzzer.actor_id), late])
    fuzzer.send("DELAY", id="late", turns=1)
    for _ in range(4):
        fuzzer.send("END_ACTIVATION")
    fuzzer.supports.snapshot()


def _offer_two_targets(fuzzer: SupportFuzzer) -> None:
    """Each pair has one order by code point, and the other by letter, by number or in UTF-16."""
    names = choose_unused(fuzzer.random, "pair", (("a", "B"), ("e9", "e10"), ("🐉", "\uffee")))
    chooser = ai(fuzzer.actor_id, *fuzzer.content.gambits, side="heroes")
    fuzzer.start([chooser, *(player(name, "foes") for name in names)])
    fuzzer.send("STEP_AI")


def _return_unequipped(fuzzer: SupportFuzzer) -> None:
    fuzzer.send("EQUIP_SUPPORT", actorId=fuzzer.actor_id, supportId=None, routineId=None)
    fuzzer.send("SWITCH_ACTOR", actorId=fuzzer.actor_id)
    fuzzer.supports.snapshot()


def _save_while_preparing(fuzzer: SupportFuzzer) -> None:
    fuzzer.send("SET_PREPARATION", open=True)
    saved = fuzzer.supports.snapshot()
    fuzzer.supports.restore(saved)
    fuzzer.supports.trim_journal(saved)


def _start_badly(fuzzer: SupportFuzzer) -> None:
    for _ in range(len(FLAWS) // 2):
        fuzzer.start_badly()


def _trim_early(fuzzer: SupportFuzzer) -> None:
    fuzzer.start(line_up(fuzzer.random, fuzzer.actor_id, fuzzer.content))
    fuzzer.trim()


def _trim_at_an_undone_save(fuzzer: SupportFuzzer) -> None:
    """The journal starts an encounter where the save already has one."""
    before, roster = fuzzer.supports.snapshot(), line_up(fuzzer.random, fuzzer.actor_id, fuzzer.content)
    fuzzer.start(roster)
    undone = fuzzer.supports.snapshot()
    fuzzer.supports.restore(before)
    fuzzer.version = before["version"]
    fuzzer.prepare()
    fuzzer.start(roster)
    fuzzer.supports.trim_journal(undone)


# Each begins in a new run.
OPENINGS = (
    _fell_the_anchor,
    _leave_a_bystander,
    _delay_twice,
    _make_a_turn_late,
    _offer_two_targets,
    _return_unequipped,
    _save_while_preparing,
    _start_badly,
    _trim_early,
    _trim_at_an_undone_save,
)
