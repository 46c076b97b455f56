"""Lists bad arguments, and checks that each gets its error code and changes nothing."""

from gdrules.smoke.duel.falling import play_to_near_death
from gdrules.smoke.duel.steps import DuelSteps, cards, damage, game_over
from gdrules.smoke.steps import diagnosed
from gdsmoke.script import Case, Suite

suite = Suite()

BAD_SEATS = (-1, 2, 2**32, -(2**63))
BAD_SLOTS = (0, -1, 2**32 + 1, 2**63 - 1)
NO_CHARACTERS: tuple[object, ...] = ("", "nobody", "???", "LICAI", "力裁者", 0, None, ["licai"], {})
NO_DECKS: tuple[object, ...] = ([], [[]], [[], [], []], [[], None], [{}, []], ["", ""], "", 0, False, {})
NO_CARDS: tuple[object, ...] = (
    None,
    "attack",
    ["attack", 1],
    {},
    {"type": "attack"},
    {"type": "attack", "power": 1},
    {"type": "skill", "points": 1, "tier": "enhanced"},
    *({"type": kind, "points": 1} for kind in ("", "Attack", "field", 0, None, ["attack"])),
    *({"type": "energy", "points": points} for points in (0, -1, 2**32 + 1, 1.0, True, "1", None)),
)


@suite.check("DUEL-errors.moves")
def bad_moves_change_nothing(case: Case) -> None:
    steps = DuelSteps(case, "licai: a1 e1 s3 s1 a2", "licai: a1")
    steps.play(0, 5)
    for method in ("play_card", "use_skill"):
        for seat in BAD_SEATS:
            steps.refuses("bad_seat", method, seat, 0)
        for slot in (*BAD_SLOTS, 9):
            steps.refuses("bad_slot", method, 0, slot)
        steps.refuses("no_card", method, 0, 5)
    steps.refuses("wrong_card_type", "play_card", 0, 4)
    steps.refuses("wrong_card_type", "use_skill", 0, 1)
    steps.refuses("wrong_card_type", "use_skill", 0, 2)
    steps.refuses("no_energy", "use_skill", 0, 3)
    for seat in BAD_SEATS:
        steps.refuses("bad_seat", "liberate", seat)
        case.equal(steps.duel.view(seat), {}, f"the view of seat {seat}")


@suite.check("DUEL-errors.new_match")
def a_bad_new_match_keeps_the_old_one(case: Case) -> None:
    steps, ids = DuelSteps(case, "licai: e1", "xundao: a1"), ["shiyuan", "zhuoxue"]
    steps.play(0, 1)
    for bad_ids in ([], ids[:1], [*ids, "licai"], *(["licai", name] for name in NO_CHARACTERS)):
        steps.refuses("unknown_character", "new_match", bad_ids, [[None]])
    for decks in (*NO_DECKS, [[None], None]):
        steps.refuses("bad_seat", "new_match", ids, decks)
    for card in (*NO_CARDS, *cards("a6")):
        steps.refuses("no_card", "new_match", ids, [[], [*cards("a5"), card]])


@suite.check("DUEL-errors.no_match")
def no_move_is_taken_outside_a_match(case: Case) -> None:
    moves = (("play_card", 0, 4), ("use_skill", 2, 0), ("liberate", 1), ("end_round",))
    duel = case.object("duel")
    case.equal(duel.view(0), {}, "the view before the first match")
    for method, *args in moves:
        case.equal(getattr(duel, method)(*args)["error"], "game_over", f"{method} before the first match")
    case.equal(diagnosed(case), ["game_over"] * len(moves), "the diagnostics")

    steps = play_to_near_death(case, "zhuoxue", blows=13)
    steps.end_round(damage(1, 30, 0), game_over(winner=0))
    for move in moves:
        steps.refuses("game_over", *move)
    steps.rematch("licai: e1", "licai: e1")
    steps.play(1, 1)
