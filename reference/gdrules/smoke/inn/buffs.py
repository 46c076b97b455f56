"""Checks rules 1 and 9 to 14, on instances, conflicts and attributes, and each error code."""

from gdrules.smoke.inn import ids
from gdrules.smoke.inn.ids import BAI, GUO, JIANG, LI, NORMAL
from gdrules.smoke.inn.steps import (
    DAY,
    InnSteps,
    held,
    mounted,
    reopened_with,
    resumed,
    state,
    suspended,
    unmounted,
)
from gdrules.smoke.steps import diagnosed
from gdsmoke.script import Case, Suite

suite = Suite()


@suite.check("INN-1")
def buffs_go_on_the_inn_on_staff_and_on_zones(case: Case) -> None:
    steps = InnSteps(case).staff(GUO)
    steps.expect("mount", ids.LANTERNS, "hall", changes=[mounted(ids.LANTERNS, "hall")])
    steps.expect("mount", ids.HAND_PAIN, GUO, changes=[mounted(ids.HAND_PAIN, GUO)])
    steps.call("mount", ids.PEAK, "inn")
    buffs = [held(ids.LANTERNS, "hall"), held(ids.HAND_PAIN, GUO, 90), held(ids.PEAK, "inn", 120)]
    steps.shows("with all three", buffs=buffs, tags=["#PeakHour", "#StaffMoodDown"])
    steps.expect("unmount", ids.LANTERNS, "hall", changes=[unmounted(ids.LANTERNS, "hall")])
    steps.shows("without the lanterns", buffs=buffs[1:], tags=["#PeakHour", "#StaffMoodDown"])


@suite.check("INN-9")
def remounting_only_restarts_the_timer(case: Case) -> None:
    steps = InnSteps(case)
    steps.call("mount", ids.HAND_PAIN, GUO)
    steps.call("mount", ids.HAND_PAIN, LI)
    steps.call("tick", 50)
    steps.expect("mount", ids.HAND_PAIN, GUO, changes=[])
    steps.shows("after a remount", buffs=[held(ids.HAND_PAIN, GUO, 90), held(ids.HAND_PAIN, LI, 40)])
    steps.refuses("conditional", "mount", ids.SAN_CRISIS, "inn")
    steps.staff(BAI).refuses("conditional", "unmount", ids.GUARD, BAI)


@suite.check("INN-10")
def a_higher_priority_suspends_until_it_goes(case: Case) -> None:
    steps = InnSteps(case)
    steps.call("fire", "hall_damaged")
    steps.expect("set_on_duty", BAI, True, changes=[mounted(ids.GUARD, BAI), suspended(ids.GUARD, BAI)])
    buffs = [held(ids.SEC_COLLAPSE), held(ids.GUARD, BAI, suspended=True)]
    steps.shows("in the collapse", tags=["#LaoBaiActive", "#SecurityCollapse", "#SecurityGuard"], buffs=buffs)
    steps.reads("in the collapse", Security_Decay_Rate=0, Security_Recovery=1)
    steps.reads_exactly("in the collapse", BAI, Security_Decay_Rate=0, Security_Recovery=1000)
    repair = [unmounted(ids.SEC_COLLAPSE), resumed(ids.GUARD, BAI), state(ids.SECURITY_HALT, NORMAL)]
    steps.expect("fire", "hall_repaired", changes=repair)
    steps.reads("after the repair", Security_Decay_Rate=0, Security_Recovery=1 + 6)


@suite.check("INN-10.whole")
def a_row_that_names_nothing_loses_everything(case: Case) -> None:
    steps = InnSteps(case).staff(GUO)
    steps.call("mount", ids.PATROL, GUO)
    steps.call("fire", "hall_damaged")
    steps.shows("with the patrol suspended", tags=["#SecurityCollapse"])
    steps.reads("with the patrol suspended", Security_Recovery=1)
    case.equal(steps.inn.tags(GUO), [], "the tags of its holder")


