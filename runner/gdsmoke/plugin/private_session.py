"""Schedules jobs on a pytest of our own, which no configuration or plugin of the user's can reach."""

import io
import os
import tempfile
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, redirect_stdout
from dataclasses import replace
from pathlib import Path
from typing import Any

import pytest

from gdsmoke.plugin.controller import Controller
from gdsmoke.process import strays
from gdsmoke.results import Result
from gdsmoke.running.jobs import Job
from gdsmoke.running.run import Run

_UNUSED_PLUGINS = (
    *("cacheprovider", "stepwise", "doctest", "junitxml", "logging", "pastebin", "unittest", "tmpdir"),
    *("faulthandler", "unraisableexception", "threadexception", "legacypath", "warnings", "subtests"),
    *("debugging", "setuponly", "setupplan", "recwarn", "monkeypatch"),
)
_OPTIONS = ("--noconftest", "--assert=plain", "--capture=no", "--no-header", "--no-summary", "-qq")
_ENDED_NORMALLY = (pytest.ExitCode.OK, pytest.ExitCode.TESTS_FAILED, pytest.ExitCode.INTERRUPTED)
_MOST_SESSIONS = 3


class WorkersDiedError(OSError):
    def __init__(self) -> None:
        super().__init__("gdsmoke's workers kept dying as they started; memory may be short, so try -j1")


@contextmanager
def scheduler(workers: int, *, start_now: bool) -> Iterator[None]:
    """`run_jobs` is called inside this. Workers start quickest while this process has no other thread."""
    with _without_users_pytest_settings(), ExitStack() as cleanup:
        if workers > 1:
            from gdsmoke.plugin.workers import own_workers

            cleanup.enter_context(own_workers(workers, start_now=start_now))
        yield


def run_jobs(
    run: Run, on_result: Callable[[Job, Result], None], *, workers: int, stop_at_first: bool
) -> bool:
    """Returns whether the run was interrupted.

    xdist replaces a worker that dies in a job, but may break down if one dies while starting. The jobs
    that are left then get another session.
    """
    left = {job.id: job for job in run.jobs}

    def take(_run: Run, job: Job, result: Result) -> None:
        left.pop(job.id, None)
        if stop_at_first and result.outcome.red:
            left.clear()
        on_result(job, result)

    options = ["-pgdsmoke.plugin.short_protocol", *(["-x"] if stop_at_first else [])]
    if (workers := min(workers, len(run.jobs))) > 1:
        options += ["-pxdist.plugin", "-pgdsmoke.plugin", f"-n{workers}", "--maxschedchunk=1"]
        options.append(f"--max-worker-restart={len(run.jobs)}")
    for _ in range(_MOST_SESSIONS):
        if left and _run_session(replace(run, jobs=list(left.values())), take, options):
            return True
    if left:
        raise WorkersDiedError
    return False


def _run_session(run: Run, take: Callable[[Run, Job, Result], None], options: list[str]) -> bool:
    # pytest collects files. An empty one stands in for the manifest, far from the user's folders.
    folder = Path(tempfile.mkdtemp(prefix="pytest-", dir=run.context.scratch))
    stand_in, settings = folder / "jobs.toml", folder / "pytest.ini"
    stand_in.touch()
    settings.touch()

    arguments = [str(stand_in), "-c", str(settings), *_OPTIONS, *(f"-pno:{name}" for name in _UNUSED_PLUGINS)]
    controller, breakdown = Controller({stand_in: run}, take), _Breakdown()
    with redirect_stdout(io.StringIO()) as output:
        status = pytest.main([*arguments, *options], plugins=[controller, breakdown])
    if controller.interrupted or status in _ENDED_NORMALLY:
        return controller.interrupted
    if not breakdown.is_of_xdist:
        raise breakdown.error or RuntimeError(f"pytest ended with status {status}:\n{output.getvalue()}")
    for worker in breakdown.workers:
        strays.end_owned_by(run.context.scratch / worker)
    return False


class _Breakdown:
    """Keeps the exception that ended a session, which pytest would print."""

    def __init__(self) -> None:
        self.error: BaseException | None = None
        self.is_of_xdist = False
        self.workers: list[str] = []

    def pytest_internalerror(self, excinfo: pytest.ExceptionInfo[BaseException]) -> bool:
        self.error = excinfo.value
        place = excinfo.traceback[-1]
        in_xdist = place.frame.f_globals.get("__name__", "").startswith(("xdist.", "execnet."))
        # In that function, xdist only passes on a bug that a worker met.
        self.is_of_xdist = in_xdist and place.name != "worker_internal_error"
        return True

    @pytest.hookimpl(optionalhook=True)
    def pytest_xdist_newgateway(self, gateway: Any) -> None:
        self.workers.append(gateway.id)


@contextmanager
def _without_users_pytest_settings() -> Iterator[None]:
    with pytest.MonkeyPatch.context() as patch:
        for name in [name for name in os.environ if name.startswith("PYTEST_")]:
            patch.delenv(name)
        patch.setenv("PYTEST_DISABLE_PLUGIN_AUTOLOAD", "1")
        yield
