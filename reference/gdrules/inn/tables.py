"""Declares the tables of the catalog `inn`, and what their rows must keep to."""

from collections.abc import Sequence
from typing import Any

from gdrules.config import WHOLE_TABLE, Table, TableAudit
from gdrules.inn.rows import (
    INN,
    MUL_SCALE,
    Comparison,
    ConflictRule,
    DurationType,
    InnAttributeRow,
    InnBuffRow,
    InnConditionRow,
    InnEventRow,
    InnHoursRow,
    InnModifierRow,
    InnPlacementRow,
    InnStaffRow,
    InnStateRow,
    InnValueRow,
    InnZoneRow,
    Operation,
    TargetType,
)

TAG_PREFIX = "#"
ROUNDING_SLACK = 0.0001  # A value may be this many thousandths off, because it is a float.


def hours_fit_the_day(table: TableAudit[InnHoursRow]) -> None:
    for index, row in table.sound_rows("opens_at", "closes_at", "day_minutes"):
        if not row.opens_at < row.closes_at <= row.day_minutes:
            table.error("out_of_range", index, "closes_at", "must be after the opening, and within the day")


def values_start_in_bounds(table: TableAudit[InnValueRow]) -> None:
    for index, row in table.sound_rows("minimum", "maximum", "start"):
        if not row.minimum <= row.start <= row.maximum:
            message = f"must be in {row.minimum}..{row.maximum}, not {row.start}"
            table.error("out_of_range", index, "start", message)


def tags_are_marked(table: TableAudit[InnBuffRow] | TableAudit[InnStateRow]) -> None:
    for index, row in table.sound_rows("tags"):
        for at, tag in enumerate(row.tags):
            if not tag.startswith(TAG_PREFIX):
                table.error("out_of_range", index, f"tags[{at}]", f'"{tag}" must begin with {TAG_PREFIX}')


def modifiers_are_exact(table: TableAudit[InnBuffRow]) -> None:
    attributes = table.other(ATTRIBUTES).sound_rows("attribute_id", "fractional")
    whole_ids = {row.attribute_id for _, row in attributes if not row.fractional}
    for index, row in table.sound_rows("modifiers"):
        for at, modifier in enumerate(row.modifiers):
            if fault := _modifier_fault(modifier, modifier.attribute_id in whole_ids):
                field = "value" if modifier.value else "amount"
                table.error("out_of_range", index, f"modifiers[{at}].{field}", fault)


def _modifier_fault(modifier: InnModifierRow, is_whole: bool) -> str:
    thousandths = modifier.value_in_thousandths()
    if modifier.value and modifier.amount:
        return "give either value or amount, not both"
    if abs(modifier.value * MUL_SCALE - thousandths) > ROUNDING_SLACK:
        return f"must have at most three decimals, not {modifier.value}"
    if modifier.operation is Operation.MUL:
        figure = modifier.value or modifier.amount
        return f"a Mul must be at least 0, not {figure}" if figure < 0 else ""
    if is_whole and thousandths % MUL_SCALE:
        return f'must be whole, unless the attribute "{modifier.attribute_id}" is made fractional'
    return ""


def only_infinite_buffs_wait_for_repair(table: TableAudit[InnBuffRow]) -> None:
    for index, row in table.sound_rows("duration_type", "repair_only"):
        if row.repair_only and row.duration_type is not DurationType.INFINITE:
            table.error("out_of_range", index, "repair_only", "only an Infinite buff can wait for a repair")


def durations_are_complete(table: TableAudit[InnBuffRow]) -> None:
    for index, row in table.sound_rows("duration_type", "condition"):
        if (row.duration_type is DurationType.CONDITIONAL) != (row.condition is not None):
            message = "a Conditional buff needs a condition, and no other buff may have one"
            table.error("out_of_range", index, "condition", message)
    for index, row in table.sound_rows("duration_type", "duration_minutes", "condition"):
        if row.duration_type is DurationType.TIME and row.duration_minutes < 1:
            message = f"a Time buff must last at least 1 minute, not {row.duration_minutes}"
            table.error("out_of_range", index, "duration_minutes", message)


def conditions_make_sense(table: TableAudit[InnBuffRow]) -> None:
    for index, row in table.sound_rows("condition", "clauses", "target_type"):
        if (condition := row.condition) is None:
            if row.clauses:
                table.error("out_of_range", index, "clauses", "clauses need a condition that combines them")
            continue
        earlier: list[str] = []
        for at, clause in enumerate(row.clauses):
            _check_condition(table, index, f"clauses[{at}]", clause, earlier)
            if clause.clause_id in ("", *earlier):
                message = "must be filled in, and differ from the others"
                table.error("out_of_range", index, f"clauses[{at}].clause_id", message)
            earlier.append(clause.clause_id)
        if _check_condition(table, index, "condition", condition, earlier):
            _check_target(table, index, "condition.target", row.target_type, condition.target)


