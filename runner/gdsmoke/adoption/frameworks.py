"""Rows for GUT and gdUnit4 suites. Each writes a JUnit file, which names its tests."""

import re
from collections.abc import Callable, Iterator, Sequence
from itertools import filterfalse

from gdsmoke.adoption.candidates import lineage
from gdsmoke.adoption.gut import SETTINGS, gut_finder
from gdsmoke.adoption.rows import DraftRow, Keys
from gdsmoke.judging.hints import JUNIT_KEYS
from gdsmoke.manifest.model import Manifest, Script
from gdsmoke.targets.base import resource_path
from gdsmoke.targets.godot import GodotTarget
from gdsource.project import Project

GUT, GDUNIT = "res://addons/gut/gut_cmdln.gd", "res://addons/gdUnit4/bin/GdUnitCmdTool.gd"

_RUNNERS = {
    "GutTest": GUT,
    "res://addons/gut/test.gd": GUT,
    "GdUnitTestSuite": GDUNIT,
    "res://addons/gdUnit4/src/GdUnitTestSuite.gd": GDUNIT,
}


def runner_of(project: Project, path: str) -> str | None:
    """Gives the script that runs this one, if it extends the base class of a framework."""
    bases = [project.header(each).base for each in lineage(project, path)] if path.endswith(".gd") else []
    return next((_RUNNERS[base] for base in bases if base in _RUNNERS), None)


def has_tests(project: Project, path: str) -> bool:
    statements = project.outline(path).script.walk()
    return any(each.kind == "func" and each.name.startswith("test") for each in statements)


def listed_suites(manifest: Manifest, project: Project, paths: list[str], commented: set[str]) -> set[str]:
    """Gives the suites that a row runs, or that a comment leaves out by naming their folder or GUT."""
    if not (suites := [path for path in paths if runner_of(project, path)]):
        return set()
    targets = manifest.targets.values()
    defaults = [
        resource_path(each.script) for each in targets if isinstance(each, GodotTarget) and each.script
    ]
    starts = [("", list(commented)), *([(GUT, [])] if GUT in commented else [])]
    for row in manifest.rows:
        if isinstance(row.kind, Script):
            arguments = [*row.process.engine_args, *row.process.args]
            starts += [(runner, arguments) for runner in ([row.kind.path] if row.kind.path else defaults)]
    return {path for start in starts for path in filter(_suite_finder(project, *start), suites)}


def _suite_finder(project: Project, runner: str, arguments: Sequence[str]) -> Callable[[str], bool]:
    """Gives the test of whether a row with this script and these arguments runs a suite."""
    if runner == GUT:
        finds = gut_finder(project, arguments)
        return lambda path: runner_of(project, path) == GUT and finds(path)
    # gdUnit4 searches the folders that it is given, and so is the project's own runner taken to do.
    words = [word for each in arguments for word in re.split("[=,]", each) if word]
    starts = tuple(resource_path(word).removesuffix("/") + "/" for word in words)
    return lambda path: (
        f"{path}/".startswith(starts) and (runner != GDUNIT or runner_of(project, path) == GDUNIT)
    )


def suite_rows(project: Project, paths: list[str], *, is_first: bool) -> Iterator[DraftRow]:
    def row(runner: str, keys: Keys, objection: str = "") -> DraftRow:
        objection = objection if runner in project.files else "the addon is not installed"
        return DraftRow(keys | {"timeout": 600}, objection=objection)

    gut, gdunit = (
        [each for each in paths if runner_of(project, each) == runner and has_tests(project, each)]
        for runner in (GUT, GDUNIT)
    )
    # GUT's own settings may name suites under a `.gdignore`, where nothing else looks.
    if is_first and project.file(SETTINGS).is_file():
        yield row(GUT, _gut_keys([]))
        if others := list(filterfalse(gut_finder(project, []), gut)):
            keys = _gut_keys([f"-gtest={','.join(others)}"]) | {"name": "gut_others"}
            yield row(GUT, keys, f"{SETTINGS} passes over these suites")
    elif gut:
        yield row(GUT, _gut_keys(_gut_places(project, gut)))
    if gdunit:
        yield row(GDUNIT, _gdunit_keys(gdunit))


def _gut_places(project: Project, suites: list[str]) -> list[str]:
    """In a folder GUT finds only the names with its prefix, so any other suite is named."""
    in_any_folder = gut_finder(project, ["-gdir=res://", "-ginclude_subdirs"])
    folders = _outermost_folders(list(filter(in_any_folder, suites)))
    others = list(filterfalse(in_any_folder, suites))
    places = [f"-gdir={','.join(folders)}", "-ginclude_subdirs"] if folders else []
    return [*places, f"-gtest={','.join(others)}"] if others else places


def _gut_keys(places: list[str]) -> Keys:
    return _keys("gut", GUT, [*places, "-gexit"])


def _gdunit_keys(suites: list[str]) -> Keys:
    places = [word for folder in _outermost_folders(suites) for word in ("--add", folder)]
    return _keys("gdunit4", GDUNIT, [*places, "--continue", "--ignoreHeadlessMode"])


def _keys(name: str, runner: str, arguments: list[str]) -> Keys:
    reporting, junit = JUNIT_KEYS[runner.rpartition("/")[2]]
    return {"name": name, "script": runner, "engine_args": [*arguments, *reporting], "junit": junit}


def _outermost_folders(paths: list[str]) -> list[str]:
    folders = {path[: path.rindex("/") + 1] for path in paths}
    return sorted(each for each in folders if not any(each.startswith(other) for other in folders - {each}))
