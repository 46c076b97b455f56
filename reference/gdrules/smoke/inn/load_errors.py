"""Checks each way in which the inn's own rules refuse a table, and the nearest row that they accept."""

from gdrules.config import WHOLE_TABLE
from gdrules.inn.rows import ConflictRule, DurationType, Operation, TargetType
from gdrules.results import Plain
from gdrules.smoke.inn import ids
from gdrules.smoke.steps import DANGLING, DUPLICATE, RANGE, RowValidator
from gdsmoke.script import Case, Suite

suite = Suite()


BUFF: Plain = {"buff_id": "BUFF_PROBE", "duration_type": DurationType.INFINITE.value}
TIMED = BUFF | {"duration_type": DurationType.TIME.value}
CONDITIONAL = BUFF | {"duration_type": DurationType.CONDITIONAL.value}
OVERRIDING = BUFF | {"conflict_rule": ConflictRule.OVERRIDE.value}
BAND: Plain = {"value_id": "Funds", "mount_below": 30, "unmount_at": 30}
MUL: Plain = {"attribute_id": "Guest_Flow", "operation": Operation.MUL.value}


@suite.check("INN-load.buffs")
def buffs(case: Case) -> None:
    validator = RowValidator(case, "InnBuffTable")
    validator.refuses(DUPLICATE, "buff_id", BUFF, BUFF)
    validator.accepts(BUFF | {"category": 7})
    validator.refuses(RANGE, "category", BUFF | {"category": 8})
    validator.refuses(RANGE, "tags[1]", BUFF | {"tags": ["#A", "B#"]})
    validator.accepts(TIMED | {"duration_minutes": 1})
    validator.refuses(RANGE, "duration_minutes", TIMED | {"duration_minutes": 0})
    validator.accepts(BUFF | {"modifiers": [MUL | {"amount": 0}]})
    validator.refuses(RANGE, "modifiers[0].amount", BUFF | {"modifiers": [MUL | {"amount": -1}]})
    validator.refuses(
        DANGLING, "modifiers[0].attribute_id", BUFF | {"modifiers": [{"attribute_id": "Funds"}]}
    )
    adding = BUFF | {"buff_id": "BUFF_ADDS", "conflict_group": "B"}
    validator.accepts(OVERRIDING | {"conflict_group": "A"}, adding)
    validator.refuses(RANGE, "conflict_rule", OVERRIDING | {"conflict_group": "B"}, adding)
    validator.refuses(RANGE, "conflict_group", OVERRIDING)
    validator.refuses(RANGE, "repair_only", TIMED | {"duration_minutes": 1, "repair_only": True})
    validator.refuses(DANGLING, "suspension_stops[0]", BUFF | {"suspension_stops": ["Funds"]})


@suite.check("INN-load.conditions")
def conditions(case: Case) -> None:
    validator = RowValidator(case, "InnBuffTable")
    validator.accepts(CONDITIONAL | {"condition": BAND})
    validator.refuses(RANGE, "condition", CONDITIONAL)
    validator.refuses(RANGE, "condition", BUFF | {"condition": BAND})
    validator.refuses(RANGE, "condition", TIMED | {"condition": BAND})
    for category, field, condition in (
        (RANGE, "condition", {}),
        (RANGE, "condition", BAND | {"on_duty": ids.BAI}),
        (RANGE, "condition.unmount_at", BAND | {"unmount_at": 29}),
        (RANGE, "condition.target", BAND | {"target": "hall"}),
        (DANGLING, "condition.value_id", BAND | {"value_id": "Guest_Flow"}),
        (DANGLING, "condition.on_duty", {"on_duty": "hall"}),
    ):
        validator.refuses(category, field, CONDITIONAL | {"condition": condition})
    on_zone = CONDITIONAL | {"target_type": TargetType.ZONE.value}
    validator.accepts(on_zone | {"condition": BAND | {"target": "hall"}})
    validator.refuses(DANGLING, "condition.target", on_zone | {"condition": BAND | {"target": ids.BAI}})


