"""Checks rules 1 to 7: inventories, equipment, the dispatcher, and how a support joins an encounter."""

from gdrules.smoke.supports.steps import (
    HERO,
    PASSING_ENEMY,
    SUPPORT,
    SupportSteps,
    accepted,
    acted,
    equipped,
    player,
)
from gdsmoke.script import Case, Suite

suite = Suite()

OFFENSE, DEFENSE = equipped("sentinel", "offense"), equipped("sentinel", "defense")


@suite.check("SUP-1")
def a_mode_without_a_policy_has_no_supports(case: Case) -> None:
    run = SupportSteps(case).begin("skirmish")
    run.refuses("no_policy", "EQUIP_SUPPORT", actorId="stranger", **OFFENSE)
    run.refuses("no_policy", "GRANT", supportId="sentinel")
    run.refuses("no_policy", "CHANGE_REVISION", revision=1)
    run.do("SWITCH_ACTOR", actorId="mage")
    run.fight(HERO, PASSING_ENEMY).turns_go("hero enemy " * 4 + "hero")
    case.that("loadout" not in run.supports.snapshot(), "there is no inventory")
    case.equal(run.encounter()["activation"], {"activeId": "enemy"}, "the activation state")


@suite.check("SUP-2.actor_scope")
def each_actor_has_an_inventory(case: Case) -> None:
    run = SupportSteps(case).begin("party")
    granted = {"type": "granted", "holderId": "hero", "supportId": "squire"}
    case.equal(run.do("GRANT", supportId="squire"), [granted], "a grant")
    run.do("SWITCH_ACTOR", actorId="mage")
    case.equal(
        run.loadout("inventories"), {"hero": ["sentinel", "squire"], "mage": ["sentinel"]}, "ownership"
    )
    run.refuses("not_owned", "EQUIP_SUPPORT", actorId="mage", **equipped("squire", "defense"))


@suite.check("SUP-2.run_scope")
def actors_share_the_inventory_but_not_equipment(case: Case) -> None:
    run = SupportSteps(case).begin("expedition")
    run.do("GRANT", supportId="squire")
    run.do("GRANT", supportId="squire")
    run.do("SWITCH_ACTOR", actorId="mage")
    run.do("SET_PREPARATION", open=True)
    run.equip("squire", "defense", "mage")
    case.equal(run.loadout("inventories"), {"$run": ["sentinel", "squire"]}, "ownership")
    case.equal(
        run.loadout("equipment"), {"hero": OFFENSE, "mage": equipped("squire", "defense")}, "equipment"
    )


@suite.check("SUP-2.isolation")
def one_actor_s_equipment_is_not_another_s(case: Case) -> None:
    run = SupportSteps(case).begin()
    run.equip(None, None)
    run.do("SWITCH_ACTOR", actorId="mage")
    case.equal(run.loadout("equipment"), {"mage": OFFENSE}, "a new actor's equipment")
    run.equip("sentinel", "defense", "mage")
    run.do("SWITCH_ACTOR", actorId="hero")
    case.equal(run.loadout("equipment"), {"mage": DEFENSE}, "equipment once the first actor is back")
    started = run.do("START_ENCOUNTER", participants=[HERO, player("mage"), PASSING_ENEMY])[0]
    case.equal(started["participantIds"], ["hero", "mage", "enemy"], "the roster of an unequipped actor")


@suite.check("SUP-3")
def only_the_current_actor_is_edited_and_only_in_a_window(case: Case) -> None:
    run = SupportSteps(case).begin("expedition")
    run.refuses("wrong_actor", "EQUIP_SUPPORT", actorId="mage", **DEFENSE)
    run.refuses("window_closed", "EQUIP_SUPPORT", actorId="hero", **DEFENSE)
    run.do("SET_PREPARATION", open=True)
    run.equip("sentinel", "defense")
    run.fight(HERO, PASSING_ENEMY)
    run.refuses("wrong_actor", "EQUIP_SUPPORT", actorId="mage", **OFFENSE)
    run.refuses("in_combat", "EQUIP_SUPPORT", actorId="hero", **OFFENSE)
    run.refuses("in_combat", "GRANT", supportId="squire")
    run.refuses("in_combat", "SWITCH_ACTOR", actorId="mage")
    run.refuses("in_combat", "SET_PREPARATION", open=False)
    run.refuses("in_combat", "START_ENCOUNTER", participants=[HERO, PASSING_ENEMY])
    run.do("ABANDON")
    run.do("SET_PREPARATION", open=False)
    run.refuses("window_closed", "EQUIP_SUPPORT", actorId="hero", **equipped(None, "offense"))
    # This policy lists both windows, and no preparation is open.
    run.begin("party").equip("sentinel", "defense")


