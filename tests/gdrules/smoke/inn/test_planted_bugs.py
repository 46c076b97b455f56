"""The row `fuzz_inn` catches plausible mistakes in the GDScript inn, and shrinks them."""

import pytest

from tests.support.planted import as_parameters, assert_caught, bugs_in

bug = bugs_in("systems/inn/{}.gd", row="fuzz_inn")

BUGS = [
    bug("no hysteresis", "inn_conditions", " if unmounts else Answer.UNDECIDED", "", calls=2),
    bug(
        "a threshold is inclusive",
        "inn_conditions",
        "value < band.mount_below",
        "value <= band.mount_below",
        calls=2,  # It is first seen as a buff that stays, which one call must have mounted.
    ),
    bug("the oldest wins a tie", "inn_effects", "priority >= winners", "priority > winners", calls=4),
    bug(
        "staff off duty compete", "inn_mounted_buffs", "_buffs.filter(_roster.is_present)", "_buffs", calls=3
    ),
    bug("a suspended buff counts", "inn_effects", "buff.has_tags() and ", "", calls=4),
    bug(
        "suspension stops the timer",
        "inn_mounted_buffs",
        "buff.remaining_minutes -= minutes",
        "buff.remaining_minutes -= 0 if buff.suspended and minutes < buff.remaining_minutes else minutes",
        calls=5,
    ),
    bug(
        "expiry skips a neighbour",
        "inn_mounted_buffs",
        "in timed():\n",
        "in _buffs:\n\t\tif not buff.is_timed():\n\t\t\tcontinue\n",
        calls=4,
    ),
    bug(
        "a remount keeps the old timer",
        "inn_mounted_buffs",
        "\tbuff.restart_timer()",
        "\t\tbuff.restart_timer()",
        calls=4,
    ),
    bug("still open at the closing", "inn_clock", "< _hours.closes_at", "<= _hours.closes_at", calls=4),
    bug(
        "a long tick jumps the opening",
        "inn",
        " if _clock.is_open() else mini(nearest, _clock.minutes_until_opening())",
        "",
        calls=4,
    ),
    bug("the clock overflows", "inn_clock", "minutes % _hours.day_minutes)", "minutes)", calls=2),
    bug("the share must be exceeded", "inn_roster", ">= needed", "> needed", calls=6),
    bug("holders off duty count", "inn_roster", " and is_present(other)", "", calls=5),
    bug(
        "a Mul rounds down",
        "inn_effects",
        "total * factor / InnModifierRow.MUL_SCALE",
        "floori(total * factor / float(InnModifierRow.MUL_SCALE))",
        calls=3,
    ),
    bug("Muls run newest first", "inn_effects", "factors.append(", "factors.push_front(", calls=5),
    bug(
        "states go by table order",
        "state_decision_service",
        "\t_tagged.sort_custom(_outranks)\n",
        "",
        calls=1,
    ),
    bug(
        "suspension stops every modifier",
        "inn_buff",
        "(has_tags() and attribute_id not in row.suspension_stops)",
        "attribute_id.is_empty()",
        calls=5,
    ),
    bug(
        "a zone's tags reach the inn",
        "inn_content",
        " and zones[target].keeps_tags",
        " and target.is_empty()",
        calls=3,
    ),
    bug(
        "every modifier reaches the inn",
        "inn_effects",
        "not attribute.per_target",
        "attribute != null",
        calls=4,
    ),
    bug("a not is ignored", "inn_conditions", "-found if each.negated else found", "found", calls=4),
    bug(
        "a restore restarts the timers",
        "inn_mounted_buffs",
        'saved["remaining_minutes"] > 0',
        "false",
        calls=3,
    ),
    bug(
        "a reload leaves the clock outside the day",
        "inn_clock",
        "to_minute % hours.day_minutes",
        "to_minute",
        calls=5,
        row="fuzz_inn_reloads",
    ),
    bug("a snapshot shares the values", "inn", "_values.duplicate()", "_values", calls=2),
]


@pytest.mark.parametrize("bug", as_parameters(BUGS))
def test_is_caught_and_shrunk(bug, godot, tmp_path):
    assert_caught(bug, godot, tmp_path)
