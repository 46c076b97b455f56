"""Checks rules 14 to 16: pinned revisions, snapshots and journals.

The shipped tables are revision 2, with revision 1 beside them. The row names three more roots.
In `--revision-3` an attack does 7 and the sentinel's interval is 2.
In `--revision-4` the sentinel has no defense, the party no squire, and the expedition another scope.
`--revision-clash` calls itself revision 2, but an attack does 9.
"""

import json

from gdrules.results import Plain
from gdrules.smoke.steps import diagnosed
from gdrules.smoke.supports.steps import HERO, PASSING_ENEMY, SUPPORT, SupportSteps, accepted, acted, ai
from gdrules.supports.checksum import with_checksum
from gdsmoke.script import Case, Suite

suite = Suite()


def _attack_does(case: Case, run: SupportSteps, damage: int, when: str) -> None:
    hit = run.fight(HERO, PASSING_ENEMY).do("ACT", actionId="attack", targetId="enemy")
    case.equal(hit, [acted("hero", "attack", "enemy", 40 - damage)], f"an attack {when}")
    run.do("ABANDON")


@suite.check("SUP-14.pinned")
def a_load_never_moves_a_run(case: Case) -> None:
    run = SupportSteps(case).begin()
    run.refuses("unknown_id", "CHANGE_REVISION", revision=3)
    run.load("revision-3")
    _attack_does(case, run, 5, "after a load")
    run.refuses("revision_locked", "CHANGE_REVISION", revision=3)
    old = run.supports.snapshot()
    _attack_does(case, run.begin(), 7, "in a new run")
    new = run.supports.snapshot()
    _attack_does(case, run.resume(old), 5, "in the restored run")
    case.restart()
    run = SupportSteps(case)
    run.refuses_call("unknown_id", "restore", new)
    run.refuses_call("unknown_id", "replay", new["journal"])
    run.load("revision-3")
    run.load("revision-4")
    _attack_does(case, run.resume(new), 7, "once its revision has been loaded, and another after it")


@suite.check("SUP-14.conflict")
def other_content_under_a_known_number_is_refused(case: Case) -> None:
    run, config = SupportSteps(case), case.object("config")
    case.equal(config.reload(), "ok", "a reload")
    run.begin()
    case.equal(config.diagnostics(), [], "the diagnostics of the same content again")
    run.load("revision-clash")
    _attack_does(case, run.begin(), 5, "after the refused load")
    case.equal(diagnosed(case), ["revision_conflict"], "diagnostics")
    run.begin()
    case.equal(diagnosed(case), ["revision_conflict"], "the diagnostics after another run has begun")


@suite.check("SUP-14.rebind")
def a_compatible_run_moves_and_its_history_stays(case: Case) -> None:
    run = SupportSteps(case).begin("party").fight(HERO, PASSING_ENEMY)
    run.load("revision-3")
    run.refuses("in_combat", "CHANGE_REVISION", revision=3)
    run.turns_go("hero enemy hero enemy hero enemy support", "the order in the captured encounter")
    run.do("ABANDON")
    history = run.encounter(0)
    case.equal(run.do("CHANGE_REVISION", revision=3), [{"type": "revision_changed", "revision": 3}])
    run.fight(HERO, PASSING_ENEMY).turns_go("hero enemy hero enemy", "the order on revision 3")
    case.equal(run.take_turn()[0], acted(SUPPORT, "attack", "enemy", 40 - 7), "the support's next turn")
    case.equal([run.encounter(number)["supportComposition"]["revision"] for number in (0, 1)], [2, 3])
    case.equal(run.encounter(0), history, "the first encounter")


