"""What recorded calls cannot show of the service: its log's folder, and its warnings."""

from gdrules.config import CATALOGS
from gdrules.rng import PURPOSES, RngService


def test_every_catalog_has_its_list_of_purposes():
    assert PURPOSES.keys() == CATALOGS.keys()


def test_the_log_s_folders_are_made(tmp_path):
    rng = RngService(log_folder=tmp_path / "user/logs")
    rng.set_master_seed(7)
    assert (rng.warnings(), (tmp_path / "user/logs/rng_log_7.jsonl").read_bytes()) == ([], b"")


def test_without_a_log_there_is_nothing_to_warn_of():
    assert RngService().warnings() == []


def test_the_caller_cannot_clear_the_warning(tmp_path):
    (tmp_path / "logs").touch()
    rng = RngService(log_folder=tmp_path / "logs")
    rng.set_master_seed(7)
    rng.warnings().clear()
    [warning] = rng.warnings()
    assert "rng_log_7.jsonl" in warning
