"""What the commands that select and run rows have in common."""

from argparse import Namespace
from collections.abc import Callable
from dataclasses import dataclass

from gdsmoke.errors import UsageError
from gdsmoke.plugin.items import Plan
from gdsmoke.plugin.private_session import run_plan
from gdsmoke.reports.files import write_reports
from gdsmoke.reports.terminal import Terminal
from gdsmoke.results import Outcome, Result, RunRecord
from gdsmoke.running.jobs import Job
from gdsmoke.running.preflight import locate_targets, prepare_engines


@dataclass(frozen=True)
class Finished:
    results: dict[str, Result]  # By job id.
    interrupted: bool

    def result_of(self, job: Job) -> Result:
        why = "the run was interrupted" if self.interrupted else "the run stopped before their turn"
        return self.results.get(job.id) or Result(job.row.name, job.column, Outcome.NOT_RUN, notes=[why])


def schedule(
    plan: Plan, options: Namespace, terminal: Terminal, unit: str, share: Callable[[Job], int]
) -> Finished:
    """Prepares the targets and runs the jobs. An interruption keeps what has been found."""
    for report in filter(None, (options.json, options.junit, options.html, options.markdown)):
        if report.resolve() == plan.context.manifest_path.resolve():
            raise UsageError(f"{report} is the manifest; write the report somewhere else")
    results: dict[str, Result] = {}
    try:
        locate_targets(plan.context, plan.jobs, require_all=options.require_all)
        prepare_engines(plan.context, terminal.say)
        with terminal.progress(sum(map(share, plan.jobs)), unit) as advance:

            def take(job: Job, result: Result) -> None:
                results[job.id] = result
                advance(result, share(job))

            interrupted = run_plan(plan, take, workers=options.j, stop_at_first=options.x)
    except KeyboardInterrupt:
        interrupted = True
    return Finished(results, interrupted)


def conclude(record: RunRecord, options: Namespace, terminal: Terminal) -> int:
    try:
        terminal.show(record)
    finally:
        write_reports(record, options)
    return record.exit_code
