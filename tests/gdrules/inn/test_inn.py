"""What recorded calls cannot show: skipping minutes changes only the cost, and results are copies."""

from unittest import mock

from hypothesis import given, settings
from hypothesis import strategies as st

from gdrules.config import ConfigDB
from gdrules.inn import Inn
from gdrules.inn.clock import InnClock
from tests.support.harness import REPO

DAY = 24 * 60
CONFIG = ConfigDB("inn")
CONFIG.load_tables(REPO / "game/data/inn")

STAFF = st.sampled_from(["bai_zhantang", "li_dazui"])
COMMANDS = st.one_of(
    st.tuples(st.just("fire"), st.sampled_from(["meal_rush", "price_war", "hall_damaged", "hall_repaired"])),
    st.tuples(st.just("mount"), st.sampled_from(["BUFF_STF_PATROL", "BUFF_STF_CHEF_SULK"]), STAFF),
    st.tuples(st.just("set_on_duty"), STAFF, st.booleans()),
)
SPANS = st.sampled_from([0, 1, 60, 119, 120, 480, 840, 959, 960, DAY + 1])


@settings(derandomize=True, deadline=None, max_examples=25, database=None)
@given(st.lists(st.tuples(st.lists(COMMANDS, max_size=4), SPANS), min_size=2, max_size=4))
def test_a_long_tick_equals_as_many_single_minutes(steps):
    jumping, walking = Inn(CONFIG), Inn(CONFIG)
    for commands, minutes in steps:
        for method, *args in commands:
            assert getattr(jumping, method)(*args) == getattr(walking, method)(*args)
        walked = [change for _ in range(minutes) for change in walking.tick(1)["changes"]]
        assert jumping.tick(minutes)["changes"] == walked
        assert jumping.snapshot() == walking.snapshot()


def test_a_year_stops_only_for_expiries_and_the_opening_after_them():
    inn = Inn(CONFIG)
    inn.tick(15 * 60)
    inn.fire("meal_rush")
    inn.fire("price_war")
    with mock.patch.object(InnClock, "advance", autospec=True, side_effect=InnClock.advance) as advance:
        inn.tick(365 * DAY)
    # From 21:00 to 23:00, midnight, 06:00 and the end.
    assert [call.args[1] for call in advance.call_args_list] == [120, 60, 360, 365 * DAY - 540]


def test_a_snapshot_shares_nothing_with_the_inn():
    inn, untouched = Inn(CONFIG), Inn(CONFIG)
    for each in (inn, untouched):
        each.set_on_duty("bai_zhantang", True)
    for part in ("tags", "values", "on_duty", "buffs"):
        inn.snapshot()[part].clear()
    assert inn.snapshot() == untouched.snapshot()
