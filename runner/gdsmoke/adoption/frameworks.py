"""Rows for GUT and gdUnit4 suites. Each writes a JUnit file, which names its tests."""

from collections.abc import Iterator

from gdsmoke.adoption.finding import lineage
from gdsmoke.adoption.rows import DraftRow, Keys
from gdsource.project import Project

GUT, GDUNIT = "res://addons/gut/gut_cmdln.gd", "res://addons/gdUnit4/bin/GdUnitCmdTool.gd"

_RUNNERS = {
    "GutTest": GUT,
    "res://addons/gut/test.gd": GUT,
    "GdUnitTestSuite": GDUNIT,
    "res://addons/gdUnit4/src/GdUnitTestSuite.gd": GDUNIT,
}


def runner_of(project: Project, path: str) -> str | None:
    """Returns the script that runs this one, if it extends the base class of a framework."""
    bases = [project.header(each).base for each in lineage(project, path)] if path.endswith(".gd") else []
    return next((_RUNNERS[base] for base in bases if base in _RUNNERS), None)


def has_tests(project: Project, path: str) -> bool:
    statements = project.outline(path).script.walk()
    return any(each.kind == "func" and each.name.startswith("test") for each in statements)


def suite_rows(project: Project, paths: list[str], *, is_first: bool) -> Iterator[DraftRow]:
    for runner, keys_of in ((GUT, _gut_keys), (GDUNIT, _gdunit_keys)):
        suites = [each for each in paths if runner_of(project, each) == runner and has_tests(project, each)]
        # GUT's own settings may name suites under a `.gdignore`, where nothing else looks.
        if suites or (runner == GUT and is_first and project.file(".gutconfig.json").is_file()):
            keys = keys_of(project, suites) | {"timeout": 600}
            yield DraftRow(keys, objection="" if runner in project.files else "the addon is not installed")


def _gut_keys(project: Project, suites: list[str]) -> Keys:
    where = [f"-gdir={','.join(_outermost_folders(suites))}", "-ginclude_subdirs"]
    # In a folder GUT finds only the names that begin with `test_`.
    if others := [path for path in suites if not path.rpartition("/")[2].startswith("test_")]:
        where.append(f"-gtest={','.join(others)}")
    arguments = [] if project.file(".gutconfig.json").is_file() else where
    arguments += ["-gexit", "-gjunit_xml_file=user://junit.xml"]
    return {"name": "gut", "script": GUT, "engine_args": arguments, "junit": "user://junit*.xml"}


def _gdunit_keys(_project: Project, suites: list[str]) -> Keys:
    where = [word for folder in _outermost_folders(suites) for word in ("--add", folder)]
    arguments = [*where, "--continue", "--ignoreHeadlessMode", "--report-directory", "user://reports"]
    junit = "user://reports/*/results.xml"
    return {"name": "gdunit4", "script": GDUNIT, "engine_args": arguments, "junit": junit}


def _outermost_folders(paths: list[str]) -> list[str]:
    folders = {path[: path.rindex("/") + 1] for path in paths}
    return sorted(each for each in folders if not any(each.startswith(other) for other in folders - {each}))
