"""Each catalog's fuzz rows reach every branch of its rules, and the engine agrees with them at length."""

import re

import pytest

from tests.support.harness import gdsmoke

pytestmark = [pytest.mark.full, pytest.mark.parametrize("system", ["inn", "duel", "supports"])]

# The tables switch some branches on or off, so one set of tables cannot reach them all.
WITH_OTHER_TABLES = {"inn": ["fuzz_inn_reloads"], "duel": ["fuzz_duel_tuned"], "supports": []}


def test_the_rows_reach_every_branch_of_the_rules(system, godot):
    rows = [f"--row={name}" for name in (f"fuzz_{system}", *WITH_OTHER_TABLES[system])]
    run = gdsmoke("run", *rows, "--cov", env={"GODOT": godot})
    assert run.code == 0, run.out
    # The rows' tables are valid, so no load error is reached.
    assert re.findall(rf"gdrules/{system}/(\S+)", run.record.coverage) == ["tables.py"]


def test_200_000_calls_agree_with_the_engine(system, godot):
    run = gdsmoke("fuzz", "--row", f"fuzz_{system}", "--calls", 200_000, "--seed", 7, env={"GODOT": godot})
    assert run.code == 0, run.out
    assert "200,000 calls" in run.out