@suite.check("SUP-14.incompatible")
def every_actor_s_supports_must_be_valid_in_the_target(case: Case) -> None:
    run = SupportSteps(case).begin("party")
    run.load("revision-4")
    fresh = run.supports.snapshot()
    run.do("GRANT", supportId="squire")
    run.do("SWITCH_ACTOR", actorId="mage")
    run.refuses("incompatible", "CHANGE_REVISION", revision=4)
    run.resume(fresh).equip("sentinel", "defense")
    run.do("SWITCH_ACTOR", actorId="mage")
    run.refuses("incompatible", "CHANGE_REVISION", revision=4)
    run.resume(fresh).do("CHANGE_REVISION", revision=4)
    run.load("revision-3")
    # In revision 4 these have another scope, have another policy, and do not exist.
    for mode_id in ("expedition", "open", "coven"):
        run.begin(mode_id).refuses("incompatible", "CHANGE_REVISION", revision=4)


def _on_revision_1(case: Case, mode_id: str) -> SupportSteps:
    """Begins a run as the game did before its update."""
    run = SupportSteps(case)
    opening = {"modeId": mode_id, "actorId": "hero", "revision": 1, "entries": []}
    case.equal(run.supports.replay(opening), accepted(0), "a run on the old revision")
    return run


@suite.check("SUP-14.update")
def a_save_from_before_an_update_opens_and_can_move_on(case: Case) -> None:
    saved = _on_revision_1(case, "party").fight(ai("enemy"), HERO).supports.snapshot()
    case.equal([saved["format"], saved["revision"]], [1, 1], "the format and revision of the old save")
    case.restart()
    run = SupportSteps(case).resume(saved)
    case.equal(run.take_turn()[0], acted("enemy", "attack", SUPPORT, 5), "the enemy's turn on revision 1")
    run.do("ABANDON")
    run.refuses("unknown_id", "CHANGE_REVISION", revision=0)
    run.do("CHANGE_REVISION", revision=2)
    turn = run.fight(ai("enemy"), HERO).take_turn()
    case.equal(turn[0], acted("enemy", "attack", "hero", 25), "the enemy's turn on revision 2")
    moved = run.supports.snapshot()
    case.equal(moved["format"], 2, "the format after the move")
    case.restart()
    supports = case.object("supports")
    case.equal([supports.replay(moved["journal"])["error"], supports.snapshot()], [None, moved], "the replay")


@suite.check("SUP-14.bad_archive")
def an_old_revision_must_be_valid_and_in_the_folder_of_its_number(case: Case) -> None:
    run = SupportSteps(case)
    run.load("revision-clash")
    run.begin()
    opening = {"modeId": "party", "actorId": "hero", "entries": []}
    # That root's folder 7 is nearly empty, and its folder 1 calls itself revision 6.
    run.refuses_call("unknown_id", "replay", opening | {"revision": 1})
    case.equal(run.supports.replay(opening | {"revision": 7})["error"], "unknown_id", "the error")
    case.equal(sorted(set(diagnosed(case))), ["file_missing", "unknown_id"], "the diagnostics")


@suite.check("SUP-14.content")
def figures_that_changed_under_the_same_number_are_refused(case: Case) -> None:
    run = SupportSteps(case).begin("party")
    on_2 = run.supports.snapshot()
    run.do("CHANGE_REVISION", revision=1)
    on_1 = run.supports.snapshot()
    run.refuses_call("content_changed", "restore", _from_other_tables(on_2))
    run.refuses_call("content_changed", "replay", _from_other_tables(on_1)["journal"])
    run.resume(_from_other_tables(on_1)).refuses("content_changed", "CHANGE_REVISION", revision=2)


def _from_other_tables(saved: Plain) -> Plain:
    """Returns the snapshot as it would be if revision 2 had had other figures at the time."""
    state = {key: value for key, value in saved.items() if key not in ("format", "checksum")}
    journal = state["journal"] | {"contents": [{"revision": 2, "sha256": "0" * 64}]}
    return with_checksum(state | {"journal": journal})


def _mid_fight(case: Case) -> SupportSteps:
    """Plays until the support is due and delayed once, and the enemy is about to act."""
    run = SupportSteps(case).begin().fight(HERO, PASSING_ENEMY)
    run.do("ACT", actionId="guard")
    run.do("DELAY", id=SUPPORT, turns=1)
    run.turns_go("hero enemy hero enemy hero")
    return run


