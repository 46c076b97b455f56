"""What `fuzz_status` promises of its calls, whatever the seed."""

import json
import shutil
import subprocess
import sys
from itertools import groupby, pairwise

import pytest

from tests.support.harness import REPO

METHODS = {"notify_battle_start", "apply_effect", "query_active", "decay_round", "notify_battle_end"}


@pytest.fixture(scope="module")
def record(tmp_path_factory):
    folder = tmp_path_factory.mktemp("fuzz")
    for layer in ("game/data/tables", "fixture_roots/status_effect_mixed"):
        shutil.copytree(REPO / layer, folder / "root", dirs_exist_ok=True)

    def run(seed):
        flags = [f"--data-root={folder / 'root'}", f"--record={folder / 'calls'}", f"--seed={seed}"]
        command = [sys.executable, "-m", "gdrules.smoke", "--suite=fuzz_status", "--fuzz=5000", *flags]
        subprocess.run(command, check=True, capture_output=True, timeout=60)
        return [json.loads(line) for line in (folder / "calls").read_text("utf-8").splitlines()]

    return run


def test_the_seed_alone_decides_the_calls(record):
    assert record(1) == record(1) != record(2)


@pytest.mark.parametrize("seed", range(3))
def test_5000_calls_reach_the_rare_states(record, seed):
    lines = record(seed)
    cases = [list(calls) for is_call, calls in groupby(lines, lambda line: "call" in line) if is_call]
    calls = [call for case in cases for call in case]
    sides = [call["returns"] for call in calls if call["call"] == "status.query_active"]
    views = [view for side in sides for view in side]
    orders = {(a["effect_id"], b["effect_id"]) for side in sides for a, b in pairwise(side)}

    assert {call["call"] for call in calls} == {f"status.{method}" for method in METHODS}
    assert len({call["call"] for call in calls if call["returns"] is False}) == 3
    assert len({view["effect_id"] for view in views}) == 12
    assert len({view["effect_id"] for view in views if view["layers"] == 16}) == 3
    assert {1, 99} <= {
        view["remaining_settlements"] for view in views if view["effect_id"] == "attack_up_long"
    }
    assert {("attack_up", "defense_up"), ("defense_up", "attack_up")} <= orders
    assert max(map(len, sides)) > 32
    assert max(case.count({"call": "status.notify_battle_end", "returns": True}) for case in cases) > 10
