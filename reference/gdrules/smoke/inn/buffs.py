"""Rules 1 and 9 to 14: instances, conflicts and attributes. Also each error code."""

from gdrules.smoke.inn import names as the
from gdrules.smoke.inn.keeper import (
    DAY,
    Keeper,
    held,
    mounted,
    reopened_with,
    resumed,
    state,
    suspended,
    unmounted,
)
from gdrules.smoke.inn.names import BAI, GUO, JIANG, LI, NORMAL
from gdrules.smoke.steps import diagnosed
from gdsmoke.script import Case, Suite

suite = Suite()


@suite.check("INN-1")
def buffs_go_on_the_inn_on_staff_and_on_zones(case: Case) -> None:
    keeper = Keeper(case).staff(GUO)
    keeper.expect("mount", the.LANTERNS, "hall", changes=[mounted(the.LANTERNS, "hall")])
    keeper.expect("mount", the.HAND_PAIN, GUO, changes=[mounted(the.HAND_PAIN, GUO)])
    keeper.call("mount", the.PEAK, "inn")
    buffs = [held(the.LANTERNS, "hall"), held(the.HAND_PAIN, GUO, 90), held(the.PEAK, "inn", 120)]
    keeper.shows("with all three", buffs=buffs, tags=["#Festive", "#PeakHour", "#StaffMoodDown"])
    keeper.expect("unmount", the.LANTERNS, "hall", changes=[unmounted(the.LANTERNS, "hall")])
    keeper.shows("without the lanterns", buffs=buffs[1:], tags=["#PeakHour", "#StaffMoodDown"])


@suite.check("INN-9")
def remounting_only_restarts_the_timer(case: Case) -> None:
    keeper = Keeper(case)
    keeper.call("mount", the.HAND_PAIN, GUO)
    keeper.call("mount", the.HAND_PAIN, LI)
    keeper.call("tick", 50)
    keeper.expect("mount", the.HAND_PAIN, GUO, changes=[])
    keeper.shows("after a remount", buffs=[held(the.HAND_PAIN, GUO, 90), held(the.HAND_PAIN, LI, 40)])
    keeper.refuses("conditional", "mount", the.SAN_CRISIS, "inn")
    keeper.staff(BAI).refuses("conditional", "unmount", the.GUARD, BAI)


@suite.check("INN-10")
def a_higher_priority_suspends_until_it_goes(case: Case) -> None:
    keeper = Keeper(case)
    keeper.call("fire", "hall_damaged")
    keeper.expect("set_on_duty", BAI, True, changes=[mounted(the.GUARD, BAI), suspended(the.GUARD, BAI)])
    buffs = [held(the.SEC_COLLAPSE), held(the.GUARD, BAI, suspended=True)]
    keeper.shows("in the collapse", tags=["#SecurityCollapse"], buffs=buffs)
    keeper.reads("in the collapse", Security_Decay_Rate=4, Security_Recovery=1)
    repair = [unmounted(the.SEC_COLLAPSE), resumed(the.GUARD, BAI), state(the.SECURITY_HALT, NORMAL)]
    keeper.expect("fire", "hall_repaired", changes=repair)
    keeper.reads("after the repair", Security_Decay_Rate=0, Security_Recovery=1 + 6)


@suite.check("INN-10.tie")
def of_equals_on_duty_the_newest_wins(case: Case) -> None:
    keeper = Keeper(case).staff(BAI, LI)
    keeper.expect("mount", the.PATROL, GUO, changes=[mounted(the.PATROL, GUO)])
    keeper.expect("set_on_duty", GUO, True, changes=[suspended(the.GUARD, BAI)])
    keeper.expect("mount", the.PATROL, LI, changes=[mounted(the.PATROL, LI), suspended(the.PATROL, GUO)])
    keeper.reads("with two patrols and the guard", Security_Recovery=1 + 2)
    keeper.expect("mount", the.PATROL, GUO, changes=[])  # A remount is not newer.
    keeper.expect("set_on_duty", LI, False, changes=[resumed(the.PATROL, GUO)])
    ends = [unmounted(the.PATROL, GUO), unmounted(the.PATROL, LI), resumed(the.GUARD, BAI)]
    keeper.expect("tick", 60, changes=ends)


