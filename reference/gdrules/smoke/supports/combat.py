"""Checks rules 8 to 13: cadence, gambits and outcomes."""

from gdrules.results import Plain
from gdrules.smoke.supports.steps import (
    HERO,
    PASSING_ENEMY,
    PLAYED_ENEMY,
    SUPPORT,
    SupportSteps,
    acted,
    ai,
    every,
    player,
)
from gdsmoke.script import Case, Suite

suite = Suite()

OWNER, ENEMY = player("O"), ai("E", "enemy-pass")
GOLDEN_ORDER = "O E O E O S E O E O E O S E O"


def follower(name: str, interval: int, anchor_id: str) -> Plain:
    return ai(
        name, "sentinel-pass", side="heroes", entity="sentinel-entity", cadence=every(interval, anchor_id)
    )


@suite.check("SUP-8")
def a_cadence_needs_a_plain_anchor_and_a_bounded_interval(case: Case) -> None:
    run = SupportSteps(case).begin("skirmish")
    for followers in (
        [follower("S", 3, "S")],
        [follower("S", 3, "nobody")],
        [follower("S", 3, "O"), follower("T", 3, "S")],
        [follower("S", 3, "T"), follower("T", 3, "S")],
        [follower("S", 0, "O")],
        [follower("S", 10001, "O")],
    ):
        run.refuses("bad_cadence", "START_ENCOUNTER", participants=[OWNER, *followers, ENEMY])
    sharing = follower("S", 1, "O"), follower("T", 10000, "O"), player("P", cadence=every(2, "O"))
    run.fight(OWNER, *sharing, ENEMY).turns_go("O S E O S P E O S E")
    # An equipped support is a link in a chain like any other.
    run.begin().refuses(
        "bad_cadence", "START_ENCOUNTER", participants=[HERO, PASSING_ENEMY, follower("T", 1, SUPPORT)]
    )
    run.refuses("bad_cadence", "START_ENCOUNTER", participants=[player("hero", cadence=every(1, "E")), ENEMY])


@suite.check("SUP-9.actions")
def actions_are_not_activations(case: Case) -> None:
    run = SupportSteps(case).begin("skirmish").fight(OWNER, follower("S", 3, "O"), ENEMY)
    for _ in range(4):
        run.do("ACT", actionId="guard")
    case.equal(run.encounter()["activation"]["cadence"]["completed"], {"O": 0, "S": 0}, "the counts")
    run.turns_go("O E O E O S")


@suite.check("SUP-9.banking")
def a_late_turn_banks_nothing(case: Case) -> None:
    run = SupportSteps(case).begin("skirmish").fight(OWNER, follower("S", 3, "O"), ENEMY)
    run.do("DELAY", id="S", turns=2)
    run.turns_go("O E O E O E O E O S E", "the order up to the owner's fifth activation")
    case.equal(run.encounter()["activation"]["cadence"]["acknowledged"], {"S": 5}, "the acknowledgement")
    run.turns_go("O E O E O S E", "the order up to the eighth")


@suite.check("SUP-9.delays")
def a_forfeited_turn_is_no_activation(case: Case) -> None:
    run = SupportSteps(case).begin("skirmish").fight(OWNER, follower("S", 2, "O"), ENEMY)
    run.refuses("illegal_action", "DELAY", id="O", turns=0)
    run.refuses("illegal_action", "DELAY", id="O", turns=10001)
    run.refuses("unknown_id", "DELAY", id="nobody", turns=1)
    run.do("DELAY", id="O", turns=1)
    run.do("DELAY", id="O", turns=1)
    run.turns_go("O E E E O S E")
    run.do("DELAY", id="O", turns=9999)
    run.do("DELAY", id="E", turns=10000)
    events = [
        {"type": "activation_completed", "id": "O"},
        {"type": "turns_forfeited", "id": "E", "turns": 10000},
        {"type": "turns_forfeited", "id": "O", "turns": 9999},
        {"type": "activation_started", "id": "O"},
    ]
    case.equal(run.take_turn(), events, "the events when everyone is delayed")


@suite.check("SUP-9.anchor")
def a_fallen_anchor_disables_its_follower(case: Case) -> None:
    weak = player("O", entity="sentinel-entity")
    run = SupportSteps(case).begin("skirmish").fight(weak, PLAYED_ENEMY, follower("S", 1, "O"), HERO)
    run.turns_go("O")
    for _ in range(2):
        run.do("ACT", actionId="attack", targetId="O")
    run.refuses("illegal_action", "ACT", actionId="attack", targetId="O")
    run.refuses("illegal_action", "DELAY", id="O", turns=1)
    run.turns_go("enemy hero enemy hero", "the order, though the follower was due")


