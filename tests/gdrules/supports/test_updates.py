"""What becomes of a save when the game starts again on other tables."""

import shutil
from dataclasses import make_dataclass, replace

import pytest

from gdrules.config import ConfigDB
from gdrules.supports import SupportSystem
from gdrules.supports.content import Content
from gdrules.supports.rows import SupportActionRow
from gdrules.supports.tables import ACTIONS
from tests.support.harness import REPO
from tests.support.table_roots import edit


@pytest.fixture
def root(tmp_path):
    return shutil.copytree(REPO / "game/data/supports", tmp_path / "supports")


def loaded(root):
    config = ConfigDB("supports")
    config.load_tables(root)
    return config


def save_on(root):
    supports = SupportSystem(loaded(root))
    assert supports.new_run("party", "hero")["ok"]
    return supports.snapshot()


def test_a_figure_that_changes_under_the_same_number_refuses_the_save(root):
    saved = save_on(root)
    edit(root / "actions.tres", "amount = 5", "amount = 6")
    supports = SupportSystem(loaded(root))
    assert supports.restore(saved)["error"] == supports.replay(saved["journal"])["error"] == "content_changed"


def test_a_save_opens_after_a_patch_that_ships_its_revision(root):
    saved = save_on(root)
    shutil.copytree(root, root / "revisions/2", ignore=shutil.ignore_patterns("revisions"))
    edit(root / "actions.tres", "amount = 5", "amount = 6")
    edit(root / "revision.tres", "revision = 2", "revision = 3")
    supports = SupportSystem(loaded(root))
    assert supports.restore(saved)["ok"]
    move = {"commandId": "move", "expectedVersion": 0, "type": "CHANGE_REVISION", "revision": 3}
    assert supports.dispatch(move)["ok"]

    shutil.rmtree(root / "revisions/2")
    assert SupportSystem(loaded(root)).restore(saved)["error"] == "unknown_id"


def test_a_save_in_format_1_is_pinned_once_its_tables_ask_for_it(root):
    old = root / "revisions/1"
    saved = save_on(old)
    edit(old / "revision.tres", "\n\n[resource]", "\npins_content = true\n\n[resource]")
    supports = SupportSystem(loaded(root))
    assert supports.restore(saved)["ok"]
    assert (saved["format"], supports.snapshot()["format"]) == (1, 2)


def test_neither_the_order_of_rows_nor_a_new_column_is_other_content(root):
    [rows] = loaded(root).history()
    wider = make_dataclass("Wider", [("cost", int, 0)], bases=(SupportActionRow,), frozen=True)
    later = {table: each[::-1] for table, each in rows.items() if table is not ACTIONS}
    later_actions = tuple(wider(**vars(row)) for row in rows[ACTIONS])
    content = Content.of(rows)
    assert (
        replace(content, loaded=later | {replace(ACTIONS, row_class=wider): later_actions}).sha256
        == content.sha256
    )