@suite.check("INN-10.tie")
def of_equals_on_duty_the_newest_wins(case: Case) -> None:
    steps = InnSteps(case).staff(BAI, LI)
    steps.expect("mount", ids.PATROL, GUO, changes=[mounted(ids.PATROL, GUO)])
    steps.expect("set_on_duty", GUO, True, changes=[suspended(ids.GUARD, BAI)])
    steps.expect("mount", ids.PATROL, LI, changes=[mounted(ids.PATROL, LI), suspended(ids.PATROL, GUO)])
    steps.reads("with two patrols and the guard", Security_Recovery=1 + 2)
    steps.expect("mount", ids.PATROL, GUO, changes=[])  # A remount is not newer.
    steps.expect("set_on_duty", LI, False, changes=[resumed(ids.PATROL, GUO)])
    ends = [unmounted(ids.PATROL, GUO), unmounted(ids.PATROL, LI), resumed(ids.GUARD, BAI)]
    steps.expect("tick", 60, changes=ends)


@suite.check("INN-11")
def the_guard_comes_and_goes_with_bai_zhantang(case: Case) -> None:
    steps = InnSteps(case).staff(LI)
    steps.expect("set_on_duty", BAI, True, changes=[mounted(ids.GUARD, BAI)])
    steps.expect("set_on_duty", BAI, True, changes=[])
    steps.shows("on guard", tags=["#LaoBaiActive", "#SecurityGuard"], on_duty=[BAI, LI], state=NORMAL)
    steps.reads("on guard", Security_Decay_Rate=4 * 0, Security_Recovery=1 + 6)
    steps.expect("set_on_duty", BAI, False, changes=[unmounted(ids.GUARD, BAI)])
    steps.reads("off guard", Security_Decay_Rate=4, Security_Recovery=1)


@suite.check("INN-12")
def buffs_of_an_add_group_sum_and_share_their_tag(case: Case) -> None:
    steps = InnSteps(case).staff(GUO, LI)
    steps.call("mount", ids.HAND_PAIN, GUO)
    steps.expect("mount", ids.OVERTIME, LI, changes=[mounted(ids.OVERTIME, LI)])
    steps.reads("with both", Staff_Mood=-5)
    steps.shows("with both", tags=["#StaffMoodDown"])
    steps.call("unmount", ids.HAND_PAIN, GUO)
    steps.reads("with one", Staff_Mood=-3)
    steps.shows("with one", tags=["#StaffMoodDown"])
    steps.call("unmount", ids.OVERTIME, LI)
    steps.shows("with neither", tags=[])


@suite.check("INN-13")
def adds_come_first_and_each_mul_truncates_toward_zero(case: Case) -> None:
    steps = InnSteps(case).staff(LI)
    steps.call("mount", ids.PEAK, "inn")
    steps.call("mount", ids.LANTERNS, "hall")
    steps.reads_exactly("with an Add after a Mul", Guest_Flow=40500)  # (23 + 4) x 1.5
    steps.reads("with an Add after a Mul", Guest_Flow=40)
    steps.call("unmount", ids.LANTERNS, "hall")
    steps.call("mount", ids.PRICE_WAR, "inn")
    steps.reads_exactly("with both Muls", Guest_Flow=24150)  # 23 x 1.5 x 0.7
    steps.call("mount", ids.COLD, LI)
    steps.call("mount", ids.OVERTIME, LI)
    steps.reads("below zero", Staff_Mood=-4)  # -3 x 1.5 = -4.5
    values = steps.inn.snapshot()["values"]
    steps.staff(BAI).call("tick", DAY)
    steps.shows("after a day of Security_Recovery", values=values)


@suite.check("INN-13.whole")
def an_attribute_that_is_not_fractional_truncates_to_whole_numbers(case: Case) -> None:
    steps = InnSteps(case)
    steps.override("InnBuffTable", ids.SPILL, modifiers=[])
    steps.override("InnAttributeTable", "Guest_Flow", fractional=False)
    steps.call("mount", ids.PEAK, "inn")
    steps.call("mount", ids.PRICE_WAR, "inn")
    steps.reads("with the peak first", Guest_Flow=23)  # 23 x 1.5 = 34.5, then 34 x 0.7 = 23.8
    steps.call("unmount", ids.PEAK, "inn")
    steps.call("mount", ids.PEAK, "inn")
    steps.reads_exactly("with the price war first", Guest_Flow=24000)  # 23 x 0.7 = 16.1, then 16 x 1.5


