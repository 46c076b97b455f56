"""Snapshots across real processes, implementations and releases."""

import json
from itertools import product
from pathlib import Path

import pytest

from tests.support.harness import REPO, gdsmoke

TARGETS = ("reference", "godot")
SUPPORT = "$support::hero"
# This was saved in format 1, on revision 1. Never write it anew: players hold files like it.
FORMAT_1 = json.loads((REPO / "tests/compatibility/release_0_1/supports_snapshot.json").read_text("utf-8"))
# This was saved in format 2, on revision 2, with a trimmed journal. It stays as it is too.
FORMAT_2 = json.loads(Path(__file__).with_name("snapshot_format_2.json").read_text("utf-8"))

HERO = {"id": "hero", "entityDefinitionId": "hero", "side": "heroes", "controller": {"kind": "Player"}}
PASSIVE = {"kind": "AI", "decisionIds": ["enemy-pass"]}
ENEMY = {"id": '敌"\v🐉', "entityDefinitionId": "enemy", "side": "foes", "controller": PASSIVE}
ROUND = [{"type": "END_ACTIVATION"}, {"type": "STEP_AI"}]
OPENING = [
    {"type": "START_ENCOUNTER", "participants": [HERO, ENEMY]},
    {"type": "ACT", "actionId": "attack", "targetId": ENEMY["id"]},
    *ROUND * 2,
]
# The hero's third activation, the enemy's, and then the support's.
ENDING = [*ROUND, {"type": "STEP_AI"}]


@pytest.fixture
def in_new_process(request, tmp_path):
    """Makes calls on a target, and gives what each returned."""

    def play(target, *calls):
        env = {"GODOT": request.getfixturevalue("godot")} if target == "godot" else None
        lines = [
            {"case": "saved games"},
            *({"call": f"supports.{name}", "args": args} for name, *args in calls),
        ]
        file = tmp_path / "calls.jsonl"
        file.write_text("".join(json.dumps(line) + "\n" for line in lines), "utf-8")
        run = gdsmoke("replay", file, "--row", "supports_refusals", "--target", target, cwd=REPO, env=env)
        assert run.code == 0, run.out
        return [json.loads(line)["returns"] for line in run.stdout.split("\n")[1:-1]]

    return play


def dispatches(commands, version):
    return [
        ("dispatch", {"commandId": f"c{number}", "expectedVersion": number, **command})
        for number, command in enumerate(commands, version)
    ]


@pytest.mark.parametrize(
    ("saver", "loader"),
    [
        pytest.param(one, other, marks=[pytest.mark.full] if one == other else [])
        for one, other in product(TARGETS, TARGETS)
    ],
)
def test_a_run_survives_a_restart_and_repeats_stay_harmless(saver, loader, in_new_process):
    opening, ending = dispatches(OPENING, 0), [*dispatches(ENDING, len(OPENING)), ("snapshot",)]
    _, *first = in_new_process(saver, ("new_run", "campaign", "hero"), *opening, ("snapshot",), *ending)
    saved = first.pop(len(opening))

    restored, *second = in_new_process(loader, ("restore", saved), *opening, *ending)

    assert restored == {"ok": True, "error": None, "version": len(OPENING), "events": []}
    assert second == first
    assert [receipt["version"] for receipt in second[:-1]] == list(range(1, len(OPENING) + len(ENDING) + 1))
    # One attack by the hero, not two, and one by the support.
    blow = second[-2]["events"][0]
    assert (blow["id"], blow["hp"]) == (SUPPORT, 40 - 5 - 5)


@pytest.mark.parametrize("target", TARGETS)
def test_format_1_still_opens_and_replays(target, in_new_process):
    version = FORMAT_1["version"]
    calls = [*dispatches([{"type": "STEP_AI"}, *ROUND, {"type": "STEP_AI"}], version), ("snapshot",)]

    results = in_new_process(target, ("restore", FORMAT_1), *calls, ("replay", FORMAT_1["journal"]), *calls)

    restored, replayed = results[: len(calls) + 1], results[len(calls) + 1 :]
    assert restored == replayed
    assert all(receipt["ok"] for receipt in restored[:-1])
    # It was saved at the enemy's turn, with the support due but delayed once.
    assert restored[1]["events"][-2] == {"type": "turns_forfeited", "id": SUPPORT, "turns": 1}
    guard = {"type": "acted", "id": SUPPORT, "actionId": "guard", "targetId": SUPPORT, "hp": 10, "block": 3}
    assert restored[-2]["events"][0] == guard


@pytest.mark.parametrize("target", TARGETS)
def test_format_2_still_opens_and_replays(target, in_new_process):
    calls = [("snapshot",), *dispatches([{"type": "STEP_AI"}], FORMAT_2["version"])]

    results = in_new_process(target, ("restore", FORMAT_2), *calls, ("replay", FORMAT_2["journal"]), *calls)

    assert results[:3] == results[3:]
    assert results[1] == FORMAT_2
    # It was saved at the turn of a squire on escort.
    cover = {
        "type": "acted",
        "id": "$support::法师",
        "actionId": "cover",
        "targetId": "法师",
        "hp": 30,
        "block": 4,
    }
    assert results[2]["events"][0] == cover
