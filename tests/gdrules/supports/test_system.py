"""What call files cannot show: Python's own values, diagnostics' words, and every single damage."""

import json
from copy import deepcopy

import pytest

from gdrules.config import ConfigDB
from gdrules.fatal import Fatal
from gdrules.shapes import BY_TYPE
from gdrules.supports import SupportSystem, formats
from tests.support.harness import REPO

FORMAT_1 = json.loads((REPO / "tests/compatibility/release_0_1/supports_snapshot.json").read_text("utf-8"))
HEAD = {"commandId": "first", "expectedVersion": 0}


@pytest.fixture
def config():
    config = ConfigDB("supports")
    config.load_tables(REPO / "game/data/supports")
    return config


@pytest.fixture
def supports(config):
    supports = SupportSystem(config)
    assert supports.new_run("campaign", "hero")["ok"]
    return supports


def places(parent):
    for key, value in list(parent.items() if isinstance(parent, dict) else enumerate(parent)):
        yield parent, key
        if isinstance(value, dict | list):
            yield from places(value)


def test_the_kept_snapshot_has_every_command_and_event():
    entries = FORMAT_1["journal"]["entries"]
    assert {entry["command"]["type"] for entry in entries} == set(formats.COMMAND[BY_TYPE])
    assert {event["type"] for entry in entries for event in entry["events"]} == set(formats.EVENT[BY_TYPE])


@pytest.mark.full
def test_no_value_of_a_snapshot_can_change_unnoticed(supports):
    before, snapshot = supports.snapshot(), deepcopy(FORMAT_1)
    for parent, key in places(snapshot):
        intact = parent[key]
        parent[key] = (
            (not intact) if isinstance(intact, bool) else intact - 1 if isinstance(intact, int) else "x"
        )
        assert supports.restore(snapshot)["error"] == "bad_snapshot", key
        parent[key] = intact
    assert supports.snapshot() == before
    assert supports.restore(snapshot)["ok"]


def test_the_run_shares_nothing_with_its_caller(supports):
    snapshot = deepcopy(FORMAT_1)
    assert supports.restore(snapshot)["ok"]
    for shared in (snapshot, supports.snapshot()):
        for parent, key in list(places(shared)):
            parent[key] = None
    assert supports.snapshot()["journal"] == FORMAT_1["journal"]
    assert supports.snapshot()["encounters"] == FORMAT_1["encounters"]


@pytest.mark.parametrize(
    ("command", "message"),
    [
        ({"type": "CHANGE_REVISION", "revision": 2**63}, "command.revision must be an integer"),
        ({"type": "CHANGE_REVISION", "revision": float("nan")}, "command.revision must be an integer"),
        ({"type": "GRANT", "supportId": b"squire"}, "command.supportId must be a string that is not empty"),
        ({"type": "GRANT", "supportID": "squire"}, "command.supportId is missing"),
        ({"type": "ABANDON", 7: 7}, "command.7 is not a known key"),
        ({"type": "START_ENCOUNTER", "participants": "hero"}, "command.participants must be a list"),
        (
            {"type": "START_ENCOUNTER", "participants": ["hero"]},
            "command.participants[0] must be a dictionary",
        ),
        ({"type": "START_ENCOUNTER", "participants": ({},)}, "command.participants[0].id is missing"),
    ],
)
def test_a_refusal_s_diagnostic_names_the_place(command, message, config, supports):
    assert supports.dispatch(HEAD | command)["error"] == "bad_command"
    assert [(entry.category, entry.message) for entry in config.diagnostics()] == [("bad_command", message)]


def test_neither_a_command_nor_its_receipt_is_shared(supports):
    command = HEAD | {"type": "SET_PREPARATION", "open": True}
    supports.dispatch(command)["events"][0].clear()
    assert supports.dispatch(command)["events"] == [{"type": "preparation_set", "open": True}]
    assert command == HEAD | {"type": "SET_PREPARATION", "open": True}


def test_half_a_surrogate_pair_in_an_id_can_be_saved(supports):
    assert supports.new_run("campaign", "\ud800")["ok"]
    assert supports.restore(supports.snapshot())["ok"]


def test_it_dies_without_its_tables():
    with pytest.raises(Fatal, match="not_loaded: SupportRevisionTable"):
        SupportSystem(ConfigDB("supports")).new_run("campaign", "hero")