@suite.check("SUP-4")
def a_selection_is_whole_owned_and_allowed(case: Case) -> None:
    run = SupportSteps(case).begin("party")
    for error, selection in (
        ("bad_selection", equipped("sentinel", None)),
        ("bad_selection", equipped(None, "offense")),
        ("unknown_id", equipped("dragon", "offense")),
        ("unknown_id", equipped("squire", "berserk")),
        ("not_owned", equipped("squire", "offense")),
    ):
        run.refuses(error, "EQUIP_SUPPORT", actorId="hero", **selection)
    run.do("GRANT", supportId="squire")
    run.refuses("routine_not_allowed", "EQUIP_SUPPORT", actorId="hero", **equipped("squire", "offense"))
    run.equip(None, None)
    case.equal(run.loadout("equipment"), {}, "equipment after two nulls")
    case.equal(run.loadout("inventories"), {"hero": ["sentinel", "squire"]}, "ownership after two nulls")
    # The squire exists, but is not eligible in this mode.
    run.begin("campaign").refuses("unknown_id", "GRANT", supportId="squire")
    run.refuses("not_owned", "EQUIP_SUPPORT", actorId="hero", **equipped("squire", "defense"))


@suite.check("SUP-5")
def commands_are_versioned_and_repeats_are_harmless(case: Case) -> None:
    run = SupportSteps(case).begin()
    first = run.command("EQUIP_SUPPORT", actorId="hero", **DEFENSE)
    event = {"type": "equipped", "actorId": "hero", **DEFENSE}
    run.refuses_call("stale", "dispatch", first | {"expectedVersion": 1})
    # This uses the same id again, since a rejection is not remembered.
    run.equip("sentinel", "defense")
    run.equip("sentinel", "offense")
    before = run.supports.snapshot()
    case.equal(before["journal"]["entries"][0], {"command": first, "events": [event]}, "the first entry")
    case.equal(run.supports.dispatch(first), accepted(1, event), "the receipt of a repeat")
    case.equal(run.supports.snapshot(), before, "the run after a repeat")
    run.refuses_call("command_conflict", "dispatch", first | OFFENSE)
    run.refuses_call("command_conflict", "dispatch", first | {"expectedVersion": 2})
    run.refuses_call("stale", "dispatch", first | {"commandId": "late", "actorId": "mage"})


@suite.check("SUP-6")
def the_support_joins_last_on_its_owner_s_side(case: Case) -> None:
    run = SupportSteps(case).begin()
    run.refuses("bad_roster", "START_ENCOUNTER", participants=[player("mage"), PASSING_ENEMY])
    run.refuses("bad_roster", "START_ENCOUNTER", participants=[HERO, PASSING_ENEMY, player(SUPPORT)])
    run.refuses("bad_roster", "START_ENCOUNTER", participants=[HERO, PASSING_ENEMY, PASSING_ENEMY])
    run.refuses(
        "bad_roster", "START_ENCOUNTER", participants=[HERO, PASSING_ENEMY | {"countsForOutcome": False}]
    )
    run.refuses("unknown_id", "START_ENCOUNTER", participants=[player("mage", entity="dragon")])
    run.refuses("unknown_id", "START_ENCOUNTER", participants=[player("mage", decisionIds=["flee"])])
    run.fight(PASSING_ENEMY, player("hero", side="rebels"))
    support = {
        "id": SUPPORT,
        "entityDefinitionId": "sentinel-entity",
        "side": "rebels",
        "controller": {
            "kind": "AI",
            "decisionIds": ["sentinel-attack", "sentinel-pass"],
            "cadence": {"anchorActorId": "hero", "every": 3},
        },
        "countsForOutcome": False,
        "hp": 10,
        "block": 0,
    }
    case.equal(run.encounter()["participants"][2:], [support], "the end of the roster")
    run.turns_go("enemy hero enemy hero enemy hero support enemy")


@suite.check("SUP-6.routines")
def the_routine_decides_what_the_support_does(case: Case) -> None:
    run = SupportSteps(case).begin()
    for routine_id, expected in (
        ("offense", acted(SUPPORT, "attack", "enemy", hp=40 - 5)),
        ("defense", acted(SUPPORT, "guard", SUPPORT, hp=10, block=3)),
    ):
        run.equip("sentinel", routine_id)
        run.fight(HERO, PASSING_ENEMY).turns_go("hero enemy hero enemy hero enemy")
        case.equal(run.take_turn()[0], expected, f"the support's action on {routine_id}")
        run.do("ABANDON")


@suite.check("SUP-7")
def a_later_build_never_rewrites_a_composition(case: Case) -> None:
    run = SupportSteps(case).begin()
    run.fight(HERO, PASSING_ENEMY).do("ABANDON")
    run.equip("sentinel", "defense")
    run.fight(HERO, PASSING_ENEMY)
    captured = {"actorId": "hero", "participantId": SUPPORT, "revision": 2}
    case.equal(run.encounter(0)["supportComposition"], captured | OFFENSE, "the first composition")
    case.equal(run.encounter(1)["supportComposition"], captured | DEFENSE, "the second composition")
