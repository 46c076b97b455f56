"""`gdsmoke replay` meets the game as the row does."""

from tests.support.harness import gdsmoke
from tests.support.projects import write, write_manifest, write_project

SHOP = 'extends Node\nvar price := FileAccess.get_file_as_string("res://data/price.txt")'


def test_the_rows_root_is_mounted(godot, tmp_path):
    files = {"shop.gd": SHOP, "data/price.txt": "usual"}
    write_project(tmp_path / "game", files, '[autoload]\nShop="*res://shop.gd"')
    write(tmp_path / "sale/price.txt", "halved")
    write(tmp_path / "a.jsonl", '{"format": 2}\n{"get": "Shop.price"}')
    row = {"name": "sale", "calls": "a.jsonl", "root": "sale", "mount": "res://data"}
    write_manifest(tmp_path, {"godot": {"project": "game", "import": False}}, [row])
    run = gdsmoke("replay", "a.jsonl", "--row=sale", "--target=godot", cwd=tmp_path)
    assert (run.code, '"halved"' in run.stdout) == (0, True), run.out
