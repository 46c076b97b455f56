"""The half that runs in pytest's first process: sends the plans out, and takes the results in."""

import pickle
from collections.abc import Callable
from pathlib import Path
from typing import Any

import pytest
from pydantic import TypeAdapter

from gdsmoke.execute import rerun_command
from gdsmoke.plugin import PLANS_KEY
from gdsmoke.plugin.items import Collector, Plan
from gdsmoke.process import strays
from gdsmoke.results import Outcome, Problem, Result
from gdsmoke.running.jobs import Job

_RESULT = TypeAdapter(Result)


class Controller(Collector):
    def __init__(self, plans: dict[Path, Plan], on_result: Callable[[Plan, Job, Result], None]) -> None:
        super().__init__(plans)
        self.interrupted = False
        self._on_result = on_result
        self._jobs: dict[tuple[Path, str], tuple[Plan, Job]] = {
            (path, job.id): (plan, job) for path, plan in plans.items() for job in plan.jobs
        }

    @pytest.hookimpl(optionalhook=True)
    def pytest_configure_node(self, node: Any) -> None:
        node.workerinput[PLANS_KEY] = pickle.dumps(self.plans)

    def pytest_runtest_logreport(self, report: pytest.TestReport) -> None:
        if not (hasattr(report, "gdsmoke") or report.failed) or (found := self._find(report.nodeid)) is None:
            return
        plan, job = found
        if hasattr(report, "gdsmoke"):
            self._on_result(plan, job, _RESULT.validate_python(report.gdsmoke))
        elif not self.interrupted:
            died = report.when not in ("setup", "call", "teardown")
            cause = "the worker that ran it died" if died else "gdsmoke itself failed, which is a bug"
            result = Result(
                job.row.name, job.column, Outcome.CRASHED, [Problem(cause)], log=report.longreprtext
            )
            result.rerun = rerun_command(job, plan.context)
            self._on_result(plan, job, result)

    @pytest.hookimpl(optionalhook=True)
    def pytest_testnodedown(self, node: Any, error: object) -> None:
        if error == "keyboard-interrupt":
            self._stop()
        elif error:
            for plan in self.plans.values():
                strays.end_owned_by(plan.context.scratch / node.gateway.id)

    def pytest_keyboard_interrupt(self, excinfo: pytest.ExceptionInfo[BaseException]) -> None:
        # xdist raises a subclass to stop after -x.
        if excinfo.type is KeyboardInterrupt:
            self._stop()

    def _stop(self) -> None:
        self.interrupted = True
        for plan in self.plans.values():
            plan.context.stop_file.touch()

    def _find(self, node_id: str) -> tuple[Plan, Job] | None:
        file, _, name = node_id.partition("::")
        paths = [path for path in self.plans if len(self.plans) == 1 or path.as_posix().endswith(file)]
        return next((self._jobs[path, name] for path in paths if (path, name) in self._jobs), None)
