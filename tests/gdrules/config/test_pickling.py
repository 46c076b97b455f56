"""Loaded tables and running games can be sent to other processes."""

import pickle
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context

import pytest

from gdrules.config import ConfigDB
from gdrules.config.tables import BOARD_GEN, HERO
from gdrules.duel import DuelReferee
from gdrules.duel.tables import CHARACTERS
from gdrules.fatal import Fatal
from gdrules.inn import Inn
from gdrules.rng import PURPOSES, RngService
from gdrules.status import StatusContainer
from gdrules.supports import SupportSystem
from tests.support.table_roots import SHIPPED


def loaded(catalog):
    config = ConfigDB(catalog)
    config.load_tables(SHIPPED.parent / catalog)
    return config


def copied(value):
    return pickle.loads(pickle.dumps(value))


def test_a_copy_keeps_its_overrides_and_answers_to_the_declared_tables():
    config = loaded("tables")
    config.config_reloaded.append(lambda: None)
    config.set_override(HERO, "atk", 99)
    copy = copied(config)
    assert (copy.single(HERO).atk, copy.find(BOARD_GEN, (1, 4))) == (99, config.board_gen[1])
    assert (copy.reload(), copy.hero.atk, config.hero.atk) == ("ok", 12, 99)


def test_a_match_goes_on_alike_in_a_pool_which_also_reports_a_fatal():
    config, rng = loaded("duel"), RngService(PURPOSES["duel"])
    rng.set_master_seed(42)
    referee = DuelReferee(config, rng)
    assert referee.new_match([row.character_id for row in config.rows(CHARACTERS)[:2]])["ok"]
    with ProcessPoolExecutor(1, get_context("spawn")) as pool:
        assert pool.submit(referee.view, 0).result(60) == referee.view(0)
        assert pool.submit(referee.end_round).result(60) == referee.end_round()
        fatal = pool.submit(loaded("tables").resolve, BOARD_GEN, 0, 0).exception(60)
    assert (type(fatal), fatal.codes) == (Fatal, ["coord_out_of_range"])
    copy = copied(referee)
    assert (copy.end_round(), copy.view(1)) == (referee.end_round(), referee.view(1))


@pytest.mark.parametrize(
    ("system", "catalog", "start", "read"),
    [
        (StatusContainer, "tables", lambda it: it.notify_battle_start(), lambda it: it.notify_battle_end()),
        (Inn, "inn", lambda it: it.tick(5), lambda it: it.snapshot()),
        (SupportSystem, "supports", lambda it: it.new_run("campaign", "hero"), lambda it: it.snapshot()),
    ],
)
def test_the_other_systems_can_be_pickled_too(system, catalog, start, read):
    running = system(loaded(catalog))
    assert start(running)
    assert read(copied(running)) == read(running)
