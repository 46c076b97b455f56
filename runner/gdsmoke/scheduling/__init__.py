"""The one path from a plan to the record of a run. Every command that runs rows takes it."""

import time
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, ExitStack, nullcontext
from typing import TYPE_CHECKING, Protocol

from gdsmoke.execute import execute
from gdsmoke.process import disk
from gdsmoke.results import Result, RunRecord
from gdsmoke.run_record import RunFacts, record_of
from gdsmoke.running import coverage
from gdsmoke.running.context import Context
from gdsmoke.running.history import History, cache_folder
from gdsmoke.running.jobs import Job
from gdsmoke.running.planning import Plan
from gdsmoke.running.run import open_run

if TYPE_CHECKING:
    from gdsmoke.scheduling.pool import Pool


class Listener(Protocol):
    """Hears of a run while it goes on."""

    def say(self, text: str) -> None: ...

    def progress(self, total: int, unit: str) -> AbstractContextManager[Callable[[Result, int], None]]: ...


def carry_out(
    plan: Plan,
    listener: Listener,
    while_running: Callable[[Context], AbstractContextManager[object]] = nullcontext,
) -> RunRecord:
    """Prepares the targets and runs the jobs. An interruption keeps what has been found."""
    started, facts = time.monotonic(), RunFacts()
    try:
        with open_run(plan, listener.say) as run, while_running(run.context):
            facts.notes = run.context.notes
            facts.contents = _contents(plan, run.context) if plan.request.shard else {}
            _run_jobs(plan, run.context, listener, facts.results)
            if plan.request.coverage:
                rows = {job.row.name for job in plan.jobs if job.id in facts.results}
                facts.measured = coverage.collect(run.context, rows)
    except KeyboardInterrupt:
        facts.interrupted = True
    except OSError as error:  # The machine failed. What has been found is still reported.
        if len(facts.results) == len(plan.jobs):
            raise
        facts.failure = disk.explain(error, cache_folder())
    facts.seconds = time.monotonic() - started
    record = record_of(plan, facts)
    if not plan.request.long_fuzz:
        History(plan.manifest.path).remember(record.results)
    return record


def _run_jobs(plan: Plan, context: Context, listener: Listener, results: dict[str, Result]) -> None:
    workers = 1 if plan.is_live else min(plan.request.workers, len(plan.jobs) - plan.leading)
    with ExitStack() as held:
        pool = None
        if workers > 1:
            from gdsmoke.scheduling.pool import Pool

            pool = held.enter_context(Pool(context, workers, stop_at_first=plan.request.stop_at_first))
            if not plan.leading:
                pool.start()  # The progress bar has a thread, so this comes before it.
        unit = "calls" if plan.request.long_fuzz else "items"
        advance = held.enter_context(listener.progress(sum(map(_share, plan.jobs)), unit))
        for job, result in _results(plan, context, pool):
            results[job.id] = result
            advance(result, _share(job))


def _results(plan: Plan, context: Context, pool: "Pool | None") -> Iterator[tuple[Job, Result]]:
    """This process runs the leading jobs itself, and all of them if there is no pool."""
    for job in plan.jobs[: plan.leading] if pool else plan.jobs:
        yield job, (result := execute(job, context))
        if plan.request.stop_at_first and result.outcome.red:
            return
    if pool:
        yield from pool.run(plan.jobs[plan.leading :])


def _contents(plan: Plan, context: Context) -> dict[str, str]:
    """Every shard gives the digest of every project, even of one that none of its rows uses."""
    targets = plan.manifest.targets.items()
    digests = {
        name: (context.targets.get(name) or target.locate()).content_digest() for name, target in targets
    }
    return {name: digest for name, digest in digests.items() if digest}


def _share(job: Job) -> int:
    return job.chunk.calls if job.chunk else 1