@suite.check("INN-13.decimals")
def a_decimal_counts_as_it_is_written(case: Case) -> None:
    steps = InnSteps(case)
    steps.call("mount", ids.PEAK, "inn")
    # As floats, 1000 times each of these comes out just below the whole number.
    add, mul = ({"attribute_id": "Staff_Mood", "operation": kind} for kind in (0, 1))
    steps.override("InnBuffTable", ids.PEAK, modifiers=[add | {"value": -1.005}, mul | {"value": 1.001}])
    steps.reads_exactly("at -1.005 x 1.001 = -1.006005", Staff_Mood=-1006)


@suite.check("INN-13.targets")
def a_modifier_acts_on_its_target_and_on_the_inn_if_projected(case: Case) -> None:
    steps = InnSteps(case).staff(GUO)
    steps.expect("mount", ids.SPILL, "hall", changes=[mounted(ids.SPILL, "hall")])
    steps.reads_exactly("with the spill", "hall", Guest_Flow=16500)
    steps.reads_exactly("with the spill", Guest_Flow=23000)
    steps.call("mount", ids.HAND_PAIN, GUO)
    steps.call("mount", ids.OVERTIME, LI)
    moods = [steps.inn.attribute("Staff_Mood", target) for target in (GUO, LI, BAI, "hall", "inn")]
    case.equal(moods, [-2, -3, 0, 0, -2], "the moods, with one holder off duty")
    steps.override("InnAttributeTable", "Guest_Flow", per_target=False)
    steps.reads_exactly("once the attribute is not per target", Guest_Flow=16500)


@suite.check("INN-14")
def a_new_characters_buff_needs_only_a_row(case: Case) -> None:
    InnSteps(case).staff(JIANG).shows("without the row", tags=[])
    shipped = case.object("config").rows("InnBuffTable")
    steps = reopened_with(case, "next-root")
    case.equal(case.object("config").rows("InnBuffTable")[:-1], shipped, "all but the last row")
    steps.expect("set_on_duty", JIANG, True, changes=[mounted("BUFF_STF_JXH_TRAIT", JIANG)])
    steps.shows("with the row", tags=["#SecurityGuard"])


@suite.check("INN-errors")
def a_bad_argument_gets_its_code_and_changes_nothing(case: Case) -> None:
    steps = InnSteps(case).staff(GUO)
    steps.call("mount", ids.HAND_PAIN, GUO)
    for method in ("mount", "unmount"):
        steps.refuses("unknown_id", method, "BUFF_NONE", "nowhere")
        steps.refuses("bad_target", method, ids.PEAK, "hall")
        steps.refuses("bad_target", method, ids.HAND_PAIN, "inn")
        steps.refuses("bad_target", method, ids.LANTERNS, GUO)
        steps.refuses("bad_target", method, ids.SAN_CRISIS, "")
        steps.refuses("conditional", method, ids.SAN_CRISIS, "inn")
    steps.refuses("not_mounted", "unmount", ids.HAND_PAIN, LI)
    steps.refuses("unknown_id", "set_value", "Staff_Mood", 1)
    steps.refuses("unknown_id", "set_on_duty", "hall", True)
    steps.refuses("unknown_id", "fire", ids.PEAK)
    steps.refuses("bad_argument", "tick", -1)
    steps.expect("tick", 0, changes=[])
    steps.reads("of a value's name", Funds=0)
    case.equal(diagnosed(case), ["bad_argument", "unknown_id"], "the diagnostics of the last two mistakes")
    nowhere = [
        steps.inn.attribute("Guest_Flow", ""),
        steps.inn.thousandths("Guest_Flow", ""),
        steps.inn.tags(""),
    ]
    case.equal([nowhere, diagnosed(case)[2:]], [[0, 0, []], ["bad_target"] * 3], "the queries of no target")
