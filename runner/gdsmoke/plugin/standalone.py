"""Plans and sums up a run that plain `pytest manifest.toml` started."""

import sys
from contextlib import ExitStack
from dataclasses import replace
from functools import partial
from pathlib import Path

import pytest

from gdsmoke.errors import ExitCode, UsageError
from gdsmoke.manifest.load import load_manifest
from gdsmoke.plugin.controller import Controller
from gdsmoke.reports.text import remarks
from gdsmoke.results import Result, RunRecord
from gdsmoke.run_record import RunFacts, record_of
from gdsmoke.running.history import History
from gdsmoke.running.jobs import Job
from gdsmoke.running.planning import Plan, Request, plan_run
from gdsmoke.running.run import Run, open_run
from gdsmoke.running.selection import Selection, Shard


class Standalone:
    def __init__(self, manifests: list[Path]) -> None:
        self._manifests = manifests
        self._plans: dict[Path, Plan] = {}
        self._facts: dict[Path, RunFacts] = {}
        self._records: list[RunRecord] = []

    @pytest.hookimpl(tryfirst=True)
    def pytest_sessionstart(self, session: pytest.Session) -> None:
        """This comes before xdist starts its workers, so that the project is imported once."""
        config, cleanup = session.config, ExitStack()
        config.add_cleanup(cleanup.close)
        try:
            self._plans = {path: _plan(path, config) for path in self._manifests}
            runs = {path: _open(plan, config, cleanup) for path, plan in self._plans.items()}
        except UsageError as error:
            pytest.exit(f"gdsmoke: {error}", ExitCode.NOT_RUN)
        self._facts = {path: RunFacts(notes=run.context.notes) for path, run in runs.items()}
        config.pluginmanager.register(Controller(runs, self._take))
        only_manifests = all(".toml" in argument for argument in config.args)
        if only_manifests and getattr(config.option, "maxschedchunk", 0) is None:
            config.option.maxschedchunk = 1

    def pytest_sessionfinish(self, session: pytest.Session) -> None:
        options = session.config.option
        for path, facts in self._facts.items():
            if facts.results:
                self._records.append(record_of(_as_it_ran(self._plans[path], facts, session.config), facts))
                History(path).remember(self._records[-1].results)
        if session.exitstatus == pytest.ExitCode.OK:
            session.exitstatus = self._exit_code(session.testscollected)
        is_empty_shard = options.gdsmoke_shard and not (options.keyword or options.markexpr)
        if session.exitstatus == pytest.ExitCode.NO_TESTS_COLLECTED and is_empty_shard:
            session.exitstatus = ExitCode.GREEN

    def pytest_terminal_summary(self, terminalreporter: "pytest.TerminalReporter") -> None:
        lines = [
            line for each in self._records for line in (*remarks(each.results, each.notes), *each.problems)
        ]
        if lines:
            terminalreporter.section("gdsmoke")
            terminalreporter.write_line("\n".join(lines))

    def _take(self, run: Run, job: Job, result: Result) -> None:
        self._facts[run.context.manifest_path].results[job.id] = result

    def _exit_code(self, tests: int) -> ExitCode:
        """pytest takes an item that was not run for a skip, so the verdict of a command is applied here."""
        results = [result for record in self._records for result in record.results]
        problems = [problem for record in self._records for problem in record.problems]
        if tests > len(results):  # The user's own tests have run, so absent targets leave something.
            results = [result for result in results if not result.target_absent]
        return RunRecord("", "", "", [], results, problems=problems).exit_code


def _as_it_ran(plan: Plan, facts: RunFacts, config: pytest.Config) -> Plan:
    """pytest makes a selection of its own among the plan's jobs."""
    jobs = [job for job in plan.items if job.id in facts.results]
    selection = replace(plan.request.selection, keyword=config.option.keyword, marks=config.option.markexpr)
    return replace(plan, request=replace(plan.request, selection=selection), items=jobs, jobs=jobs)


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
