"""Holds the checks for every system that has a catalog of its own, named like its folder of roots."""

import json
import shutil
import tomllib

from gdrules.cli import main
from tests.support.harness import REPO


def fatal_roots(system):
    """Returns the roots of the system's `fatal` rows, without their common prefix."""
    rows = tomllib.loads((REPO / f"rows/{system}.toml").read_text("utf-8"))["smoke"]
    roots = [row["root"] for row in rows if "fatal" in row]
    return {root.removeprefix(f"fixture_roots/{system}/") for root in roots}


def laid_over(system, name, folder):
    """Fills the folder with the shipped tables, and then that root's."""
    for layer in (f"game/data/{system}", f"fixture_roots/{system}/{name}"):
        shutil.copytree(REPO / layer, folder, dirs_exist_ok=True)
    return folder


def assert_validate_reports(system, name, mistakes, folder, capsys):
    """`mistakes` has, for each error of that root, the file, the category and text of the line to blame."""
    laid_over(system, name, folder)
    assert main(["validate", "--catalog", system, "--json", str(folder)]) == 1
    errors = json.loads(capsys.readouterr().out)["errors"]
    for error, (table, category, text) in zip(errors, mistakes, strict=True):
        file = folder / f"{table}.tres"
        assert (error["file"], error["category"]) == (str(file), category)
        assert text in file.read_text("utf-8").splitlines()[error["line"] - 1]
