"""Checks rules 2 to 8: how values, events, staff and time lead to the state."""

from gdrules.smoke.inn import ids
from gdrules.smoke.inn.ids import BAI, CLEANLINESS, GUO, JIANG, LI, NORMAL
from gdrules.smoke.inn.steps import (
    CLOSING,
    DAY,
    HOUR,
    OPENING,
    InnSteps,
    at,
    held,
    mounted,
    reopened_with,
    state,
    unmounted,
)
from gdsmoke.script import Case, Suite

suite = Suite()

# From the lowest priority up, each entry is a command, the tag that it raises, and the state that the tag
# selects.
BY_PRIORITY: list[tuple[tuple[str, *tuple[object, ...]], str, str]] = [
    (("fire", "meal_rush"), "#PeakHour", ids.NORMAL_PEAK),
    (("set_value", "Security_Level", 39), "#SecurityCrisis", ids.SECURITY_WARNING),
    (("fire", "price_war"), "#ReputationCrisis", ids.REPUTATION_LIMIT),
    (("set_value", "Ingredient_Stock", 19), "#SupplyCrisis", ids.HALF_BUSINESS),
    (("mount", ids.CHEF_SULK, LI), "#ChefCrisis", ids.HALF_BUSINESS),
    (("set_value", CLEANLINESS, 29), "#SanitationCrisis", ids.HALF_BUSINESS),
    (("set_value", CLEANLINESS, 9), "#SanitationCollapse", ids.SANITATION_HALT),
    (("fire", "hall_damaged"), "#SecurityCollapse", ids.SECURITY_HALT),
    (("set_value", "Public_Opinion", 9), "#PrCollapse", ids.FOOD_SAFETY_HALT),
    (("mount", "BUFF_INN_FOOD_VIOLATION", "inn"), "#FoodSafetyViolation", ids.FOOD_SAFETY_HALT),
    (("set_value", "Funds", 0), "#Bankruptcy", ids.BANKRUPTCY_HALT),
]


@suite.check("INN-2")
def the_highest_state_with_a_tag_is_chosen(case: Case) -> None:
    for command, tag, selected in BY_PRIORITY:
        steps = InnSteps(case).staff(LI)
        steps.call(*command)
        steps.shows(f"with {tag} alone", state=selected)
        case.restart()
    steps, tags = InnSteps(case).staff(LI), []
    for command, tag, selected in BY_PRIORITY:
        steps.call(*command)
        tags.append(tag)
        steps.shows(f"with {tag} over all below it", state=selected, tags=sorted(tags))


@suite.check("INN-3.any")
def one_holder_on_duty_is_enough(case: Case) -> None:
    steps = InnSteps(case).staff(GUO)
    steps.expect("mount", ids.CHEF_SULK, LI, changes=[mounted(ids.CHEF_SULK, LI)])
    steps.call("mount", ids.OVERTIME, LI)
    steps.shows("with the holder off duty", tags=[])
    steps.reads("with the holder off duty", Staff_Mood=0)
    steps.expect("set_on_duty", LI, True, changes=[state(NORMAL, ids.HALF_BUSINESS)])
    steps.reads("with the holder on duty", Staff_Mood=-3)
    steps.expect("set_on_duty", LI, False, changes=[state(ids.HALF_BUSINESS, NORMAL)])


@suite.check("INN-3.all")
def everyone_on_duty_must_hold_it(case: Case) -> None:
    steps = InnSteps(case)
    steps.call("mount", ids.SWORN_KIN, GUO)
    steps.shows("with nobody on duty", tags=[])
    steps.staff(GUO).shows("with one of one", tags=["#UnitedFront"])
    steps.call("mount", ids.SWORN_KIN, JIANG)
    steps.staff(LI).shows("with one of two, and a holder off duty", tags=[])
    steps.reads("with one of two", Staff_Mood=0)
    steps.call("mount", ids.SWORN_KIN, LI)
    steps.shows("with two of two", tags=["#UnitedFront"])
    steps.reads("with two of two", Staff_Mood=1 + 1)