@suite.check("SUP-9.stalemate")
def an_encounter_in_which_nobody_can_act_waits_to_be_abandoned(case: Case) -> None:
    anchor = player("O", entity="sentinel-entity")
    killer = player("K", "foes", cadence=every(1, "O"))
    run = SupportSteps(case).begin("skirmish").fight(anchor, killer, follower("S", 1, "O"))
    run.turns_go("O")
    for _ in range(2):
        run.do("ACT", actionId="attack", targetId="O")
    case.equal(run.take_turn(), [{"type": "activation_completed", "id": "K"}], "the last activation")
    run.refuses("illegal_action", "STEP_AI")
    run.refuses("illegal_action", "END_ACTIVATION")
    case.equal(run.do("ABANDON"), [{"type": "encounter_ended", "result": "abandoned", "winnerIds": []}])


@suite.check("SUP-10")
def the_follower_acts_after_the_third_and_sixth_activations(case: Case) -> None:
    SupportSteps(case).begin("skirmish").fight(OWNER, follower("S", 3, "O"), ENEMY).turns_go(GOLDEN_ORDER)


@suite.check("SUP-10.three_runs")
def three_runs_play_alike(case: Case) -> None:
    run, endings = SupportSteps(case), []
    for _ in range(3):
        run.begin().fight(HERO, PASSING_ENEMY).turns_go(
            " ".join(["hero enemy hero enemy hero enemy support"] * 2)
        )
        endings.append(run.supports.snapshot())
    case.equal(endings[0]["encounters"][0]["participants"][1]["hp"], 40 - 2 * 5, "the enemy's hp")
    case.equal(endings, [endings[0]] * 3, "the three endings")


@suite.check("SUP-11")
def counters_are_per_encounter_and_only_for_those_concerned(case: Case) -> None:
    run = SupportSteps(case).begin()
    run.fight(HERO, PASSING_ENEMY).turns_go("hero enemy hero enemy hero enemy support hero enemy hero")
    run.do("ABANDON")
    run.fight(HERO, PASSING_ENEMY)
    zero = {"completed": {"hero": 0, SUPPORT: 0}, "acknowledged": {SUPPORT: 0}}
    case.equal(run.encounter()["activation"], {"activeId": "hero", "cadence": zero}, "the new attempt")
    run.turns_go("hero enemy hero enemy hero enemy support")
    old = {"completed": {"hero": 5, SUPPORT: 1}, "acknowledged": {SUPPORT: 3}}
    case.equal(run.encounter(0)["activation"], {"cadence": old}, "the old attempt")


@suite.check("SUP-12")
def the_first_legal_gambit_wins(case: Case) -> None:
    run = SupportSteps(case).begin("skirmish")
    for gambit_ids, entity, expected, what in (
        (["enemy-pass", "sentinel-guard"], "hero", acted("A", "guard", "A", 30, 3), "the higher priority"),
        (["sentinel-guard", "sentinel-attack"], "hero", acted("A", "attack", "Y", 25), "the lower ids"),
        (["sentinel-guard", "enemy-pass"], "enemy", acted("A", "pass", "A", 40), "a missing ability"),
        ([], "enemy", acted("A", "attack", "Y", 25), "the entity's own gambits"),
    ):
        run.fight(
            ai("A", *gambit_ids, entity=entity), player("x"), player("Y"), player("Z"), player("B", "foes")
        )
        turn = [
            expected,
            {"type": "activation_completed", "id": "A"},
            {"type": "activation_started", "id": "x"},
        ]
        case.equal(run.take_turn(), turn, what)
        run.do("ABANDON")
    run.fight(ai("A", "sentinel-guard"), HERO).refuses("no_legal_action", "STEP_AI")


@suite.check("SUP-12.players")
def a_player_acts_legally_until_the_activation_is_ended(case: Case) -> None:
    run = SupportSteps(case).begin("skirmish")
    for kind in ("END_ACTIVATION", "STEP_AI", "ABANDON"):
        run.refuses("no_encounter", kind)
    run.fight(HERO, PLAYED_ENEMY, ai("bystander", "enemy-pass"))
    run.refuses("unknown_id", "ACT", actionId="fly", targetId="enemy")
    run.refuses("unknown_id", "ACT", actionId="attack", targetId="nobody")
    run.refuses("illegal_action", "ACT", actionId="attack", targetId=None)
    run.refuses("illegal_action", "ACT", actionId="guard", targetId="enemy")
    run.refuses("illegal_action", "STEP_AI")
    run.do("ACT", actionId="guard", targetId="hero")
    case.equal(run.do("ACT", actionId="guard"), [acted("hero", "guard", "hero", 30, 6)], "a second guard")
    run.turns_go("hero")
    run.refuses("illegal_action", "ACT", actionId="guard")
    run.refuses("illegal_action", "ACT", actionId="attack", targetId="bystander")
    for hp, block in ((30, 1), (26, 0), (21, 0)):
        hit = run.do("ACT", actionId="attack", targetId="hero")
        case.equal(hit, [acted("enemy", "attack", "hero", hp, block)], "a hit on the guarded hero")
    run.turns_go("enemy")
    run.refuses("illegal_action", "ACT", actionId="pass")
    run.refuses("illegal_action", "END_ACTIVATION")


