"""Runs one job of any kind, with its lock, retries and xfail."""

import hashlib
import os
import shlex
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from pathlib import Path

from gdsmoke.errors import UsageError
from gdsmoke.manifest.model import GodotTarget
from gdsmoke.results import Outcome, Problem, Result
from gdsmoke.running.context import Context
from gdsmoke.running.jobs import Job
from gdsmoke.running.sandbox import Bench
from gdsmoke.running.scripts import run_script

_LONGEST_WAIT_FOR_LOCK = 3600


def execute(job: Job, context: Context) -> Result:
    if absent := [name for name in job.targets if name in context.absent]:
        note = f'target "{absent[0]}" is absent: {context.absent[absent[0]]}'
        return Result(job.row.name, job.column, Outcome.NOT_RUN, notes=[note], target_absent=True)
    if job.chunk is not None and _red_flag(job, context).exists():
        return Result(job.row.name, job.column, Outcome.NOT_RUN, notes=["an earlier part was red"])
    try:
        with _holding(job.row.lock, context):
            result = _with_xfail(job, _with_retries(job, context))
    except UsageError as error:
        result = Result(job.row.name, job.column, Outcome.FAILED, [Problem(str(error))])
    if job.chunk is not None and result.outcome.red:
        _red_flag(job, context).touch()
    result.problems = [_on_disk(problem, job, context) for problem in result.problems]
    result.rerun = rerun_command(job, context)
    return result


def rerun_command(job: Job, context: Context) -> str:
    manifest = str(context.manifest_path)
    if context.manifest_path.is_relative_to(Path.cwd()):
        manifest = os.path.relpath(manifest)
    if job.chunk is not None:
        options = [f"--row={job.row.name}", f"--calls={job.row.fuzz}", f"--seed={job.seed}"]
        return shlex.join(["gdsmoke", "fuzz", manifest, *options])
    selector = [f"-k{job.id}"] if job.id.startswith("-") else ["-k", job.id]
    return shlex.join(["gdsmoke", "run", manifest, *selector])


def _red_flag(job: Job, context: Context) -> Path:
    """Tells all workers that the remaining parts of a long fuzz run can add nothing."""
    return context.scratch / hashlib.sha256(f"{job.row.name}[{job.column}]".encode()).hexdigest()


def _with_retries(job: Job, context: Context) -> Result:
    first = result = _attempt(job, context)
    for attempt in range(2, job.row.retries + 2):
        if result.outcome.green:
            break
        result = _attempt(job, context)
        if result.outcome.green:
            result.outcome, result.log = Outcome.FLAKY, first.log
            result.notes.append(
                f"passed on attempt {attempt}; the first {first.outcome}: {first.problems[0]}"
            )
    return result


def _attempt(job: Job, context: Context) -> Result:
    started = time.monotonic()
    bench = Bench(context, job.row)
    if job.row.calls or job.source:
        from gdsmoke.crosscheck.rows import run_call_files, run_replay  # Most projects never need it.

        result = (run_call_files if job.row.calls else run_replay)(job, bench)
    else:
        result = run_script(job, bench)
    result.seconds = time.monotonic() - started
    result.peak_memory = bench.peak_memory
    result.notes += [f"kept {folder}" for folder in bench.kept[:2]]
    return result


def _with_xfail(job: Job, result: Result) -> Result:
    # With no command, nothing ran: a misspelt script is not the failure that was meant.
    if job.row.xfail is None or not result.command:
        return result
    # A known difference lies on the replay's far side, so the reference alone may well pass.
    is_reference = job.source is None and any(job.target == source for source, _ in job.row.replays)
    if result.outcome.green and is_reference:
        return result
    if result.outcome.green:
        problem = Problem(
            f"it passed, but is marked as a known failure: {job.row.xfail}", hint="remove xfail"
        )
        return replace(result, outcome=Outcome.FAILED, problems=[problem])
    return replace(result, outcome=Outcome.XFAILED, notes=[f"known failure: {job.row.xfail}", *result.notes])


@contextmanager
def _holding(lock_name: str | None, context: Context) -> Iterator[None]:
    if lock_name is None:
        yield
        return
    from filelock import FileLock, Timeout

    try:
        (context.cache / "locks").mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise UsageError(f'the lock "{lock_name}" cannot be made: {error}') from None
    lock = FileLock(context.cache / "locks" / hashlib.sha256(lock_name.encode()).hexdigest())
    deadline = time.monotonic() + _LONGEST_WAIT_FOR_LOCK
    while not lock.is_locked:
        context.raise_if_stopped()
        if time.monotonic() > deadline:
            raise UsageError(f'the lock "{lock_name}" was not free within an hour')
        with suppress(Timeout):
            lock.acquire(timeout=0.25, poll_interval=0.02)
    try:
        yield
    finally:
        lock.release()


def _on_disk(problem: Problem, job: Job, context: Context) -> Problem:
    """Reports point at files, and only the job knows where res:// is."""
    path, _, line = problem.place.rpartition(":")
    if not line.isdecimal():
        return problem
    target = context.targets[job.target]
    file = target.file(path) if isinstance(target, GodotTarget) else context.folder / path
    return replace(problem, file=str(file), line=int(line[:9]))
