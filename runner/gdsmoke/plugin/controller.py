"""This half runs in pytest's first process. It sends the runs out, and takes the results in."""

import pickle
from collections.abc import Callable
from pathlib import Path
from typing import Any

import pytest

from gdsmoke.execute import of_dead_worker
from gdsmoke.plugin import RUNS_KEY
from gdsmoke.plugin.items import Collector
from gdsmoke.process import strays
from gdsmoke.results import Result
from gdsmoke.running.jobs import Job
from gdsmoke.running.run import Run


class Controller(Collector):
    def __init__(self, runs: dict[Path, Run], on_result: Callable[[Run, Job, Result], None]) -> None:
        super().__init__(runs)
        self.interrupted = False
        self._on_result = on_result
        self._jobs: dict[tuple[Path, str], tuple[Run, Job]] = {
            (path, job.id): (run, job) for path, run in runs.items() for job in run.jobs
        }

    @pytest.hookimpl(optionalhook=True)
    def pytest_configure_node(self, node: Any) -> None:
        node.workerinput[RUNS_KEY] = pickle.dumps(self.runs)

    def pytest_runtest_logreport(self, report: pytest.TestReport) -> None:
        if not (hasattr(report, "gdsmoke") or report.failed) or (found := self._find(report.nodeid)) is None:
            return
        run, job = found
        if hasattr(report, "gdsmoke"):
            self._on_result(run, job, pickle.loads(report.gdsmoke))
        elif not self.interrupted:
            self._on_result(run, job, of_dead_worker(job, run.context))

    @pytest.hookimpl(optionalhook=True)
    def pytest_testnodedown(self, node: Any, error: object) -> None:
        if error == "keyboard-interrupt":
            self._stop()
        elif error:
            for run in self.runs.values():
                strays.end_owned_by(run.context.scratch / node.gateway.id)

    def pytest_keyboard_interrupt(self, excinfo: pytest.ExceptionInfo[BaseException]) -> None:
        # xdist raises a subclass to stop after -x.
        if excinfo.type is KeyboardInterrupt:
            self._stop()

    def _stop(self) -> None:
        self.interrupted = True
        for run in self.runs.values():
            run.context.stop()

    def _find(self, node_id: str) -> tuple[Run, Job] | None:
        file, _, name = node_id.partition("::")
        paths = [path for path in self.runs if len(self.runs) == 1 or path.as_posix().endswith(file)]
        return next((self._jobs[path, name] for path in paths if (path, name) in self._jobs), None)
