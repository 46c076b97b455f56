"""Another game's catalog works on both sides, with no edit to the rules."""

import subprocess
import sys

import pytest

from gdrules.config import Catalog, ConfigDB
from gdrules.fatal import Fatal

MODULE = """
from dataclasses import dataclass
from typing import Annotated

from gdrules.config import Catalog, Range, Table


@dataclass(frozen=True)
class PotionRow:
    potion_id: str = ""
    price: Annotated[int, Range(1, 99)] = 1


POTIONS = Table("PotionTable", "potions.tres", PotionRow, key=("potion_id",))
CATALOG = Catalog("shop", tables=[POTIONS])
"""
POTIONS = """[gd_resource type="Resource" format=3]

[ext_resource type="Script" path="res://shop/potion_row.gd" id="1"]
[ext_resource type="Script" path="res://shop/potion_table.gd" id="2"]

[sub_resource type="Resource" id="tonic"]
script = ExtResource("1")
potion_id = "tonic"
price = {}

[resource]
script = ExtResource("2")
rows = [SubResource("tonic")]
schema_version = 2
"""
# An installed command, unlike `python -m`, does not have the current folder on its path.
COMMAND = [sys.executable, "-P", "-c", "from gdrules.cli import main; raise SystemExit(main())"]


@pytest.fixture
def shop(tmp_path):
    (tmp_path / "shop_tables.py").write_text(MODULE)
    (tmp_path / "potions.tres").write_text(POTIONS.format(5))
    return tmp_path


def validate(folder, catalog):
    command = [*COMMAND, "validate", ".", "--catalog", catalog]
    return subprocess.run(command, cwd=folder, capture_output=True, text=True, timeout=60)


def test_a_catalog_object_loads_and_overrides(shop):
    declared = {}
    exec(MODULE, declared)
    config = ConfigDB(declared["CATALOG"])
    config.load_tables(shop)
    assert config.set_override(declared["POTIONS"], "price", 80, "tonic") == "ok"
    assert [(row.potion_id, row.price) for row in config.potions] == [("tonic", 80)]


def test_the_linter_takes_a_module_from_the_current_folder(shop):
    assert validate(shop, "shop_tables:CATALOG").returncode == 0
    (shop / "potions.tres").write_text(POTIONS.format(12.9))
    run = validate(shop, "shop_tables:CATALOG")
    assert (run.returncode, run.stdout.split(": ")[:2]) == (1, ["potions.tres:9", "type_mismatch"])


def test_a_module_that_fails_is_named_without_a_traceback(shop):
    (shop / "broken.py").write_text("1 / 0")
    run = validate(shop, "broken:CATALOG")
    assert run.returncode == 2
    assert run.stderr == 'gdrules: cannot import "broken:CATALOG": ZeroDivisionError: division by zero\n'


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        ("shop", "is not one of tables"),
        ("no_such_module:CATALOG", "No module named"),
        ("gdrules.config:NOTHING", "has no attribute"),
        ("gdrules.config:WHOLE_TABLE", "neither a Catalog nor a list"),
    ],
)
def test_a_name_that_leads_to_no_catalog_is_fatal(name, cause):
    with pytest.raises(Fatal, match=f"unknown_catalog: .*{cause}"):
        Catalog(name)
