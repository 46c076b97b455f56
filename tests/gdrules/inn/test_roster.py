"""Projection at shares that the shipped rows do not have."""

import pytest

from gdrules.inn.buff import InnBuff
from gdrules.inn.roster import InnRoster
from gdrules.inn.rows import InnBuffRow, InnStaffRow, ProjectionRule, TargetType


@pytest.mark.parametrize(
    ("rule", "percent", "projects"),
    [
        (ProjectionRule.WEIGHTED, 66, True),
        (ProjectionRule.WEIGHTED, 67, False),
        (ProjectionRule.ALL, 1, False),
    ],
)
def test_two_thirds_of_the_weight(rule, percent, projects):
    roster = InnRoster([InnStaffRow("holder", weight=2), InnStaffRow("other", weight=1)])
    for staff_id in ("holder", "other"):
        roster.set_on_duty(staff_id, True)
    row = InnBuffRow(target_type=TargetType.STAFF, projection=rule, projection_percent=percent)
    buff = InnBuff(row, "holder")
    assert roster.projects(buff, [buff]) is projects
