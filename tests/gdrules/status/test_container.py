"""What the matrix cannot see of the container, because every recorded call gets and gives plain copies."""

import pytest

from gdrules.config import ConfigDB
from gdrules.smoke.services import game_folder
from gdrules.status import StatusContainer


@pytest.fixture
def status():
    config = ConfigDB()
    config.load_tables(game_folder() / "data/tables")
    container = StatusContainer(config)
    container.notify_battle_start()
    return container


def source(cell):
    return {"source_class": "safe_cell", "origin_cell": cell, "round_index": 2}


def test_there_is_no_sixth_call():
    public = {name for name in vars(StatusContainer) if not name.startswith("_")}
    assert public == {
        "notify_battle_start",
        "apply_effect",
        "query_active",
        "decay_round",
        "notify_battle_end",
    }


def test_neither_the_source_nor_a_result_is_shared(status):
    cell = [3, 4]
    status.apply_effect("attack_up", source(cell))
    cell.clear()
    view = status.query_active("hero")[0]
    view["origin_cell"].clear()
    view["layers"] = 9
    assert [(view["origin_cell"], view["layers"]) for view in status.query_active("hero")] == [([3, 4], 1)]


@pytest.mark.parametrize(("cell", "accepted"), [((3, 4), True), (b"34", False), ({3, 4}, False)])
def test_a_cell_is_a_pair_of_integers(status, cell, accepted):
    assert status.apply_effect("attack_up", source(cell)) is accepted


@pytest.mark.parametrize(("field", "value"), [("remaining_settlements", 100), ("layers", -5)])
def test_a_corrupt_instance_trips_an_invariant(status, field, value):
    status.apply_effect("ambush", source([0, 0]))
    setattr(status._instances[0], field, value)
    with pytest.raises(AssertionError):
        status.apply_effect("ambush", source([0, 0]))


def test_a_second_instance_of_a_stacking_effect_trips_an_invariant(status, monkeypatch):
    status.apply_effect("ambush", source([0, 0]))
    monkeypatch.setattr(status, "_oldest", lambda effect_id: None)
    with pytest.raises(AssertionError):
        status.apply_effect("ambush", source([0, 0]))
