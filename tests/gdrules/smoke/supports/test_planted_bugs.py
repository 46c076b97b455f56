"""The row `fuzz_supports` catches plausible mistakes in the GDScript supports, and shrinks them."""

import pytest

from tests.support.planted import as_parameters, assert_caught, bugs_in

bug = bugs_in("systems/supports/support_{}.gd", row="fuzz_supports")

BUGS = [
    bug("a receipt shares its events", "journal", "events.duplicate(true)", "events.duplicate()", calls=5),
    bug("the cadence is a turn late", "turn_order", "progress >= ", "progress > ", calls=5),
    bug(
        "a late turn is banked",
        "turn_order",
        "] = _completed[active.cadence.anchor_actor_id]",
        "] += active.cadence.every",
        calls=13,
    ),
    bug("a fallen anchor still counts", "turn_order", " and anchor.is_alive()", "", calls=7),
    bug(
        "delays do not add up",
        "turn_order",
        "_add_delay(participant.id, turns)",
        "_delays[participant.id] = turns",
        calls=9,
    ),
    bug("an excluded support counts", "roster", "if member.counts_for_outcome:", "if member:", calls=5),
    bug(
        "the support goes first",
        "roster",
        "\t_add(support)",
        "\t_add(support)\n\tmembers.push_front(members.pop_back())",
        calls=4,
    ),
    bug("the highest interval is refused", "roster", "every > SupportRow", "every >= SupportRow", calls=4),
    bug("ties go to the higher id", "action", "one.gambit_id < other", "one.gambit_id > other", calls=5),
    bug(
        "targets sort without case",
        "action",
        "one.id < other.id",
        "one.id.to_lower() < other.id.to_lower()",
        calls=8,
    ),
    bug("block is never spent", "action", "\t\t\ttarget.block -= absorbed\n", "", calls=8),
    bug(
        "a returning actor starts anew",
        "loadout",
        "if actor_id in actor_ids:",
        "if actor_id in equipment:",
        calls=5,
    ),
    bug(
        "a migration ignores routines",
        "loadout",
        "if equipped.routine_id not in target.supports[equipped.support_id].routine_ids:",
        "if equipped.routine_id.is_empty():",
        calls=7,
    ),
    bug("a reused id passes for a repeat", "run", "if first == command:", "if first:", calls=4),
    bug("a restore forgets the preparation", "run", '\t_preparing = plain["preparing"]\n', "", calls=3),
    bug(
        "a known revision is overwritten",
        "revisions",
        "if loaded.equals(",
        "_retained[loaded.revision] = loaded\n\t\tif loaded.equals(",
        calls=12,
    ),
    bug("nobody is spared", "action", "difference < 0 if difference else ", "", calls=8),
    bug("an ally may be oneself", "action", "target != actor or may_be_self", "true", calls=8),
    bug("a trimmed run starts at version 0", "journal", 'base.get("version", 0)', "0", calls=4),
    bug("defaults are part of the content", "content", "!= column.default", "!= null", calls=2),
    bug(
        "an old revision is not looked for", "revisions", "revision not in _retained", "revision < 0", calls=2
    ),
    bug("lengths are in bytes", "checksum", "value.length()", "value.to_utf8_buffer().size()", calls=4),
]


@pytest.mark.parametrize("bug", as_parameters(BUGS))
def test_is_caught_and_shrunk(bug, godot, tmp_path):
    assert_caught(bug, godot, tmp_path)
