"""Generates runs from whatever the loaded tables hold, steering by the receipts.

Each case is a few moves outside combat and in it, around one way of saving and loading. The roots that
the row gives as `--next-root` are loaded now and then, to bring other revisions.
"""

from gdrules.smoke.chance import deal
from gdrules.smoke.supports.player import Player, content_of
from gdsmoke.script import Case


def play(case: Case) -> None:
    if case.random.random() < 0.4:
        _migrate(Player(case))
    else:
        Player(case).play()


def _migrate(player: Player) -> None:
    """A short case: one actor's equipment decides whether the run may move, which is otherwise rare."""
    content, case = player.content, player.case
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
    mode_id, support_id, routine_id, root = deal(player.random, "migration", movable)
    player.supports.new_run(mode_id, player.actor_id)
    player.send("GRANT", supportId=support_id)
    player.send("SET_PREPARATION", open=True)
    player.send("EQUIP_SUPPORT", actorId=player.actor_id, supportId=support_id, routineId=routine_id)
    player.switch_actor()
    config = case.object("config")
    # The other root may claim the same number.
    config.load_tables(root)
    config.load_tables(player.random.choice(case.options("next-root")))
    player.send("CHANGE_REVISION", revision=content_of(root).revision)
    config.diagnostics()
