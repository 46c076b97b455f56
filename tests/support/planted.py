"""Plants one fault in a private copy of the project, and runs rows of the real matrix on it."""

import os
import re
import shutil
import tomllib
from dataclasses import dataclass
from functools import cache

import pytest

from tests.support.harness import REPO, gdsmoke


@dataclass(frozen=True)
class Bug:
    """`old` becomes `new` in `file`, a path under game/. The fuzz row `row` shows it within `calls` calls."""

    name: str
    file: str
    old: str
    new: str
    calls: int
    row: str


def bugs_in(pattern, row):
    """Gives a maker of one system's bugs, whose `file` goes into the braces of `pattern`."""

    def bug(name, file, old, new, calls, row=row):
        return Bug(name, pattern.format(file), old, new, calls, row)

    return bug


def as_parameters(bugs, *, always=0):
    """So many of the bugs are planted in every run, and the rest under --full."""
    return [
        pytest.param(bug, id=bug.name, marks=[pytest.mark.full] * (index >= always))
        for index, bug in enumerate(bugs)
    ]


class Copy:
    """Holds the imported game, the reference, the fixtures, and a manifest with only the named rows."""

    def __init__(self, godot, folder, *rows):
        _import_game(godot)
        self.folder = folder
        self._godot = godot
        for part in ("game", "reference", "fixture_roots", "calls", "rows"):
            shutil.copytree(REPO / part, folder / part)
        shutil.copy(REPO / "manifest.toml", folder)
        files = [folder / "manifest.toml", *folder.glob("rows/*.toml")]
        assert sorted(name for file in files for name in _keep_rows(file, rows)) == sorted(rows)
        # No edit here changes a class name, and an import costs more than the run.
        self.edit("manifest.toml", "[targets.godot]\n", "[targets.godot]\nimport = false\n")

    def edit(self, file, old, new):
        path = self.folder / file
        text = path.read_text("utf-8")
        assert text.count(old) == 1, f"{file} has {old!r} {text.count(old)} times, not once"
        path.write_text(text.replace(old, new), "utf-8")
        return self

    def run(self, *arguments):
        paths = [str(self.folder / "reference"), *filter(None, [os.environ.get("PYTHONPATH")])]
        # The tests' coverage is not measured here: it would count the faulty copy, and slow the run.
        env = {"GODOT": self._godot, "PYTHONPATH": os.pathsep.join(paths), "COVERAGE_PROCESS_CONFIG": None}
        return gdsmoke("run", self.folder / "manifest.toml", "-j", "1", *arguments, cwd=self.folder, env=env)


def _keep_rows(file, names):
    """Drops the other rows from a file of the manifest, and returns the names of those that are left."""
    head, *blocks = re.split(r"(?m)^(?=\[\[smoke\]\])", file.read_text("utf-8"))
    named = {tomllib.loads(block)["smoke"][0]["name"]: block for block in blocks}
    kept = [name for name in named if name in names]
    # A planted fault shows in the editor build, and each copy would cost an export.
    rows = re.sub(r', "(debug|release)"', "", "".join(named[name] for name in kept))
    file.write_text(head + rows, "utf-8")
    return kept


def run_planted(bug, godot, folder):
    return Copy(godot, folder, bug.row).edit(f"game/{bug.file}", bug.old, bug.new).run()


def assert_caught(bug, godot, folder):
    """The bug's row is red for a difference, which was cut down to at most `bug.calls` calls."""
    run = run_planted(bug, godot, folder)
    difference = run.items[f"{bug.row}[reference->godot]"].difference
    assert run.code == 1, run.out
    assert difference is not None, run.out
    # A typing slip in the planted text would be caught too, and prove nothing.
    assert "Parse Error" not in run.out, run.out
    assert 1 <= len(difference.shrunk) - 1 <= bug.calls, "\n".join(difference.shrunk)


@cache
def _import_game(godot):
    """Any engine row imports the game if it needs it, under the harness's own lock."""
    run = gdsmoke("run", REPO / "manifest.toml", "--row", "rng_autoload", "-j", "1", env={"GODOT": godot})
    assert run.code == 0, run.out
