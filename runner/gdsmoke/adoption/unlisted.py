"""Finds the tests that a manifest does not name, because a test that nobody runs looks like a green one."""

import glob
import re
from contextlib import suppress
from pathlib import PurePath

import tomli

from gdsmoke.adoption.names import is_named_as_test, own_files
from gdsmoke.errors import read_text
from gdsmoke.manifest.files import is_glob
from gdsmoke.manifest.model import Boot, Manifest, Script
from gdsmoke.phrases import some_of
from gdsmoke.running.planning import Plan
from gdsmoke.targets.base import resource_path
from gdsource.project import Project

_MOST_NAMED = 10


def unlisted_remarks(plan: Plan) -> tuple[list[str], list[str]]:
    """Gives the problems and the notes of a run. Of several shards only the first looks."""
    manifest, shard = plan.manifest, plan.request.shard
    if manifest.is_stand_in or manifest.unlisted_tests == "ignore" or (shard and shard.index > 1):
        return [], []
    found = (path for folder in manifest.projects for path in unlisted_tests(manifest, Project(folder)))
    paths = list(dict.fromkeys(found))
    cure = "`gdsmoke init --update` adds rows, and a path in a comment is left out"
    told = [f"no row runs {some_of(paths, _MOST_NAMED)}; {cure}"] if paths else []
    # A run of some chosen rows never claimed to be all the tests.
    return (told, []) if manifest.unlisted_tests == "red" and not str(plan.request) else ([], told)


def unlisted_files(manifest: Manifest, project: Project, *, only_likely: bool = False) -> list[str]:
    """Gives the scripts and scenes that no row runs and no comment names. Most of them are no tests."""
    named = _named_paths(manifest)
    for pattern in list(filter(is_glob, named)):
        found = glob.glob(pattern.removeprefix("res://"), root_dir=project.folder, recursive=True)  # noqa: PTH207
        named |= {resource_path(PurePath(each).as_posix()) for each in found}
    paths = [path for path in own_files(project) if path not in named]
    if only_likely:
        beside = {each.rpartition("/")[0] for each in named if each in project.files}
        paths = [path for path in paths if path.rpartition("/")[0] in beside or is_named_as_test(path)]

    if not paths:
        return []
    from gdsmoke.adoption.frameworks import listed_suites

    listed = listed_suites(
        manifest, project, paths, _paths_in("\n".join(re.findall("#.*", _text_of(manifest))))
    )
    return [path for path in paths if path not in listed]


def unlisted_tests(manifest: Manifest, project: Project) -> list[str]:
    """Every run asks this, so it reads only the files that are named as tests or lie beside a row's."""
    if not (paths := unlisted_files(manifest, project, only_likely=True)):
        return []
    from gdsmoke.adoption.candidates import find_candidates
    from gdsmoke.adoption.frameworks import has_tests, runner_of

    suites = [path for path in paths if runner_of(project, path) and has_tests(project, path)]
    return sorted([*suites, *(each.path for each in find_candidates(project, paths) if each.is_test)])


def _text_of(manifest: Manifest) -> str:
    return "\n".join(read_text(file) for file in manifest.files if file.is_file())


def _paths_in(text: str) -> set[str]:
    return {path.rstrip(".:;)") for path in re.findall(r"""res://[^\s"',]+""", text)}


def _named_paths(manifest: Manifest) -> set[str]:
    """A row that is commented out, or a path in a comment, says that its file is left out on purpose."""
    text = _text_of(manifest)
    named = _paths_in(text)
    for line in re.findall(r"(?m)^[# \t]*(script\s*=.*)", text):
        with suppress(tomli.TOMLDecodeError):
            named.add(resource_path(str(tomli.loads(line.strip())["script"])))
    kinds = (row.kind for row in manifest.rows)
    return named | {kind.path for kind in kinds if isinstance(kind, Script | Boot) and kind.path}
