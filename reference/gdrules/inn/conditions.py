"""Answers whether a Conditional buff should be mounted."""

from collections.abc import Collection, Mapping
from enum import IntEnum

from gdrules.inn.rows import Comparison, InnConditionRow


class Answer(IntEnum):
    """In this order, "and" is the least of some answers, "or" the greatest, and "not" the opposite."""

    NO = -1
    UNDECIDED = 0  # A value lies between its two thresholds, so the buff stays as it is.
    YES = 1


def answer(
    condition: InnConditionRow,
    clauses: Collection[InnConditionRow],
    values: Mapping[str, int],
    on_duty: Collection[str],
) -> Answer:
    answers: dict[str, Answer] = {}
    for each in (*clauses, condition):
        if each.value_id:
            found = _compare(each, values[each.value_id])
        elif each.on_duty:
            found = Answer.YES if each.on_duty in on_duty else Answer.NO
        elif each.all_of:
            found = min(answers[clause_id] for clause_id in each.all_of)
        else:
            found = max(answers[clause_id] for clause_id in each.any_of)
        answers[each.clause_id] = Answer(-found) if each.negated else found
    return answers[condition.clause_id]


def _compare(band: InnConditionRow, value: int) -> Answer:
    if band.comparison is Comparison.ABOVE:
        mounts, unmounts = value > band.mount_above, value <= band.unmount_at
    else:
        mounts, unmounts = value < band.mount_below, value >= band.unmount_at
    return Answer.YES if mounts else Answer.NO if unmounts else Answer.UNDECIDED