def _play_on(run: SupportSteps) -> Plain:
    run.turns_go("enemy hero enemy support hero enemy hero enemy hero enemy support")
    return dict(run.supports.snapshot())


@suite.check("SUP-15.restore")
def a_restored_run_plays_on_identically(case: Case) -> None:
    run = _mid_fight(case)
    saved = run.supports.snapshot()
    ending = _play_on(run)
    case.restart()
    # The snapshot has floats for integers, as the engine's JSON parser would give it back.
    run = SupportSteps(case).resume(
        json.loads(json.dumps(saved), parse_int=float) | {"version": saved["version"]}
    )
    case.equal(run.supports.snapshot(), saved, "the restored run")
    case.equal(_play_on(run), ending, "the ending")


@suite.check("SUP-15.optional")
def a_snapshot_without_optional_properties_opens(case: Case) -> None:
    run = SupportSteps(case).begin("skirmish").fight(HERO, ai("enemy"))
    saved = run.supports.snapshot()
    enemy = {"id": "enemy", "entityDefinitionId": "enemy", "side": "foes", "controller": {"kind": "AI"}}
    participants = [HERO | {"hp": 30, "block": 0}, enemy | {"hp": 40, "block": 0}]
    bare = {"revision": 2, "participants": participants, "activation": {"activeId": "hero"}}
    case.equal(saved["encounters"], [bare], "an encounter without supports")
    case.restart()
    SupportSteps(case).resume(saved).turns_go("hero enemy hero enemy")


@suite.check("SUP-15.duplicates")
def a_repeat_after_a_restore_gets_its_first_receipt(case: Case) -> None:
    run = SupportSteps(case).begin().fight(HERO, PASSING_ENEMY)
    attack = run.command("ACT", actionId="attack", targetId="enemy")
    run.do("ACT", actionId="attack", targetId="enemy")
    run.turns_go("hero enemy")
    saved = run.supports.snapshot()
    case.restart()
    run = SupportSteps(case).resume(saved)
    case.equal(run.supports.dispatch(attack), accepted(2, acted("hero", "attack", "enemy", 35)), "the repeat")
    case.equal(run.supports.snapshot(), saved, "the run after it")
    run.refuses_call("command_conflict", "dispatch", attack | {"actionId": "guard"})


@suite.check("SUP-15.ten_replays")
def a_journal_rebuilds_its_run_every_time(case: Case) -> None:
    ending = _play_on(_mid_fight(case))
    for number in range(10):
        # Half of them replace a run that is there already.
        if number % 2 == 0:
            case.restart()
        supports = case.object("supports")
        case.equal(supports.replay(ending["journal"]), accepted(ending["version"]), f"replay {number}")
        case.equal(supports.snapshot(), ending, f"the run after replay {number}")


@suite.check("SUP-15.bad_journal")
def a_journal_that_plays_out_differently_is_refused(case: Case) -> None:
    run = SupportSteps(case).begin().fight(HERO, PASSING_ENEMY)
    run.do("ACT", actionId="attack", targetId="enemy")
    journal = run.supports.snapshot()["journal"]
    start, attack = journal["entries"]
    run.begin("skirmish")
    run.refuses_call("bad_journal", "replay", [start, attack])
    run.refuses_call("bad_journal", "replay", journal | {"entries": [start, attack, attack]})
    run.refuses_call("stale", "replay", journal | {"entries": [attack]})
    run.load("revision-3")
    run.refuses_call("bad_journal", "replay", journal | {"revision": 3})


@suite.check("SUP-15.damage")
def a_damaged_or_newer_snapshot_changes_nothing(case: Case) -> None:
    run = SupportSteps(case).begin().fight(HERO, PASSING_ENEMY)
    saved = run.supports.snapshot()
    text = json.dumps(saved)
    run.begin("skirmish")
    case.equal(saved["format"], 2, "the format")
    run.refuses_call("newer_snapshot", "restore", {"format": 3, "state": "of a shape as yet unknown"})
    for damaged in (
        text,
        {},
        saved | {"format": 0},
        saved | {"format": 1},
        saved | {"encounters": []},
        {key: value for key, value in saved.items() if key != "loadout"},
        json.loads(text.replace('"hp": 30', '"hp": 31')),
        json.loads(text.replace('"hp": 30', '"hp": "30"')),
    ):
        run.refuses_call("bad_snapshot", "restore", damaged)


