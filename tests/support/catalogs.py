"""What is asked of every system that has a catalog of its own, named like its fuzz row and its roots."""

import json
import re
import shutil
import tomllib

from gdrules.cli import main
from tests.support.harness import REPO, gdsmoke


def fatal_roots(system):
    """The roots of the system's `fatal` rows, without their common prefix."""
    rows = tomllib.loads((REPO / "manifest.toml").read_text("utf-8"))["smoke"]
    roots = [row["root"] for row in rows if "fatal" in row and system in row.get("tags", ())]
    return {root.removeprefix(f"fixture_roots/{system}_") for root in roots}


def assert_validate_reports(system, name, mistakes, folder, capsys):
    """`mistakes` has, for each error of that root, the file, the category and text of the line to blame."""
    for layer in (f"game/data/{system}", f"fixture_roots/{system}_{name}"):
        shutil.copytree(REPO / layer, folder, dirs_exist_ok=True)
    assert main(["validate", "--catalog", system, "--json", str(folder)]) == 1
    errors = json.loads(capsys.readouterr().out)["errors"]
    for error, (table, category, text) in zip(errors, mistakes, strict=True):
        file = folder / f"{table}.tres"
        assert (error["file"], error["category"]) == (str(file), category)
        assert text in file.read_text("utf-8").splitlines()[error["line"] - 1]


def files_with_gaps(system, godot):
    """The system's modules with a branch that its fuzz row does not reach."""
    run = gdsmoke("run", "--row", f"fuzz_{system}", "--cov", env={"GODOT": godot})
    assert run.code == 0, run.out
    return re.findall(rf"gdrules/{system}/(\S+)", run.record.coverage)


def assert_long_fuzz_agrees(system, godot):
    run = gdsmoke("fuzz", "--row", f"fuzz_{system}", "--calls", 200_000, "--seed", 7, env={"GODOT": godot})
    assert run.code == 0, run.out
    assert "200,000 calls" in run.out