@suite.check("INN-load.decimals")
def decimals(case: Case) -> None:
    validator, add = RowValidator(case, "InnBuffTable"), {"attribute_id": "Guest_Flow"}
    validator.accepts(BUFF | {"modifiers": [MUL | {"value": 0.001}, add | {"value": -999999.999}]})
    for modifier in (
        MUL | {"value": -0.001},
        MUL | {"value": 0.0005},
        add | {"value": 1000000.5},
        add | {"value": 1.0, "amount": 1},
    ):
        validator.refuses(RANGE, "modifiers[0].value", BUFF | {"modifiers": [modifier]})
    config, whole = case.object("config"), {"attribute_id": "Staff_Mood"}
    case.equal(
        config.set_override("InnAttributeTable", "fractional", False, "Staff_Mood"), "ok", "an override"
    )
    validator.accepts(BUFF | {"modifiers": [whole | {"value": -6.0}, MUL | whole | {"value": 0.7}]})
    validator.refuses(RANGE, "modifiers[0].value", BUFF | {"modifiers": [whole | {"value": -6.5}]})


@suite.check("INN-load.clauses")
def clauses(case: Case) -> None:
    validator = RowValidator(case, "InnBuffTable")
    above: Plain = {"value_id": "Funds", "comparison": 1, "mount_above": 30, "unmount_at": 30}
    first, combined = above | {"clause_id": "a"}, CONDITIONAL | {"condition": {"any_of": ["a"]}}
    validator.accepts(combined | {"clauses": [first]})
    validator.refuses(RANGE, "clauses", BUFF | {"clauses": [first]})
    validator.refuses(DANGLING, "condition", combined)
    for category, field, clause in (
        (RANGE, ".clause_id", first),
        (RANGE, ".clause_id", above),
        (RANGE, ".unmount_at", above | {"clause_id": "b", "unmount_at": 31}),
        (RANGE, ".mount_below", above | {"clause_id": "b", "mount_below": 1}),
        (RANGE, ".mount_above", above | {"clause_id": "b", "comparison": 0}),
        (RANGE, "", {"clause_id": "b", "all_of": ["a"], "any_of": ["a"]}),
        (DANGLING, "", {"clause_id": "b", "all_of": ["a", "b"]}),
    ):
        validator.refuses(category, f"clauses[1]{field}", combined | {"clauses": [first, clause]})


@suite.check("INN-load.events")
def events(case: Case) -> None:
    validator = RowValidator(case, "InnEventTable")
    validator.accepts()
    for column in ("mounts", "unmounts"):
        for category, field, placement in (
            (DANGLING, "buff_id", {"buff_id": "BUFF_NONE"}),
            (RANGE, "buff_id", {"buff_id": ids.SAN_CRISIS}),
            (RANGE, "target", {"buff_id": ids.PEAK, "target": "hall"}),
            (DANGLING, "target", {"buff_id": ids.HAND_PAIN, "target": "hall"}),
        ):
            validator.refuses(category, f"{column}[0].{field}", {"event_id": "probe", column: [placement]})


@suite.check("INN-load.states")
def states(case: Case) -> None:
    validator = RowValidator(case, "InnStateTable")
    normal: Plain = {"state_id": "NORMAL", "priority": 0}
    peak: Plain = {"state_id": "PEAK", "priority": 1, "tags": ["#PeakHour"]}
    validator.accepts(normal, peak)
    validator.refuses(DUPLICATE, "priority", normal, peak | {"priority": 0})
    validator.refuses(RANGE, "tags[0]", normal, peak | {"tags": ["PeakHour"]})
    for rows in ([peak], [normal, peak | {"tags": []}], [normal, peak | {"priority": -1}]):
        validator.refuses(RANGE, "tags", *rows, row=WHOLE_TABLE)


@suite.check("INN-load.bounds")
def bounds(case: Case) -> None:
    hours, day = RowValidator(case, "InnHoursTable"), {"opens_at": 0, "closes_at": 60, "day_minutes": 60}
    hours.accepts(day)
    hours.refuses(RANGE, "closes_at", day | {"opens_at": 60})
    hours.refuses(RANGE, "closes_at", day | {"closes_at": 61})
    values, row = RowValidator(case, "InnValueTable"), {"value_id": "Funds", "minimum": 1, "maximum": 1}
    values.accepts(row | {"start": 1})
    values.refuses(RANGE, "start", row | {"start": 0})
    values.refuses(RANGE, "start", row | {"start": 2})


@suite.check("INN-load.no_cascade")
def a_target_is_not_looked_for_among_invalid_ids(case: Case) -> None:
    config = case.object("config")
    config.write_copy(case.data_root, ["staff.tres"])
    errors = [(error["category"], error["table"]) for error in config.load_copy()]
    case.equal(errors, [("file_missing", "InnStaffTable")], "the errors without the staff")
