"""Checks rules 14 and 15: pinned revisions, snapshots and journals.

The row names three more roots. In `--revision-2` an attack does 7 and the sentinel's interval is 2.
In `--revision-3` the sentinel has no defense, the party no squire, and the expedition another scope.
`--revision-clash` calls itself revision 1, but an attack does 9.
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
    run.refuses("unknown_id", "CHANGE_REVISION", revision=2)
    run.load("revision-2")
    _attack_does(case, run, 5, "after a load")
    run.refuses("revision_locked", "CHANGE_REVISION", revision=2)
    old = run.supports.snapshot()
    _attack_does(case, run.begin(), 7, "in a new run")
    new = run.supports.snapshot()
    _attack_does(case, run.resume(old), 5, "in the restored run")
    case.restart()
    run = SupportSteps(case)
    run.refuses_call("unknown_id", "restore", new)
    run.refuses_call("unknown_id", "replay", new["journal"])
    run.load("revision-2")
    run.load("revision-3")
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
    run.load("revision-2")
    run.refuses("in_combat", "CHANGE_REVISION", revision=2)
    run.turns_go("hero enemy hero enemy hero enemy support", "the order in the captured encounter")
    run.do("ABANDON")
    history = run.encounter(0)
    case.equal(run.do("CHANGE_REVISION", revision=2), [{"type": "revision_changed", "revision": 2}])
    run.fight(HERO, PASSING_ENEMY).turns_go("hero enemy hero enemy", "the order on revision 2")
    case.equal(run.take_turn()[0], acted(SUPPORT, "attack", "enemy", 40 - 7), "the support's next turn")
    case.equal([run.encounter(number)["supportComposition"]["revision"] for number in (0, 1)], [1, 2])
    case.equal(run.encounter(0), history, "the first encounter")


@suite.check("SUP-14.incompatible")
def every_actor_s_supports_must_be_valid_in_the_target(case: Case) -> None:
    run = SupportSteps(case).begin("party")
    run.load("revision-3")
    fresh = run.supports.snapshot()
    run.do("GRANT", supportId="squire")
    run.do("SWITCH_ACTOR", actorId="mage")
    run.refuses("incompatible", "CHANGE_REVISION", revision=3)
    run.resume(fresh).equip("sentinel", "defense")
    run.do("SWITCH_ACTOR", actorId="mage")
    run.refuses("incompatible", "CHANGE_REVISION", revision=3)
    run.resume(fresh).do("CHANGE_REVISION", revision=3)
    run.load("revision-2")
    # In revision 3 these have another scope, have another policy, and do not exist.
    for mode_id in ("expedition", "open", "coven"):
        run.begin(mode_id).refuses("incompatible", "CHANGE_REVISION", revision=3)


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
    bare = {"revision": 1, "participants": participants, "activation": {"activeId": "hero"}}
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
    run.load("revision-2")
    run.refuses_call("bad_journal", "replay", journal | {"revision": 2})


@suite.check("SUP-15.damage")
def a_damaged_or_newer_snapshot_changes_nothing(case: Case) -> None:
    run = SupportSteps(case).begin().fight(HERO, PASSING_ENEMY)
    saved = run.supports.snapshot()
    text = json.dumps(saved)
    run.begin("skirmish")
    case.equal(saved["format"], 1, "the format")
    run.refuses_call("newer_snapshot", "restore", {"format": 2, "state": "of a shape as yet unknown"})
    for damaged in (
        text,
        {},
        saved | {"format": 0},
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
