"""Finds the JUnit files that one process wrote, and no others."""

import glob
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

from gdsmoke.judging.junit_reader import damaged, read_junit
from gdsmoke.judging.transcript import SuiteReport
from gdsmoke.manifest.model import PRIVATE_PLACEHOLDER, USER_FOLDER
from gdsmoke.results import Problem, SuiteTest

_MOST_BYTES = 64 * 2**20

_Stamp = tuple[int, int, int]


class JunitFiles:
    """This is made before the process starts, so that it knows which files are left from earlier."""

    def __init__(
        self, patterns: tuple[str, ...], private: Path, project: Path, manifest_folder: Path
    ) -> None:
        self._searches = {each: _searches(each, private, project, manifest_folder) for each in patterns}
        self._before = {pattern: self._stamps(pattern) for pattern in patterns}

    def read(self, place_of_function: Callable[[str, str], str]) -> SuiteReport:
        report, files = SuiteReport(), dict[Path, None]()
        for pattern, before in self._before.items():
            now = self._stamps(pattern)
            written = [file for file, stamp in now.items() if before.get(file) != stamp]
            files |= dict.fromkeys(written)
            if not written:
                stale = f"; {min(now)} is left from an earlier run" if now else ""
                report.faults.append(Problem(f'it wrote no file that matches junit = "{pattern}"{stale}'))
        report = sum(map(_read, sorted(files)), report)
        return replace(report, tests=[_with_lines(test, place_of_function) for test in report.tests])

    def _stamps(self, pattern: str) -> dict[Path, _Stamp]:
        stamps = {}
        for folder, rest in self._searches[pattern]:
            for name in glob.glob(rest, root_dir=folder, recursive=True, include_hidden=True):  # noqa: PTH207
                if (file := (folder / name).resolve()).is_file():
                    status = file.stat()
                    stamps[file] = (status.st_mtime_ns, status.st_size, status.st_ino)
        return stamps


def _searches(pattern: str, private: Path, project: Path, manifest_folder: Path) -> list[tuple[Path, str]]:
    if pattern.startswith(USER_FOLDER):
        # How deep user:// lies in the private folder depends on the system and on the project's settings.
        return [(private, "**/" + pattern.removeprefix(USER_FOLDER).lstrip("/"))]
    if pattern.startswith(PRIVATE_PLACEHOLDER):
        return [(private, pattern.removeprefix(PRIVATE_PLACEHOLDER).lstrip("/"))]
    if pattern.startswith("res://"):
        return [(project, pattern.removeprefix("res://"))]
    # The engine's working folder is the project, and a command's is the manifest's.
    return [(project, pattern), (manifest_folder, pattern)]


def _with_lines(test: SuiteTest, place_of_function: Callable[[str, str], str]) -> SuiteTest:
    """Where GUT names the script and no line, the test's own first line stands in."""
    script = f"res://{test.group}"
    details = [
        replace(each, place=place_of_function(script, test.name) or script) if each.place == script else each
        for each in test.details
    ]
    return replace(test, details=details)


def _read(file: Path) -> SuiteReport:
    try:
        if file.stat().st_size > _MOST_BYTES:
            return damaged(file.name, f"it is larger than {_MOST_BYTES >> 20} MiB")
        return read_junit(file.name, file.read_bytes())
    except OSError as error:
        return damaged(file.name, f"it cannot be read: {error.strerror}")
