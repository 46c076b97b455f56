"""Rules 2 to 8: from values, events, staff and time to the state."""

from gdrules.smoke.inn import names as the
from gdrules.smoke.inn.keeper import (
    CLOSING,
    DAY,
    HOUR,
    OPENING,
    Keeper,
    at,
    held,
    mounted,
    reopened_with,
    state,
    unmounted,
)
from gdrules.smoke.inn.names import BAI, CLEANLINESS, GUO, JIANG, LI, NORMAL
from gdsmoke.script import Case, Suite

suite = Suite()

# From the lowest priority up: a command, the tag that it raises, and the state that the tag selects.
LADDER: list[tuple[tuple[str, *tuple[object, ...]], str, str]] = [
    (("fire", "meal_rush"), "#PeakHour", the.NORMAL_PEAK),
    (("set_value", "Security_Level", 39), "#SecurityCrisis", the.SECURITY_WARNING),
    (("fire", "price_war"), "#ReputationCrisis", the.REPUTATION_LIMIT),
    (("set_value", "Ingredient_Stock", 19), "#SupplyCrisis", the.HALF_BUSINESS),
    (("mount", the.CHEF_SULK, LI), "#ChefCrisis", the.HALF_BUSINESS),
    (("set_value", CLEANLINESS, 29), "#SanitationCrisis", the.HALF_BUSINESS),
    (("set_value", CLEANLINESS, 9), "#SanitationCollapse", the.SANITATION_HALT),
    (("fire", "hall_damaged"), "#SecurityCollapse", the.SECURITY_HALT),
    (("set_value", "Public_Opinion", 9), "#PrCollapse", the.FOOD_SAFETY_HALT),
    (("mount", "BUFF_INN_FOOD_VIOLATION", "inn"), "#FoodSafetyViolation", the.FOOD_SAFETY_HALT),
    (("set_value", "Funds", 0), "#Bankruptcy", the.BANKRUPTCY_HALT),
]


@suite.check("INN-2")
def the_highest_state_with_a_tag_is_chosen(case: Case) -> None:
    for command, tag, selected in LADDER:
        keeper = Keeper(case).staff(LI)
        keeper.call(*command)
        keeper.shows(f"with {tag} alone", state=selected)
        case.restart()
    keeper, tags = Keeper(case).staff(LI), []
    for command, tag, selected in LADDER:
        keeper.call(*command)
        tags.append(tag)
        keeper.shows(f"with {tag} over all below it", state=selected, tags=sorted(tags))


@suite.check("INN-3.any")
def one_holder_on_duty_is_enough(case: Case) -> None:
    keeper = Keeper(case).staff(GUO)
    keeper.expect("mount", the.CHEF_SULK, LI, changes=[mounted(the.CHEF_SULK, LI)])
    keeper.call("mount", the.OVERTIME, LI)
    keeper.shows("with the holder off duty", tags=[])
    keeper.reads("with the holder off duty", Staff_Mood=0)
    keeper.expect("set_on_duty", LI, True, changes=[state(NORMAL, the.HALF_BUSINESS)])
    keeper.reads("with the holder on duty", Staff_Mood=-3)
    keeper.expect("set_on_duty", LI, False, changes=[state(the.HALF_BUSINESS, NORMAL)])


@suite.check("INN-3.all")
def everyone_on_duty_must_hold_it(case: Case) -> None:
    keeper = Keeper(case)
    keeper.call("mount", the.SWORN_KIN, GUO)
    keeper.shows("with nobody on duty", tags=[])
    keeper.staff(GUO).shows("with one of one", tags=["#UnitedFront"])
    keeper.call("mount", the.SWORN_KIN, JIANG)
    keeper.staff(LI).shows("with one of two, and a holder off duty", tags=[])
    keeper.reads("with one of two", Staff_Mood=0)
    keeper.call("mount", the.SWORN_KIN, LI)
    keeper.shows("with two of two", tags=["#UnitedFront"])
    keeper.reads("with two of two", Staff_Mood=1 + 1)


@suite.check("INN-3.weighted")
def the_holders_need_half_the_weight_on_duty(case: Case) -> None:
    keeper = Keeper(case).staff(GUO, LI)
    keeper.call("mount", the.COLD, GUO)
    keeper.call("mount", the.COLD, BAI)
    keeper.shows("with half the heads, but a weight of 1 in 3", tags=[])
    keeper.call("unmount", the.COLD, GUO)
    keeper.staff(BAI).shows("with 3 in 6", tags=["#LaoBaiActive", "#SecurityGuard", "#ShortHanded"])
    keeper.staff(JIANG).shows("with 3 in 7", tags=["#LaoBaiActive", "#SecurityGuard"])