@suite.check("INN-3.weighted")
def the_holders_need_half_the_weight_on_duty(case: Case) -> None:
    steps = InnSteps(case).staff(GUO, LI)
    steps.call("mount", ids.COLD, GUO)
    steps.call("mount", ids.COLD, BAI)
    steps.shows("with half the heads, but a weight of 1 in 3", tags=[])
    steps.call("unmount", ids.COLD, GUO)
    steps.staff(BAI).shows("with 3 in 6", tags=["#LaoBaiActive", "#SecurityGuard", "#ShortHanded"])
    steps.staff(JIANG).shows("with 3 in 7", tags=["#LaoBaiActive", "#SecurityGuard"])


@suite.check("INN-3.zones")
def a_zone_s_tags_stay_in_the_zone(case: Case) -> None:
    steps = InnSteps(case)
    steps.call("mount", ids.SPILL, "hall")
    steps.shows("with a spill in the hall", state=NORMAL, tags=[])
    case.equal([steps.inn.tags("hall"), steps.inn.tags()], [["#SanitationCrisis"], []], "the tags")
    steps.override("InnZoneTable", "hall", keeps_tags=False)
    steps.shows("once the hall does not keep them", state=ids.HALF_BUSINESS)


@suite.check("INN-4")
def the_state_is_frozen_from_closing_until_opening(case: Case) -> None:
    steps = InnSteps(case)
    value_ids = (CLEANLINESS, "Security_Level", "Funds", "Ingredient_Stock", "Public_Opinion")
    start = {"clock": OPENING, "state": NORMAL, "tags": [], "on_duty": [], "buffs": []}
    case.equal(steps.inn.snapshot(), start | {"values": dict.fromkeys(value_ids, 80)}, "the start")
    steps.wait_until(CLOSING - 1)
    steps.call("fire", "hall_damaged")
    steps.shows("in the last open minute", state=ids.SECURITY_HALT)
    steps.wait_until(CLOSING)
    steps.expect("fire", "hall_repaired", changes=[unmounted(ids.SEC_COLLAPSE)])
    steps.expect("tick", 8 * HOUR - 1, changes=[])
    steps.shows("at 05:59", clock=OPENING - 1, state=ids.SECURITY_HALT, tags=[])
    steps.expect("tick", 1, changes=[state(ids.SECURITY_HALT, NORMAL)])
    steps.call("set_value", "Funds", 101)
    steps.call("set_value", CLEANLINESS, -1)
    steps.shows("out of bounds", values=dict.fromkeys(value_ids, 80) | {"Funds": 100, CLEANLINESS: 0})


@suite.check("INN-5")
def a_value_must_cross_the_whole_band(case: Case) -> None:
    steps = InnSteps(case)
    begins = [mounted(ids.SAN_CRISIS), state(NORMAL, ids.HALF_BUSINESS)]
    ends = [unmounted(ids.SAN_CRISIS), state(ids.HALF_BUSINESS, NORMAL)]
    for amount, changes in ((30, []), (29, begins), (30, []), (39, []), (40, ends), (39, []), (29, begins)):
        steps.expect("set_value", CLEANLINESS, amount, changes=changes)


@suite.check("INN-6")
def conditions_are_followed_in_table_order_and_from_the_start(case: Case) -> None:
    steps = InnSteps(case)
    both = [mounted(ids.SAN_COLLAPSE), mounted(ids.SAN_CRISIS), state(NORMAL, ids.SANITATION_HALT)]
    steps.expect("set_value", CLEANLINESS, 0, changes=both)
    steps.expect("tick", 2 * DAY, changes=[])
    steps.shows("while they hold", buffs=[held(ids.SAN_COLLAPSE), held(ids.SAN_CRISIS)])
    steps = reopened_with(case, "dirty-root")
    steps.shows("when cleanliness starts at 29", state=ids.HALF_BUSINESS, buffs=[held(ids.SAN_CRISIS)])
    steps.expect("tick", 1, changes=[])


