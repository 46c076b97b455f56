"""Checks rules 15 and 16: reloads and snapshots."""

import json

from gdrules.smoke.inn import ids
from gdrules.smoke.inn.ids import BAI, CLEANLINESS, GUO, JIANG, NORMAL
from gdrules.smoke.inn.steps import CLOSING, HOUR, InnSteps, at, held, mounted, resumed, state, unmounted
from gdsmoke.script import Case, Suite

suite = Suite()


@suite.check("INN-15")
def a_running_inn_changes_over_to_new_tables(case: Case) -> None:
    steps, config = InnSteps(case).staff(JIANG, GUO), case.object("config")
    steps.call("fire", "meal_rush")
    steps.call("mount", ids.HAND_PAIN, GUO)
    steps.call("tick", 20)
    before = steps.inn.snapshot()
    case.equal([config.reload(), steps.inn.snapshot()], ["ok", before], "the inn after the same tables again")

    config.load_tables(case.option("next-root", ""))
    steps.shows("with a new row", tags=["#PeakHour", "#SecurityGuard", "#StaffMoodDown"])
    steps.refuses("bad_argument", "tick", -1)
    steps.expect("tick", 0, changes=[mounted("BUFF_STF_JXH_TRAIT", JIANG)])
    config.load_tables(case.data_root)
    steps.expect("tick", 0, changes=[unmounted("BUFF_STF_JXH_TRAIT", JIANG)])

    steps.override("InnBuffTable", ids.PEAK, duration_minutes=30)
    steps.override("InnBuffTable", ids.HAND_PAIN, duration_minutes=500)
    steps.shows("with other durations", buffs=[held(ids.PEAK, minutes=30), held(ids.HAND_PAIN, GUO, 70)])
    steps.override("InnValueTable", CLEANLINESS, start=0, maximum=20)
    steps.expect("tick", 0, changes=[mounted(ids.SAN_CRISIS), state(ids.NORMAL_PEAK, ids.HALF_BUSINESS)])

    steps.wait_until(CLOSING)
    steps.override("InnStateTable", ids.HALF_BUSINESS, state_id="HALF")
    steps.expect("tick", 0, changes=[state(ids.HALF_BUSINESS, "HALF")])


@suite.check("INN-15.off")
def tables_without_the_switch_wait_for_the_next_inn(case: Case) -> None:
    steps = InnSteps(case)
    steps.reads("before the change", Guest_Flow=23)
    steps.override("InnHoursTable", None, follow_reloads=False)
    steps.override("InnAttributeTable", "Guest_Flow", base=50)
    steps.reads("after the change", Guest_Flow=23)


@suite.check("INN-16")
def a_restored_inn_goes_on_alike(case: Case) -> None:
    # The state is frozen at one that the tags no longer select, and a value lies within its band.
    steps = InnSteps(case).staff(BAI)
    steps.call("set_value", CLEANLINESS, 29)
    steps.call("set_value", CLEANLINESS, 35)
    steps.wait_until(CLOSING)
    steps.call("fire", "hall_damaged")
    steps.call("fire", "meal_rush")
    steps.call("tick", HOUR)
    saved = steps.inn.snapshot()
    case.restart()
    steps = InnSteps(case).staff(GUO)
    steps.restore(json.loads(json.dumps(saved), parse_int=float) | {"clock": saved["clock"]}, changes=[])
    case.equal(steps.inn.snapshot(), saved, "the restored inn")
    steps.shows("while closed", state=ids.HALF_BUSINESS)
    steps.expect("fire", "hall_repaired", changes=[unmounted(ids.SEC_COLLAPSE), resumed(ids.GUARD, BAI)])
    steps.expect("tick", 7 * HOUR, changes=at(0, unmounted(ids.PEAK)))
    steps.expect(
        "set_value", CLEANLINESS, 40, changes=[unmounted(ids.SAN_CRISIS), state(ids.HALF_BUSINESS, NORMAL)]
    )


@suite.check("INN-16.refused")
def a_snapshot_that_does_not_fit_changes_nothing(case: Case) -> None:
    steps = InnSteps(case)
    saved, peak = steps.inn.snapshot(), held(ids.PEAK, minutes=5)
    steps.staff(GUO).refuses("bad_snapshot", "restore", None)
    for error, edit in (
        ("bad_snapshot", {"clock": -1}),
        ("bad_snapshot", {"clock": 24 * HOUR}),
        ("bad_snapshot", {"values": {"Funds": 0.5}}),
        ("bad_snapshot", {"buffs": [peak, peak]}),
        ("bad_snapshot", {"buffs": [held(ids.PEAK, minutes=-1)]}),
        ("unknown_id", {"state": "ON_FIRE"}),
        ("unknown_id", {"values": {"Fund": 1}}),
        ("unknown_id", {"on_duty": ["hall"]}),
        ("unknown_id", {"buffs": [held("BUFF_NONE")]}),
        ("bad_target", {"buffs": [held(ids.PEAK, "hall")]}),
        ("bad_target", {"buffs": [held(ids.GUARD, GUO)]}),
    ):
        steps.refuses(error, "restore", saved | edit)