@suite.check("INN-4")
def the_state_is_frozen_from_closing_until_opening(case: Case) -> None:
    keeper = Keeper(case)
    gauges = (CLEANLINESS, "Security_Level", "Funds", "Ingredient_Stock", "Public_Opinion")
    start = {"clock": OPENING, "state": NORMAL, "tags": [], "on_duty": [], "buffs": []}
    case.equal(keeper.inn.snapshot(), start | {"values": dict.fromkeys(gauges, 80)}, "the start")
    keeper.wait_until(CLOSING - 1)
    keeper.call("fire", "hall_damaged")
    keeper.shows("in the last open minute", state=the.SECURITY_HALT)
    keeper.wait_until(CLOSING)
    keeper.expect("fire", "hall_repaired", changes=[unmounted(the.SEC_COLLAPSE)])
    keeper.expect("tick", 8 * HOUR - 1, changes=[])
    keeper.shows("at 05:59", clock=OPENING - 1, state=the.SECURITY_HALT, tags=[])
    keeper.expect("tick", 1, changes=[state(the.SECURITY_HALT, NORMAL)])
    keeper.call("set_value", "Funds", 101)
    keeper.call("set_value", CLEANLINESS, -1)
    keeper.shows("out of bounds", values=dict.fromkeys(gauges, 80) | {"Funds": 100, CLEANLINESS: 0})


@suite.check("INN-5")
def a_value_must_cross_the_whole_band(case: Case) -> None:
    keeper = Keeper(case)
    begins = [mounted(the.SAN_CRISIS), state(NORMAL, the.HALF_BUSINESS)]
    ends = [unmounted(the.SAN_CRISIS), state(the.HALF_BUSINESS, NORMAL)]
    for amount, changes in ((30, []), (29, begins), (30, []), (39, []), (40, ends), (39, []), (29, begins)):
        keeper.expect("set_value", CLEANLINESS, amount, changes=changes)


@suite.check("INN-6")
def conditions_are_followed_in_table_order_and_from_the_start(case: Case) -> None:
    keeper = Keeper(case)
    both = [mounted(the.SAN_COLLAPSE), mounted(the.SAN_CRISIS), state(NORMAL, the.SANITATION_HALT)]
    keeper.expect("set_value", CLEANLINESS, 0, changes=both)
    keeper.expect("tick", 2 * DAY, changes=[])
    keeper.shows("while they hold", buffs=[held(the.SAN_COLLAPSE), held(the.SAN_CRISIS)])
    keeper = reopened_with(case, "dirty-root")
    keeper.shows("when cleanliness starts at 29", state=the.HALF_BUSINESS, buffs=[held(the.SAN_CRISIS)])
    keeper.expect("tick", 1, changes=[])


@suite.check("INN-7")
def events_unmount_and_mount(case: Case) -> None:
    keeper = Keeper(case)
    keeper.expect("fire", "hall_repaired", changes=[])
    keeper.call("mount", the.LANTERNS, "hall")
    damage = [unmounted(the.LANTERNS, "hall"), mounted(the.SEC_COLLAPSE), state(NORMAL, the.SECURITY_HALT)]
    keeper.expect("fire", "hall_damaged", changes=damage)
    keeper.expect("tick", 30 * DAY, changes=[])
    keeper.expect("fire", "price_war", changes=[mounted(the.PRICE_WAR)])
    repair = [unmounted(the.SEC_COLLAPSE), state(the.SECURITY_HALT, the.REPUTATION_LIMIT)]
    keeper.expect("fire", "hall_repaired", changes=repair)


@suite.check("INN-8")
def timers_run_out_wherever_their_buffs_are(case: Case) -> None:
    keeper = Keeper(case).staff(GUO)
    keeper.call("fire", "meal_rush")
    keeper.expect("tick", 119, changes=[])
    keeper.shows("with a minute to go", buffs=[held(the.PEAK, minutes=1)])
    keeper.expect("tick", 1, changes=[unmounted(the.PEAK), state(the.NORMAL_PEAK, NORMAL)])

    keeper.call("fire", "hall_damaged")
    keeper.call("mount", the.PATROL, GUO)
    keeper.call("mount", the.HAND_PAIN, LI)
    keeper.expect("tick", 60, changes=[unmounted(the.PATROL, GUO)])  # It was suspended.
    keeper.expect("tick", 30, changes=[unmounted(the.HAND_PAIN, LI)])  # Its holder is off duty.
    keeper.call("fire", "hall_repaired")

    # The clock moves first, so what runs out at 22:00 finds the inn closed.
    keeper.wait_until(CLOSING - 180)
    keeper.call("fire", "price_war")
    keeper.expect("tick", 180, changes=[unmounted(the.PRICE_WAR)])
    # Expiry comes before the decision, so what runs out at 06:00 selects nothing.
    keeper.wait_until(OPENING - 120)
    keeper.call("fire", "meal_rush")
    keeper.expect("tick", 120, changes=[unmounted(the.PEAK), state(the.REPUTATION_LIMIT, NORMAL)])


@suite.check("INN-8.year")
def a_long_tick_skips_the_quiet_minutes_but_no_change(case: Case) -> None:
    keeper = Keeper(case)
    keeper.wait_until(CLOSING - 150)
    keeper.call("fire", "price_war")
    keeper.call("fire", "meal_rush")
    changes = [
        *at(CLOSING - 30, unmounted(the.PEAK)),
        *at(CLOSING + 30, unmounted(the.PRICE_WAR)),
        *at(OPENING, state(the.REPUTATION_LIMIT, NORMAL)),
    ]
    keeper.expect("tick", 365 * DAY, changes=changes)
    # No loop over the minutes, or even the days, would ever get through this one.
    keeper.expect("tick", 2**63 - 1, changes=[])
    keeper.shows("at the end of time", clock=(CLOSING - 150 + 2**63 - 1) % DAY)