def _check_condition(
    table: TableAudit[InnBuffRow], index: int, path: str, condition: InnConditionRow, earlier: Sequence[str]
) -> bool:
    """Returns whether it is right. Naming only `earlier` clauses rules out a circle."""
    is_above = condition.comparison is Comparison.ABOVE
    used, unused = ("mount_above", "mount_below") if is_above else ("mount_below", "mount_above")
    threshold = getattr(condition, used)
    if sum(map(bool, (condition.value_id, condition.on_duty, condition.all_of, condition.any_of))) != 1:
        table.error("out_of_range", index, path, "needs exactly one of value_id, on_duty, all_of and any_of")
    elif getattr(condition, unused):
        table.error("out_of_range", index, f"{path}.{unused}", f"this comparison reads {used} instead")
    elif condition.unmount_at > threshold if is_above else condition.unmount_at < threshold:
        message = (
            f"must be at {'most' if is_above else 'least'} {used}, {threshold}, not {condition.unmount_at}"
        )
        table.error("out_of_range", index, f"{path}.unmount_at", message)
    elif unknown := [name for name in condition.all_of + condition.any_of if name not in earlier]:
        table.error("dangling_ref", index, path, f'no clause before it is called "{unknown[0]}"')
    else:
        return True
    return False


def groups_have_one_rule(table: TableAudit[InnBuffRow]) -> None:
    rules: dict[str, ConflictRule] = {}
    for index, row in table.sound_rows("conflict_group", "conflict_rule"):
        if not row.conflict_group:
            if row.conflict_rule is ConflictRule.OVERRIDE:
                table.error("out_of_range", index, "conflict_group", "Override needs a group")
        elif rules.setdefault(row.conflict_group, row.conflict_rule) is not row.conflict_rule:
            message = f'an earlier buff of the group "{row.conflict_group}" has the other rule'
            table.error("out_of_range", index, "conflict_rule", message)


def events_can_place_their_buffs(table: TableAudit[InnEventRow]) -> None:
    buffs = {
        buff.buff_id: buff
        for _, buff in table.other(BUFFS).sound_rows("buff_id", "target_type", "duration_type", "condition")
    }
    for column in ("unmounts", "mounts"):
        for index, row in table.sound_rows(column):
            placements: Sequence[InnPlacementRow] = getattr(row, column)
            for at, placement in enumerate(placements):
                if (buff := buffs.get(placement.buff_id)) is None:
                    continue
                if buff.duration_type is DurationType.CONDITIONAL:
                    message = f'"{buff.buff_id}" is Conditional, so no event can mount or unmount it'
                    table.error("out_of_range", index, f"{column}[{at}].buff_id", message)
                else:
                    _check_target(table, index, f"{column}[{at}].target", buff.target_type, placement.target)


def priorities_differ(table: TableAudit[InnStateRow]) -> None:
    first_rows: dict[int, int] = {}
    for index, row in table.sound_rows("priority"):
        first = first_rows.setdefault(row.priority, index)
        if first != index:
            table.error("duplicate_key", index, "priority", f"repeats {row.priority} of row {first}")


def one_tagless_state_comes_last(table: TableAudit[InnStateRow]) -> None:
    """The state without tags is chosen when no tag matches, so a state below it could never be reached."""
    if not table.is_sound("priority", "tags"):
        return
    tagless = [row for row in table.rows if not row.tags]
    if len(tagless) != 1 or any(row.priority < tagless[0].priority for row in table.rows):
        message = "exactly one state must have no tags, and it must have the lowest priority"
        table.error("out_of_range", WHOLE_TABLE, "tags", message)


def _check_target(table: TableAudit[Any], index: int, field: str, kind: TargetType, target: str) -> None:
    if kind is TargetType.INN:
        if target != INN:
            table.error("out_of_range", index, field, f'an inn buff goes on "{INN}", not on "{target}"')
        return
    roster: TableAudit[Any] = table.other(STAFF) if kind is TargetType.STAFF else table.other(ZONES)
    if roster.is_sound(*roster.spec.key) and target not in map(roster.spec.key_of, roster.rows):
        table.error("dangling_ref", index, field, f'{roster.spec.name} has no "{target}"')


HOURS = Table("InnHoursTable", "hours.tres", InnHoursRow, singleton=True, rules=[hours_fit_the_day])
VALUES = Table("InnValueTable", "values.tres", InnValueRow, key=("value_id",), rules=[values_start_in_bounds])
ATTRIBUTES = Table("InnAttributeTable", "attributes.tres", InnAttributeRow, key=("attribute_id",))
STAFF = Table("InnStaffTable", "staff.tres", InnStaffRow, key=("staff_id",))
ZONES = Table("InnZoneTable", "zones.tres", InnZoneRow, key=("zone_id",))
BUFFS: Table[InnBuffRow] = Table(
    "InnBuffTable",
    "buffs.tres",
    InnBuffRow,
    key=("buff_id",),
    rules=[
        tags_are_marked,
        modifiers_are_exact,
        only_infinite_buffs_wait_for_repair,
        durations_are_complete,
        conditions_make_sense,
        groups_have_one_rule,
    ],
)
EVENTS = Table(
    "InnEventTable",
    "events.tres",
    InnEventRow,
    key=("event_id",),
    may_be_empty=True,
    rules=[events_can_place_their_buffs],
)
STATES: Table[InnStateRow] = Table(
    "InnStateTable",
    "states.tres",
    InnStateRow,
    key=("state_id",),
    rules=[tags_are_marked, priorities_differ, one_tagless_state_comes_last],
)

TABLES = (HOURS, VALUES, ATTRIBUTES, STAFF, ZONES, BUFFS, EVENTS, STATES)
