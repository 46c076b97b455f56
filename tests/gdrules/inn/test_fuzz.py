"""`fuzz_inn` reaches every branch of the rules, and the engine agrees with it at length."""

import re

import pytest

from tests.support.harness import gdsmoke

pytestmark = pytest.mark.full


def test_the_row_reaches_every_branch_of_the_rules(godot):
    run = gdsmoke("run", "--row", "fuzz_inn", "--cov", env={"GODOT": godot})
    assert run.code == 0, run.out
    # The report lists only files with gaps. The row's tables are valid, so no load error is reached.
    assert re.findall(r"gdrules/inn/(\S+)", run.record.coverage) == ["tables.py"]


def test_200_000_calls_agree_with_the_engine(godot):
    run = gdsmoke("fuzz", "--row", "fuzz_inn", "--calls", 200_000, "--seed", 7, env={"GODOT": godot})
    assert run.code == 0, run.out
    assert "200,000 calls" in run.out
