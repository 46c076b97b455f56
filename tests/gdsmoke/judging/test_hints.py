import re

import pytest
import tomli

from gdsmoke.judging.hints import for_no_evidence


@pytest.mark.parametrize(
    ("seen", "passing", "failing"),
    [
        ("5/5 fine", "12/12 fine", "3/5 fine"),
        ("5/5 fine", "6/6 fine", "15/5 fine"),
        ("fine: 5 of 5", "fine: 6 of 6", "fine: 5 of 50"),
        ("0 wrong of 9", "0 wrong of 10", "10 wrong of 10"),
        ("7 fine, 0 wrong in 0.25 s", "8 fine, 0 wrong in 1.05 s", "7 fine, 1 wrong in 0.25 s"),
    ],
)
def test_the_offered_pattern_fits_other_passing_runs_and_no_failing_one(seen, passing, failing):
    pattern = tomli.loads(re.search("success = .*", for_no_evidence(seen))[0])["success"]
    assert re.search(pattern, seen)
    assert re.search(pattern, passing)
    assert not re.search(pattern, failing)
