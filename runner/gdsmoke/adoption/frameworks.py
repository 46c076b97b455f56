"""Rows for GUT and gdUnit4 suites. Both exit 0 when they ran nothing, so each must print its summary."""

from collections.abc import Iterator
from dataclasses import dataclass

from gdsmoke.adoption.finding import lineages_of
from gdsmoke.godot.sources import Sources

_GUT_PASSED = "All tests passed!"
_GDUNIT_PASSED = r"^Overall Summary: [1-9]\d* test cases \| 0 errors \| 0 failures .* 0 skipped"


@dataclass(frozen=True)
class Suite:
    name: str
    script: str
    arguments: list[str]
    success: str


def find_suites(sources: Sources) -> Iterator[Suite]:
    lineages = lineages_of(sources)
    if folders := _folders_extending("res://addons/gut/test.gd", lineages):
        is_configured = (sources.project / ".gutconfig.json").is_file()
        where = [] if is_configured else [f"-gdir={','.join(folders)}", "-ginclude_subdirs"]
        yield Suite("gut", "res://addons/gut/gut_cmdln.gd", [*where, "-gexit"], _GUT_PASSED)
    if folders := _folders_extending("res://addons/gdUnit4/src/GdUnitTestSuite.gd", lineages):
        where = [word for folder in folders for word in ("--add", folder)]
        arguments = [*where, "--continue", "--ignoreHeadlessMode", "--report-directory", "user://reports"]
        yield Suite("gdunit4", "res://addons/gdUnit4/bin/GdUnitCmdTool.gd", arguments, _GDUNIT_PASSED)


def _folders_extending(base: str, lineages: dict[str, list[str]]) -> list[str]:
    """The outermost folders with such scripts."""
    folders = {path[: path.rindex("/") + 1] for path, chain in lineages.items() if base in chain}
    return sorted(each for each in folders if not any(each.startswith(other) for other in folders - {each}))
