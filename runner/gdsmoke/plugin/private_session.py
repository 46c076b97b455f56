"""Schedules jobs on a pytest of our own, which no configuration or plugin of the user's can reach."""

import io
import os
from collections.abc import Callable, Iterator
from contextlib import contextmanager, redirect_stdout

import pytest

from gdsmoke.plugin.controller import Controller
from gdsmoke.results import Result
from gdsmoke.running.jobs import Job
from gdsmoke.running.run import Run

_UNUSED_PLUGINS = (
    *("cacheprovider", "stepwise", "doctest", "junitxml", "logging", "pastebin", "unittest", "tmpdir"),
    *("faulthandler", "unraisableexception", "threadexception", "legacypath", "warnings", "subtests"),
)
_OPTIONS = ("--noconftest", "--assert=plain", "--capture=no", "--no-header", "--no-summary", "-qq")
_ENDED_NORMALLY = (pytest.ExitCode.OK, pytest.ExitCode.TESTS_FAILED, pytest.ExitCode.INTERRUPTED)


def run_jobs(
    run: Run, on_result: Callable[[Job, Result], None], *, workers: int, stop_at_first: bool
) -> bool:
    """Returns whether the run was interrupted."""
    if not run.jobs:
        return False
    folder = run.context.scratch / "pytest"
    folder.mkdir()
    # pytest collects files. An empty one stands in for the manifest, far from the user's folders.
    stand_in, settings = folder / "jobs.toml", folder / "pytest.ini"
    stand_in.touch()
    settings.write_text("[pytest]\n", encoding="utf-8")

    arguments = [str(stand_in), "-c", str(settings), *_OPTIONS, *(f"-pno:{name}" for name in _UNUSED_PLUGINS)]
    workers = min(workers, len(run.jobs))
    if workers > 1:
        arguments += ["-pxdist.plugin", "-pgdsmoke.plugin", f"-n{workers}", "--maxschedchunk=1"]
        arguments.append(f"--max-worker-restart={len(run.jobs)}")
    if stop_at_first:
        arguments.append("-x")

    controller = Controller({stand_in: run}, lambda _, job, result: on_result(job, result))
    with _without_users_pytest_settings(), redirect_stdout(io.StringIO()) as output:
        status = pytest.main(arguments, plugins=[controller])
    if status not in _ENDED_NORMALLY and not controller.interrupted:
        raise RuntimeError(f"pytest ended with status {status}:\n{output.getvalue()}")
    return controller.interrupted


@contextmanager
def _without_users_pytest_settings() -> Iterator[None]:
    with pytest.MonkeyPatch.context() as patch:
        for name in [name for name in os.environ if name.startswith("PYTEST_")]:
            patch.delenv(name)
        patch.setenv("PYTEST_DISABLE_PLUGIN_AUTOLOAD", "1")
        yield
