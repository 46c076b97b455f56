"""What `fuzz_duel` promises of its matches, and what must hold in every one of them."""

import json
import subprocess
import sys
from itertools import product

import pytest

IDS = ("licai", "jinghuan", "kongshou", "shiyuan", "zhuoxue", "xundao")
PUBLIC = {"character", "hp", "energy", "near_death", "liberation_used", "hand_count"}


@pytest.fixture(scope="module")
def matches(tmp_path_factory):
    """For each match, its two characters and the calls on the duel that followed its start."""
    file = tmp_path_factory.mktemp("fuzz") / "calls"
    flags = ["--catalog=duel", "--suite=fuzz_duel", "--fuzz=10000", "--seed=3", f"--record={file}"]
    subprocess.run(
        [sys.executable, "-m", "gdrules.smoke", *flags], check=True, capture_output=True, timeout=60
    )
    found, calls = [], []
    for line in map(json.loads, file.read_text("utf-8").splitlines()):
        if "call" not in line:
            calls = []
        elif line["call"] == "duel.new_match" and line["returns"]["ok"]:
            calls = []
            found.append((tuple(line["args"][0]), calls))
        elif line["call"].startswith("duel.") and line["call"] != "duel.legal_moves":
            calls.append(line)
    return found


def events(calls):
    return [event for call in calls for event in call["returns"].get("events", ())]


def test_all_36_pairings_are_played_to_a_death(matches):
    finished = {ids for ids, calls in matches if any(event["type"] == "game_over" for event in events(calls))}
    assert finished == set(product(IDS, repeat=2))


def test_every_skill_is_used_and_every_error_met(matches):
    calls = [call for _, calls in matches for call in calls]
    used = {(event["character"], event.get("tier")) for event in events(calls) if "character" in event}
    assert used == set(product(IDS, ("normal", "enhanced", None)))
    assert {call["returns"].get("error") for call in calls} == {
        *(None, "unknown_character", "game_over", "bad_seat", "bad_slot", "no_card"),
        *("wrong_card_type", "auto_only", "already_used", "no_energy"),
    }


def test_a_character_is_named_only_once_it_has_shown_itself(matches):
    views_of_a_secret = 0
    for ids, calls in matches:
        shown = set()
        for call in calls:
            for event in events([call]):
                if event["type"] in ("skill_used", "liberation"):
                    shown.add(event["seat"])
                else:
                    assert not set(event.values()) & set(IDS)
            if opponent := call["returns"].get("opponent"):
                seat = 1 - call["args"][0]
                assert set(opponent) == PUBLIC
                assert opponent["character"] == (ids[seat] if seat in shown else "???")
                views_of_a_secret += seat not in shown
    assert views_of_a_secret > 100


def test_nothing_happens_after_the_winner_is_named(matches):
    for _, calls in matches:
        assert "game_over" not in [event["type"] for event in events(calls)[:-1]]
