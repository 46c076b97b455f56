"""The one path from a plan to the record of a run. Every command that runs rows takes it."""

import time
from collections.abc import Callable
from contextlib import AbstractContextManager, nullcontext
from dataclasses import replace
from typing import Protocol

from gdsmoke.adoption.unlisted import unlisted_remarks
from gdsmoke.execute import execute
from gdsmoke.judging.items import join_parts
from gdsmoke.judging.known_errors import unused_among, with_tolerance_notes
from gdsmoke.process import disk
from gdsmoke.results import Outcome, Result, RunRecord
from gdsmoke.running import coverage
from gdsmoke.running.context import Context
from gdsmoke.running.history import History, cache_folder
from gdsmoke.running.jobs import Job
from gdsmoke.running.planning import Plan
from gdsmoke.running.run import Run, open_run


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
    started, request = time.monotonic(), plan.request
    results: dict[str, Result] = {}
    measured, notes, contents = None, {}, {}
    interrupted, why = False, "the run stopped before their turn"
    try:
        with open_run(plan, listener.say) as run, while_running(run.context):
            contents = _contents(plan, run.context) if request.shard else {}
            notes = dict.fromkeys(note for target in run.context.targets.values() for note in target.notes)
            unit = "calls" if request.long_fuzz else "items"
            with _scheduler(plan), listener.progress(sum(map(_share, plan.jobs)), unit) as advance:

                def take(job: Job, result: Result) -> None:
                    results[job.id] = result
                    advance(result, _share(job))

                interrupted = _run_in_turn(plan, run, take, results)
            if request.coverage and not interrupted:
                measured = coverage.collect(
                    run.context, {job.row.name for job in plan.jobs if job.id in results}
                )
    except KeyboardInterrupt:
        interrupted = True
    except OSError as error:  # The machine failed. What has been found is still reported.
        if len(results) == len(plan.jobs):
            raise
        why = disk.explain(error, cache_folder())
    record = _record(plan, results, why, interrupted=interrupted, seconds=time.monotonic() - started)
    record = replace(record, notes=[*notes, *record.notes], contents=contents)
    if not request.long_fuzz:
        History(plan.manifest.path).remember(record.results)
    if measured is None:
        return record
    record = replace(record, measured=measured.files, notes=[*record.notes, *measured.notes])
    return coverage.with_coverage(record, request.least_coverage)


def _run_in_turn(
    plan: Plan, run: Run, take: Callable[[Job, Result], None], results: dict[str, Result]
) -> bool:
    """Runs the leading jobs at once, and schedules the others. Returns whether it was interrupted."""
    stop_at_first, others = plan.request.stop_at_first, run.jobs[plan.leading :]
    for job in run.jobs[: plan.leading]:
        take(job, execute(job, run.context))
        if stop_at_first and results[job.id].outcome.red:
            return False
    if not others:
        return False
    from gdsmoke.plugin.private_session import run_jobs

    return run_jobs(replace(run, jobs=others), take, workers=_workers(plan), stop_at_first=stop_at_first)


def _scheduler(plan: Plan) -> AbstractContextManager[None]:
    """Importing pytest takes as long as a boot of the engine, so it is left out with nothing to schedule."""
    if plan.leading == len(plan.jobs):
        return nullcontext()
    from gdsmoke.plugin.private_session import scheduler

    return scheduler(_workers(plan), start_now=not plan.leading)


def _workers(plan: Plan) -> int:
    return 1 if plan.is_live else min(plan.request.workers, len(plan.jobs) - plan.leading)


def _contents(plan: Plan, context: Context) -> dict[str, str]:
    """Every shard gives the digest of every project, even of one that none of its rows uses."""
    targets = plan.manifest.targets.items()
    digests = {
        name: (context.targets.get(name) or target.locate()).content_digest() for name, target in targets
    }
    return {name: digest for name, digest in digests.items() if digest}


def _share(job: Job) -> int:
    return job.chunk.calls if job.chunk else 1


def _record(
    plan: Plan, results: dict[str, Result], why: str, *, interrupted: bool, seconds: float
) -> RunRecord:
    why = "the run was interrupted" if interrupted else why
    parts: dict[str, list[Result]] = {}
    for job in plan.jobs:
        parts.setdefault(job.item, []).append(results.get(job.id) or job.result(Outcome.NOT_RUN, notes=[why]))
    shard, joined = (
        plan.request.shard,
        [replace(join_parts(parts[job.item]), tags=list(job.row.tags)) for job in plan.items],
    )
    problems, notes = ([], []) if interrupted else unlisted_remarks(plan)
    record = RunRecord(
        manifest=plan.manifest.name,
        digest=plan.manifest.digest,
        selection=str(plan.request),
        selected=[(job.row.name, str(job.column)) for job in plan.selected],
        results=joined,
        problems=problems,
        notes=notes,
        unused=unused_among(plan.tolerances, joined),
        shard=(shard.index, shard.count) if shard else None,
        interrupted=interrupted,
        seconds=seconds,
    )
    return record if shard else with_tolerance_notes(record)