@suite.check("INN-11")
def the_guard_comes_and_goes_with_bai_zhantang(case: Case) -> None:
    keeper = Keeper(case).staff(LI)
    keeper.expect("set_on_duty", BAI, True, changes=[mounted(the.GUARD, BAI)])
    keeper.expect("set_on_duty", BAI, True, changes=[])
    keeper.shows("on guard", tags=["#LaoBaiActive", "#SecurityGuard"], on_duty=[BAI, LI], state=NORMAL)
    keeper.reads("on guard", Security_Decay_Rate=4 * 0, Security_Recovery=1 + 6)
    keeper.expect("set_on_duty", BAI, False, changes=[unmounted(the.GUARD, BAI)])
    keeper.reads("off guard", Security_Decay_Rate=4, Security_Recovery=1)


@suite.check("INN-12")
def buffs_of_an_add_group_sum_and_share_their_tag(case: Case) -> None:
    keeper = Keeper(case).staff(GUO, LI)
    keeper.call("mount", the.HAND_PAIN, GUO)
    keeper.expect("mount", the.OVERTIME, LI, changes=[mounted(the.OVERTIME, LI)])
    keeper.reads("with both", Staff_Mood=-5)
    keeper.shows("with both", tags=["#StaffMoodDown"])
    keeper.call("unmount", the.HAND_PAIN, GUO)
    keeper.reads("with one", Staff_Mood=-3)
    keeper.shows("with one", tags=["#StaffMoodDown"])
    keeper.call("unmount", the.OVERTIME, LI)
    keeper.shows("with neither", tags=[])


@suite.check("INN-13")
def adds_come_first_and_each_mul_truncates_toward_zero(case: Case) -> None:
    keeper = Keeper(case).staff(LI)
    keeper.call("mount", the.PEAK, "inn")
    keeper.call("mount", the.LANTERNS, "hall")
    keeper.reads("with an Add after a Mul", Guest_Flow=40)  # (23 + 4) x 1.5 = 40.5
    keeper.call("unmount", the.LANTERNS, "hall")
    keeper.call("mount", the.PRICE_WAR, "inn")
    keeper.reads("with the peak first", Guest_Flow=23)  # 23 x 1.5 = 34.5, then 34 x 0.7 = 23.8
    keeper.call("unmount", the.PEAK, "inn")
    keeper.call("mount", the.PEAK, "inn")
    keeper.reads("with the price war first", Guest_Flow=24)  # 23 x 0.7 = 16.1, then 16 x 1.5 = 24
    keeper.call("mount", the.COLD, LI)
    keeper.call("mount", the.OVERTIME, LI)
    keeper.reads("below zero", Staff_Mood=-4)  # -3 x 1.5 = -4.5
    values = keeper.inn.snapshot()["values"]
    keeper.staff(BAI).call("tick", DAY)
    keeper.shows("after a day of Security_Recovery", values=values)


@suite.check("INN-14")
def a_new_characters_buff_needs_only_a_row(case: Case) -> None:
    Keeper(case).staff(JIANG).shows("without the row", tags=[])
    shipped = case.object("config").rows("InnBuffTable")
    keeper = reopened_with(case, "next-root")
    case.equal(case.object("config").rows("InnBuffTable")[:-1], shipped, "all but the last row")
    keeper.expect("set_on_duty", JIANG, True, changes=[mounted("BUFF_STF_JXH_TRAIT", JIANG)])
    keeper.shows("with the row", tags=["#SecurityGuard"])


@suite.check("INN-errors")
def a_bad_argument_gets_its_code_and_changes_nothing(case: Case) -> None:
    keeper = Keeper(case).staff(GUO)
    keeper.call("mount", the.HAND_PAIN, GUO)
    for method in ("mount", "unmount"):
        keeper.refuses("unknown_id", method, "BUFF_NONE", "nowhere")
        keeper.refuses("bad_target", method, the.PEAK, "hall")
        keeper.refuses("bad_target", method, the.HAND_PAIN, "inn")
        keeper.refuses("bad_target", method, the.LANTERNS, GUO)
        keeper.refuses("bad_target", method, the.SAN_CRISIS, "")
        keeper.refuses("conditional", method, the.SAN_CRISIS, "inn")
    keeper.refuses("not_mounted", "unmount", the.HAND_PAIN, LI)
    keeper.refuses("unknown_id", "set_value", "Staff_Mood", 1)
    keeper.refuses("unknown_id", "set_on_duty", "hall", True)
    keeper.refuses("unknown_id", "fire", the.PEAK)
    keeper.refuses("bad_argument", "tick", -1)
    keeper.expect("tick", 0, changes=[])
    keeper.reads("of a value's name", Funds=0)
    case.equal(diagnosed(case), ["bad_argument", "unknown_id"], "the diagnostics of the last two mistakes")
