"""The jobs that make calls: replays, fuzz rows and call files."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace

from gdsmoke.calls import wire
from gdsmoke.calls.files import CallCase, read_call_file, read_recording
from gdsmoke.crosscheck.findings import as_observed
from gdsmoke.crosscheck.session import Limits
from gdsmoke.crosscheck.tally import Tally
from gdsmoke.judging.verdict import judge
from gdsmoke.manifest.model import Expectation
from gdsmoke.results import Outcome, Problem, Result
from gdsmoke.running.commands import command_line
from gdsmoke.running.jobs import Job
from gdsmoke.running.sandbox import Bench
from gdsmoke.running.scripts import result_of

# Fuzzing goes chunk by chunk, each with a seed of its own, so memory stays flat and cores can share it.
_CHUNK_CALLS = 25_000
_LEAST_PATIENCE = 3.0
_TIMEOUT_SHARE = 20


def chunk_sizes(calls: int) -> list[int]:
    return [min(_CHUNK_CALLS, calls - done) for done in range(0, calls, _CHUNK_CALLS)]


def run_call_files(job: Job, bench: Bench) -> Result:
    cases = [case for file in job.row.calls for case in read_call_file(file)]
    tally = Tally(job, bench)
    if job.source:
        runs = tally.run(job.source, cases, Limits()).runs
        cases = [as_observed(run) for run in runs if not run.skip]
    if tally.result.outcome.green:
        tally.run(job.target, cases, Limits())
    expect = job.row.expect
    is_replayed_on = job.target in (to for _, to in job.row.replays) or job.target in bench.context.programs
    return tally.finish(
        replace(expect, skips=expect.skips + job.row.replay_skips) if is_replayed_on else expect
    )


@contextmanager
def _without_cycle_collection() -> Iterator[None]:
    """A chunk's values hold no cycles, and the collector would walk them all again and again."""
    was_enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_enabled:
            gc.enable()


@_without_cycle_collection()
def run_replay(job: Job, bench: Bench) -> Result:
    row, tally = job.row, Tally(job, bench)
    # A generated call is quick, so a hang in one is not given the whole timeout.
    patience = max(_LEAST_PATIENCE, row.timeout / _TIMEOUT_SHARE)
    limits = Limits(deaths=5, hangs=1, patience=patience) if row.fuzz else Limits()
    for arguments in _recording_arguments(job):
        recorded, cases = _record(job, bench, arguments)
        if recorded.outcome.red:
            recorded.problems = [
                replace(each, text=f"on {job.source}: {each.text}") for each in recorded.problems
            ]
            return recorded
        tally.result.skips |= recorded.skips
        try:
            tally.run(job.target, cases, limits)
        except wire.NotPlainError as error:
            tally.fail(Outcome.FAILED, [Problem(f"on {job.source}: a recorded call has {error}")])
        if tally.result.outcome.red:
            break
    return tally.finish(Expectation(skips=row.expect.skips + row.replay_skips))


def _recording_arguments(job: Job) -> list[list[str]]:
    calls = job.row.fuzz
    if calls is None:
        return [[]]
    return [
        [f"--fuzz={size}", f"--seed={job.seed}:{chunk}"]
        for chunk, size in enumerate(chunk_sizes(calls))
        if job.chunk in (None, chunk)
    ]


def _record(job: Job, bench: Bench, arguments: list[str]) -> tuple[Result, list[CallCase]]:
    assert job.source
    with bench.sandbox(job.source) as sandbox:
        file = sandbox.folder / "recording.jsonl"
        file.touch()
        command = [*command_line(bench.context, job.row, job.source), *arguments, f"--record={file}"]
        observed = sandbox.run(command, job.row.expect)
        verdict = judge(
            _as_source(job.row.expect, observed.transcript.skipped), observed.ending, observed.transcript
        )
        if verdict.outcome.red:
            return result_of(job, observed, verdict), []
        with file.open(encoding="utf-8") as lines:
            return result_of(job, observed, verdict), read_recording(lines, sandbox.roots.unexpand_json)


def _as_source(expect: Expectation, skipped: dict[str, str]) -> Expectation:
    """A declared skip may come from either side, so the missing ones are judged at the end."""
    return replace(expect, skips=tuple(each for each in expect.skips if each in skipped))
