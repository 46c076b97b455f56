"""How far `fuzz_supports` reaches."""

import pytest

from tests.support.catalogs import assert_long_fuzz_agrees, files_with_gaps

pytestmark = pytest.mark.full


def test_the_row_reaches_every_branch_of_the_rules(godot):
    # Its tables are valid, so no load error is reached.
    assert files_with_gaps("supports", godot) == ["tables.py"]


def test_200_000_calls_agree_with_the_engine(godot):
    assert_long_fuzz_agrees("supports", godot)
