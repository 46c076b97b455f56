"""The statement at which the search aims, for the lines that it has reached. No process runs here."""

import pytest

from gdsmoke.diffing.approach import Approach
from gdsmoke.diffing.changes import NEW, OLD
from gdsource.parser import parse_script
from tests.gdsmoke.diffing.test_changed_lines import changed

SOURCE = """func a(x):
	if x:
		return
	match x:
		1:
			_b()
func _b():
	if c():
		d()
	e(1)
"""
EDITED = SOURCE.replace("e(1)", "e(2)")
APPROACH = Approach(changed(SOURCE, EDITED), [parse_script(SOURCE), parse_script(EDITED)])


@pytest.mark.parametrize(
    ("reached", "expected"),
    [
        ([], []),
        ([2, 3], [(2, None)]),
        ([2, 4], [(4, 5)]),
        ([2, 4, 6, 8, 9], [(8, None)]),
        ([8, 10], [(10, None)]),
    ],
)
def test_aim_is_the_last_reached_statement_on_the_way(reached, expected):
    aims = APPROACH.aims({(NEW, line) for line in reached})
    assert [(each.statement.line, each.arm and each.arm.line) for each in aims] == expected


@pytest.mark.parametrize(("old", "new", "expected"), [([8, 10], [8, 10], False), ([8, 9, 10], [8, 10], True)])
def test_sides_part_only_at_a_statement_that_both_have(old, new, expected):
    assert APPROACH.parts_ways({(OLD, each) for each in old} | {(NEW, each) for each in new}) == expected