@suite.check("INN-6.combined")
def conditions_compare_either_way_and_combine(case: Case) -> None:
    # The till lures thieves while Funds are above 90, until 85, and neither Bai nor Guo is on duty.
    steps = InnSteps(case).staff(LI)
    begins = [mounted(ids.OPEN_TILL), state(NORMAL, ids.SECURITY_WARNING)]
    ends = [unmounted(ids.OPEN_TILL), state(ids.SECURITY_WARNING, NORMAL)]
    for amount, changes in ((90, []), (91, begins), (86, []), (85, ends), (90, []), (91, begins)):
        steps.expect("set_value", "Funds", amount, changes=changes)
    steps.expect("set_on_duty", GUO, True, changes=ends)
    steps.staff(BAI).expect("set_on_duty", GUO, False, changes=[])
    steps.expect("set_on_duty", BAI, False, changes=[unmounted(ids.GUARD, BAI), *begins])
    # Within the band the answer is undecided, which cannot mount the buff again.
    steps.call("set_value", "Funds", 88)
    steps.expect("set_on_duty", GUO, True, changes=ends)
    steps.expect("set_on_duty", GUO, False, changes=[])


@suite.check("INN-7")
def events_unmount_and_mount(case: Case) -> None:
    steps = InnSteps(case)
    steps.expect("fire", "hall_repaired", changes=[])
    steps.call("mount", ids.LANTERNS, "hall")
    damage = [unmounted(ids.LANTERNS, "hall"), mounted(ids.SEC_COLLAPSE), state(NORMAL, ids.SECURITY_HALT)]
    steps.expect("fire", "hall_damaged", changes=damage)
    steps.expect("tick", 30 * DAY, changes=[])
    steps.refuses("repair_only", "unmount", ids.SEC_COLLAPSE, "inn")
    steps.expect("fire", "price_war", changes=[mounted(ids.PRICE_WAR)])
    repair = [unmounted(ids.SEC_COLLAPSE), state(ids.SECURITY_HALT, ids.REPUTATION_LIMIT)]
    steps.expect("fire", "hall_repaired", changes=repair)


@suite.check("INN-8")
def timers_run_out_wherever_their_buffs_are(case: Case) -> None:
    steps = InnSteps(case).staff(GUO)
    steps.call("fire", "meal_rush")
    steps.expect("tick", 119, changes=[])
    steps.shows("with a minute to go", buffs=[held(ids.PEAK, minutes=1)])
    steps.expect("tick", 1, changes=[unmounted(ids.PEAK), state(ids.NORMAL_PEAK, NORMAL)])

    steps.call("fire", "hall_damaged")
    steps.call("mount", ids.PATROL, GUO)
    steps.call("mount", ids.HAND_PAIN, LI)
    steps.expect("tick", 60, changes=[unmounted(ids.PATROL, GUO)])  # It was suspended.
    steps.expect("tick", 30, changes=[unmounted(ids.HAND_PAIN, LI)])  # Its holder is off duty.
    steps.call("fire", "hall_repaired")

    # The clock moves first, so what runs out at 22:00 finds the inn closed.
    steps.wait_until(CLOSING - 180)
    steps.call("fire", "price_war")
    steps.expect("tick", 180, changes=[unmounted(ids.PRICE_WAR)])
    # Expiry comes before the decision, so what runs out at 06:00 selects nothing.
    steps.wait_until(OPENING - 120)
    steps.call("fire", "meal_rush")
    steps.expect("tick", 120, changes=[unmounted(ids.PEAK), state(ids.REPUTATION_LIMIT, NORMAL)])


@suite.check("INN-8.year")
def a_long_tick_skips_the_quiet_minutes_but_no_change(case: Case) -> None:
    steps = InnSteps(case)
    steps.wait_until(CLOSING - 150)
    steps.call("fire", "price_war")
    steps.call("fire", "meal_rush")
    changes = [
        *at(CLOSING - 30, unmounted(ids.PEAK)),
        *at(CLOSING + 30, unmounted(ids.PRICE_WAR)),
        *at(OPENING, state(ids.REPUTATION_LIMIT, NORMAL)),
    ]
    steps.expect("tick", 365 * DAY, changes=changes)
    # No loop over the minutes, or even the days, would ever get through this one.
    steps.expect("tick", 2**63 - 1, changes=[])
    steps.shows("at the end of time", clock=(CLOSING - 150 + 2**63 - 1) % DAY)
