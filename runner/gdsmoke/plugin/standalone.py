"""Plans and sums up a run that plain `pytest manifest.toml` started."""

import sys
from contextlib import ExitStack
from functools import partial
from pathlib import Path

import pytest

from gdsmoke.adoption.unlisted import unlisted_remarks
from gdsmoke.errors import ExitCode, UsageError
from gdsmoke.manifest.load import load_manifest
from gdsmoke.plugin.controller import Controller
from gdsmoke.reports.text import remarks
from gdsmoke.results import Outcome, Result
from gdsmoke.running.history import History
from gdsmoke.running.jobs import Job
from gdsmoke.running.planning import Plan, Request, plan_run
from gdsmoke.running.run import Run, open_run
from gdsmoke.running.selection import Selection, Shard


class Standalone:
    def __init__(self, manifests: list[Path]) -> None:
        self._manifests = manifests
        self._results: dict[Path, list[Result]] = {path: [] for path in manifests}
        self._problems: list[str] = []
        self._notes: list[str] = []

    @pytest.hookimpl(tryfirst=True)
    def pytest_sessionstart(self, session: pytest.Session) -> None:
        """This comes before xdist starts its workers, so that the project is imported once."""
        config, cleanup = session.config, ExitStack()
        config.add_cleanup(cleanup.close)
        try:
            plans = {path: _plan(path, config) for path in self._manifests}
            runs = {path: _open(plan, config, cleanup) for path, plan in plans.items()}
        except UsageError as error:
            pytest.exit(f"gdsmoke: {error}", ExitCode.NOT_RUN)
        for problems, notes in map(unlisted_remarks, plans.values()):
            self._problems += problems
            self._notes += notes
        config.pluginmanager.register(Controller(runs, self._take))
        only_manifests = all(".toml" in argument for argument in config.args)
        if only_manifests and getattr(config.option, "maxschedchunk", 0) is None:
            config.option.maxschedchunk = 1

    def pytest_sessionfinish(self, session: pytest.Session) -> None:
        for path, results in self._results.items():
            History(path).remember(results)
        outcomes = [result.outcome for result in self._all()]
        if outcomes.count(Outcome.NOT_RUN) == session.testscollected > 0 and session.exitstatus == 0:
            session.exitstatus = ExitCode.NOT_RUN
        empty_shard = session.config.getoption("gdsmoke_shard") and not session.config.getoption("keyword")
        if (
            session.exitstatus == pytest.ExitCode.NO_TESTS_COLLECTED
            and empty_shard
            and not session.config.option.markexpr
        ):
            session.exitstatus = ExitCode.GREEN
        options = session.config.option
        is_whole_run = not (options.keyword or options.markexpr or options.collectonly)
        if self._problems and is_whole_run and session.exitstatus == 0:
            session.exitstatus = ExitCode.RED

    def pytest_terminal_summary(self, terminalreporter: "pytest.TerminalReporter") -> None:
        if lines := [*remarks(self._all()), *self._notes, *self._problems]:
            terminalreporter.section("gdsmoke")
            terminalreporter.write_line("\n".join(lines))

    def _take(self, run: Run, _job: Job, result: Result) -> None:
        self._results[run.context.manifest_path].append(result)

    def _all(self) -> list[Result]:
        return [result for results in self._results.values() for result in results]


def _plan(path: Path, config: pytest.Config) -> Plan:
    shard = config.getoption("gdsmoke_shard")
    request = Request(
        Selection(targets=tuple(config.getoption("gdsmoke_target"))),
        Shard.parse(shard) if shard else None,
        require_all=config.getoption("gdsmoke_require_all"),
        keep=config.getoption("gdsmoke_keep"),
    )
    return plan_run(load_manifest(path), request)


def _open(plan: Plan, config: pytest.Config, cleanup: ExitStack) -> Run:
    announce = partial(print, file=sys.stderr)
    return cleanup.enter_context(open_run(plan, announce, prepare=not config.getoption("collectonly")))
