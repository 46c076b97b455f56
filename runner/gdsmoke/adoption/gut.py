"""Works out which suites GUT finds, from its arguments and its file of settings."""

import json
from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import Any

from gdsmoke.targets.base import resource_path
from gdsource.files import read_source
from gdsource.project import Project

SETTINGS = ".gutconfig.json"


def gut_finder(project: Project, arguments: Sequence[str]) -> Callable[[str], bool]:
    """Gives the test of a suite's path. An argument takes the place of the setting of the same meaning."""
    given = _options(arguments)
    settings = _settings(project, given.get("-gconfig", [SETTINGS])[-1])

    def paths(option: str, key: str) -> set[str]:
        named = [path for value in given.get(option, ()) for path in value.split(",")] or settings.get(key)
        return {resource_path(str(path)) for path in named if path} if isinstance(named, list) else set()

    tests, folders = (
        paths("-gtest", "tests"),
        {each.removesuffix("/") + "/" for each in paths("-gdir", "dirs")},
    )
    prefix = str(given.get("-gprefix", [settings.get("prefix", "test_")])[-1])
    suffix = str(given.get("-gsuffix", [settings.get("suffix", ".gd")])[-1])
    descends = "-ginclude_subdirs" in given or settings.get("include_subdirs")

    def finds(path: str) -> bool:
        folder, _, name = path.rpartition("/")
        is_inside = path.startswith(tuple(folders)) if descends else f"{folder}/" in folders
        return path in tests or (is_inside and name.startswith(prefix) and name.endswith(suffix))

    return finds


def _options(arguments: Sequence[str]) -> dict[str, list[str]]:
    options: dict[str, list[str]] = {}
    for word, following in zip(arguments, [*arguments[1:], ""], strict=False):
        name, equals, value = word.partition("=")
        options.setdefault(name, []).append(value if equals else following)
    return options


def _settings(project: Project, name: str) -> dict[str, Any]:
    """GUT runs no suite of a file that it cannot read."""
    with suppress(OSError, ValueError):
        settings = json.loads(read_source(project.file(name)))
        if isinstance(settings, dict):
            return settings
    return {}