@suite.check("SUP-12.spared")
def an_ai_turns_to_the_spared_only_when_nobody_else_is_left(case: Case) -> None:
    run = SupportSteps(case).begin().fight(HERO, ai("enemy"))
    run.turns_go("hero enemy hero enemy hero enemy")
    case.equal([each["hp"] for each in run.encounter()["participants"]], [15, 40, 10], "the hit points")
    case.equal(run.take_turn()[0], acted(SUPPORT, "attack", "enemy", 35), "the sentinel's turn")
    run.begin("skirmish").fight(ai("enemy"), player("B", entity="sentinel-entity"))
    case.equal(run.take_turn()[0], acted("enemy", "attack", "B", 5), "an attack with no other target")


@suite.check("SUP-12.allies")
def an_action_for_allies_needs_a_living_one(case: Case) -> None:
    run = SupportSteps(case).begin("party")
    run.do("GRANT", supportId="squire")
    run.equip("squire", "escort")
    run.fight(HERO, PASSING_ENEMY).turns_go("hero enemy hero enemy")
    case.equal(run.take_turn()[0], acted(SUPPORT, "cover", "hero", 30, 4), "the squire's turn")

    squire, frail = player("S", entity="squire-entity"), player("frail", entity="sentinel-entity")
    run.begin("skirmish").fight(PLAYED_ENEMY, squire, frail)
    _strike(run, "frail", times=2)
    run.turns_go("enemy")
    for target_id in ("S", "enemy", "frail"):
        run.refuses("illegal_action", "ACT", actionId="cover", targetId=target_id)


@suite.check("SUP-12.immune")
def only_its_own_side_can_aim_at_the_immune(case: Case) -> None:
    # In revision 3 the statue is immune, and a rally is for an ally or oneself.
    run = SupportSteps(case)
    run.load("revision-3")
    statues = player("ours", entity="statue"), player("theirs", "foes", "statue")
    run.begin("skirmish").fight(HERO, *statues)
    for action_id in ("attack", "rally"):
        run.refuses("illegal_action", "ACT", actionId=action_id, targetId="theirs")
    for target_id, hp in (("ours", 1), ("hero", 30)):
        rally = run.do("ACT", actionId="rally", targetId=target_id)
        case.equal(rally, [acted("hero", "rally", target_id, hp, 2)], "a rally")


@suite.check("SUP-13.defeat")
def an_excluded_support_does_not_keep_its_side_alive(case: Case) -> None:
    run = SupportSteps(case).begin().fight(PLAYED_ENEMY, HERO)
    hit = run.do("ACT", actionId="attack", targetId=SUPPORT)
    case.equal(hit, [acted("enemy", "attack", SUPPORT, hp=5)], "a hit on the support")
    case.equal(_strike(run, "hero", times=6), _won("foes", "enemy"), "the owner's defeat")
    case.equal(run.encounter()["participants"][-1]["hp"], 5, "the support's hp")
    run.refuses("no_encounter", "END_ACTIVATION")


@suite.check("SUP-13.victory")
def an_excluded_support_may_strike_the_last_blow_but_does_not_win(case: Case) -> None:
    run = SupportSteps(case).begin().fight(HERO, PASSING_ENEMY)
    _strike(run, "enemy", times=7)
    run.turns_go("hero enemy hero enemy hero enemy")
    ending = [
        acted(SUPPORT, "attack", "enemy", 0),
        {"type": "defeated", "id": "enemy"},
        _won("heroes", "hero"),
    ]
    case.equal(run.take_turn(), ending, "the support's turn")


@suite.check("SUP-13.counted")
def a_counted_support_keeps_its_side_alive_and_wins(case: Case) -> None:
    run = SupportSteps(case).begin("party")
    run.do("GRANT", supportId="squire")
    run.equip("squire", "defense")
    run.fight(PLAYED_ENEMY, HERO)
    case.equal(_strike(run, "hero", times=6), {"type": "defeated", "id": "hero"}, "the owner's defeat")
    case.equal(_strike(run, SUPPORT, times=3), _won("foes", "enemy"), "the support's defeat")
    case.equal(
        _strike(run.fight(HERO, PASSING_ENEMY), "enemy", times=8),
        _won("heroes", "hero", SUPPORT),
        "a victory",
    )


def _strike(run: SupportSteps, target_id: str, times: int) -> Plain:
    """Attacks so many times, and returns the very last event."""
    return [run.do("ACT", actionId="attack", targetId=target_id) for _ in range(times)][-1][-1]


def _won(side: str, *winner_ids: str) -> Plain:
    return {"type": "encounter_ended", "result": "won", "side": side, "winnerIds": list(winner_ids)}
