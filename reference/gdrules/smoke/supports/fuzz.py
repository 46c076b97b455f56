"""Generates runs from whatever the loaded tables hold, steering by the receipts.

Each case is a few moves outside combat and in it, around one way of saving and loading. The roots that
the row gives as `--next-root` are loaded now and then, to bring other revisions.
"""

from gdrules.smoke.choices import choose_unused
from gdrules.smoke.supports.fuzzer import SupportFuzzer, content_of
from gdsmoke.script import Case


def play(case: Case) -> None:
    if case.random.random() < 0.4:
        _migrate(SupportFuzzer(case))
    else:
        SupportFuzzer(case).play()


def _migrate(fuzzer: SupportFuzzer) -> None:
    """Plays the otherwise rare case in which one actor's equipment decides whether the run may move."""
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
