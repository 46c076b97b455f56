"""Each catalog's fuzz row reaches every branch of its rules, and the engine agrees with it at length."""

import re

import pytest

from tests.support.harness import gdsmoke

pytestmark = [pytest.mark.full, pytest.mark.parametrize("system", ["inn", "duel", "supports"])]


def test_the_row_reaches_every_branch_of_the_rules(system, godot):
    run = gdsmoke("run", "--row", f"fuzz_{system}", "--cov", env={"GODOT": godot})
    assert run.code == 0, run.out
    # The row's tables are valid, so no load error is reached.
    assert re.findall(rf"gdrules/{system}/(\S+)", run.record.coverage) == ["tables.py"]


def test_200_000_calls_agree_with_the_engine(system, godot):
    run = gdsmoke("fuzz", "--row", f"fuzz_{system}", "--calls", 200_000, "--seed", 7, env={"GODOT": godot})
    assert run.code == 0, run.out
    assert "200,000 calls" in run.out
