"""The jobs that make calls: replays, fuzz rows and call files."""

import gc
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace

from gdsmoke.calls import wire
from gdsmoke.calls.files import CallCase, read_call_file, read_recording
from gdsmoke.crosscheck.findings import as_observed
from gdsmoke.crosscheck.session import Limits
from gdsmoke.crosscheck.tally import Tally
from gdsmoke.judging.items import result_of
from gdsmoke.judging.verdict import judge
from gdsmoke.manifest.model import Calls, Expectation, Fuzz, Script
from gdsmoke.results import Outcome, Problem, Result
from gdsmoke.running.jobs import Chunk, Job, chunks_of
from gdsmoke.running.sandbox import Launcher
from gdsmoke.running.starts import recording_start

_LEAST_PATIENCE = 3.0
_TIMEOUT_SHARE = 20


def run_call_files(job: Job, kind: Calls, launcher: Launcher) -> Result:
    cases = [case for file in kind.files for case in read_call_file(file)]
    tally = Tally(job, launcher)
    if job.source:
        runs = tally.run(job.source, cases, Limits()).runs
        cases = [as_observed(run) for run in runs if not run.skip]
    if tally.result.outcome.green:
        tally.run(job.target, cases, Limits())
    expect = job.row.expect
    is_replayed_on = not launcher.context.targets[job.target].target.is_reference or any(
        column.source and column.target == job.target for column in job.row.columns
    )
    return tally.finish(replace(expect, skips=expect.skips + kind.replay_skips) if is_replayed_on else expect)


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
def run_replay(job: Job, kind: Script | Fuzz, launcher: Launcher) -> Result:
    row, tally = job.row, Tally(job, launcher)
    # A generated call is quick, so a hang in one is not given the whole timeout.
    patience = max(_LEAST_PATIENCE, row.process.timeout / _TIMEOUT_SHARE)
    limits = Limits(deaths=5, hangs=1, patience=patience) if isinstance(kind, Fuzz) else Limits()
    for chunk in _chunks(job, kind):
        recorded, cases = _record(job, launcher, chunk)
        if recorded.outcome.red:
            problems = [replace(each, text=f"on {job.source}: {each.text}") for each in recorded.problems]
            return replace(recorded, problems=problems)
        tally.result.skips.update(recorded.skips)
        try:
            tally.run(job.target, cases, limits)
        except wire.NotPlainError as error:
            tally.fail(Outcome.FAILED, [Problem(f"on {job.source}: a recorded call has {error}")])
        if tally.result.outcome.red:
            break
    return tally.finish(Expectation(skips=row.expect.skips + kind.replay_skips))


def _chunks(job: Job, kind: Script | Fuzz) -> Sequence[Chunk | None]:
    return chunks_of(kind.calls) if isinstance(kind, Fuzz) and not job.chunk else [job.chunk]


def _record(job: Job, launcher: Launcher, chunk: Chunk | None) -> tuple[Result, list[CallCase]]:
    assert job.source
    with launcher.sandbox(job.source) as sandbox:
        file = sandbox.folder / "recording.jsonl"
        file.touch()
        observed = sandbox.run(recording_start(job, sandbox.target, chunk, str(file)), job.row.expect)
        verdict = judge(
            _as_source(job.row.expect, observed.transcript.skipped), observed.ending, observed.transcript
        )
        if verdict.outcome.red:
            return result_of(job.row.name, str(job.column), observed, verdict), []
        with file.open(encoding="utf-8") as lines:
            return result_of(job.row.name, str(job.column), observed, verdict), read_recording(
                lines, sandbox.roots.unexpand_json
            )


def _as_source(expect: Expectation, skipped: dict[str, str]) -> Expectation:
    """A declared skip may come from either side, so the missing ones are judged at the end."""
    return replace(expect, skips=tuple(each for each in expect.skips if each in skipped))
