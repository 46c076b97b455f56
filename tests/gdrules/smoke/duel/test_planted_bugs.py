"""The matrix's fuzz rows catch plausible mistakes in the GDScript duel, and shrink them."""

import pytest

from tests.support.planted import as_parameters, assert_caught, bugs_in

bug = bugs_in("systems/duel/duel_{}.gd", row="fuzz_duel")

BUGS = [
    bug("a card may have more fields", "card", "given.size() != FIELDS.size() or ", "", calls=2),
    bug(
        "three points are normal", "fighter", ">= _rules.enhanced_points", "> _rules.enhanced_points", calls=6
    ),
    bug(
        "the identity shows",
        "fighter",
        "character.character_id if revealed else HIDDEN",
        "character.character_id",
        calls=3,
    ),
    bug(
        "the drain is not reduced",
        "match",
        "_rules.near_death_drain)",
        "_rules.near_death_drain + fighter.character.damage_reduction)",
        calls=60,
    ),
    bug("the martyr never dies", "fighter", " and not liberation_used", "", calls=60),
    bug("a scripted batch takes a stream", "deck", "if cards.size() < count:", "if count > 0:", calls=4),
    bug(
        "the dead strike back",
        "match",
        "winner == null or _rules.dead_still_strike",
        "true",
        calls=25,
        row="fuzz_duel_tuned",
    ),
    bug("the bonus needs a card", "match", " or _rules.bonus_without_card", "", calls=3),
    bug(
        "a draw belongs to the old round",
        "match",
        '\t_round += 1\n\t_enter_phase("draw")',
        '\t_enter_phase("draw")\n\t_round += 1',
        calls=2,
    ),
    bug(
        "a dear skill is listed",
        "referee",
        "_check_skill(seat, slot) == null",
        '_check_card(seat, slot, ["skill"]) == null',
        calls=4,
    ),
    bug("the floor is always 1", "fighter", "_rules.min_damage", "1", calls=5, row="fuzz_duel_tuned"),
]


@pytest.mark.parametrize("bug", as_parameters(BUGS))
def test_is_caught_and_shrunk(bug, godot, tmp_path):
    assert_caught(bug, godot, tmp_path)