@suite.check("SUP-15.misfit")
def a_snapshot_with_the_right_checksum_must_still_make_sense(case: Case) -> None:
    run = SupportSteps(case).begin().fight(HERO, PASSING_ENEMY)
    state = {
        key: value for key, value in run.supports.snapshot().items() if key not in ("format", "checksum")
    }
    for error, old, new in (
        ("unknown_id", '"campaign"', '"sandbox"'),
        ("unknown_id", '"sentinel-entity"', '"golem"'),
        ("incompatible", '"offense"', '"berserk"'),
        ("incompatible", '"supportId": "sentinel"', '"supportId": "dragon"'),
        ("bad_cadence", '"anchorActorId": "hero"', '"anchorActorId": "nobody"'),
        ("bad_snapshot", '"activeId": "hero"', '"activeId": "nobody"'),
        ("bad_snapshot", '"campaign"', '"skirmish"'),
    ):
        run.refuses_call(error, "restore", with_checksum(json.loads(json.dumps(state).replace(old, new))))


@suite.check("SUP-16")
def a_trimmed_journal_still_rebuilds_its_run(case: Case) -> None:
    SupportSteps(case).refuses_call("no_run", "trim_journal")
    run = SupportSteps(case).begin().fight(HERO, PASSING_ENEMY)
    dropped = run.command("ACT", actionId="attack", targetId="enemy")
    run.do("ACT", actionId="attack", targetId="enemy")
    early = run.supports.snapshot()
    kept = run.command("ACT", actionId="guard")
    guard = run.do("ACT", actionId="guard")
    whole = run.supports.snapshot()

    case.equal(run.supports.trim_journal(early), accepted(3), "the trimming")
    trimmed = run.supports.snapshot()
    case.equal(trimmed["journal"]["entries"], whole["journal"]["entries"][2:], "the entries that are left")
    case.equal(trimmed["encounters"], whole["encounters"], "the encounter")
    case.equal(run.supports.dispatch(kept), accepted(3, *guard), "a repeat of a command that was kept")
    run.refuses_call("stale", "dispatch", dropped)
    case.restart()
    run = SupportSteps(case)
    case.equal([run.supports.replay(trimmed["journal"]), run.supports.snapshot()], [accepted(3), trimmed])
    run.version = 3
    run.do("ABANDON")
    run.do("SWITCH_ACTOR", actorId="mage")
    case.equal(run.supports.snapshot()["journal"]["base"], trimmed["journal"]["base"], "the base, later on")

    case.equal(run.resume(trimmed).supports.trim_journal(), accepted(3), "a trimming at the present")
    case.equal(run.supports.snapshot()["journal"]["entries"], [], "the entries after it")
    run.turns_go("hero enemy hero enemy hero enemy support")


@suite.check("SUP-16.refused")
def only_an_earlier_snapshot_of_the_same_run_will_do(case: Case) -> None:
    run = SupportSteps(case)
    other_mode, start = run.begin("party").supports.snapshot(), run.begin().supports.snapshot()
    run.do("SWITCH_ACTOR", actorId="mage")
    other_way = run.supports.snapshot()
    run.begin().refuses_call("other_run", "trim_journal", other_way)
    run.refuses_call("other_run", "trim_journal", other_mode)
    run.do("SET_PREPARATION", open=True)
    run.refuses_call("other_run", "trim_journal", other_way)
    run.refuses_call("bad_snapshot", "trim_journal", {})
    run.supports.trim_journal()
    run.do("SET_PREPARATION", open=False)
    run.refuses_call("other_run", "trim_journal", start)
