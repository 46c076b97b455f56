"""Runs a row's script, scene or command, and its witness if it needs one."""

import os
from contextlib import AbstractContextManager, nullcontext
from dataclasses import replace

from gdsmoke.judging.hints import ONLY_SLOW, for_unnamed_tests
from gdsmoke.judging.items import result_of
from gdsmoke.judging.suites import judge_with_suite
from gdsmoke.judging.transcript import Observed
from gdsmoke.judging.witness import red_conditions_of, with_witness
from gdsmoke.manifest.model import Boot, Script
from gdsmoke.probes.facts import RECORD_VARIABLE, Fact, read_facts
from gdsmoke.results import Outcome, Result
from gdsmoke.running.context import Context
from gdsmoke.running.jobs import Job
from gdsmoke.running.sandbox import Launcher
from gdsmoke.running.starts import script_start
from gdsmoke.targets.base import PreparedTarget


def run_script(job: Job, kind: Script | Boot, launcher: Launcher) -> Result:
    row, target = job.row, launcher.context.targets[job.target]
    entry = target.entry(kind.path, boot=isinstance(kind, Boot))
    if obstacles := target.obstacles(entry):
        return job.result(Outcome.FAILED, problems=obstacles)
    # The copy is made first, because the row may change the project.
    with _witness_target(job, kind, entry, launcher.context) as witness:
        with launcher.sandbox(job.target) as sandbox:
            observed = sandbox.run(script_start(row, kind, target, sandbox.folder), row.expect)
        verdict = judge_with_suite(row.expect, observed)
        if witness and verdict.outcome.green:
            verdict = with_witness(verdict, row.expect, *_run_witness(job, kind, witness, launcher))
    if verdict.outcome.red and not row.expect.junit:
        verdict = replace(verdict, notes=[*verdict.notes, *for_unnamed_tests(entry)])
    result = result_of(row.name, str(job.column), observed, verdict)
    if all(problem.hint != ONLY_SLOW for problem in result.problems):
        return result
    from gdsmoke.running.hangs import with_timeout_hint

    return with_timeout_hint(result, observed, target, entry)


def _witness_target(
    job: Job, kind: Script | Boot, entry: str, context: Context
) -> AbstractContextManager[PreparedTarget | None]:
    target = context.targets[job.target]
    if not kind.tripwires or target.failure:
        return nullcontext()
    # A container's user may have no home, and a row must not be red for that.
    nearest = next(folder for folder in (context.cache, *context.cache.parents) if os.path.lexists(folder))
    cache = context.cache if nearest.is_dir() and os.access(nearest, os.W_OK) else context.scratch
    return target.witness(entry, red_conditions_of(job.row, context.baseline), cache)


def _run_witness(
    job: Job, kind: Script | Boot, target: PreparedTarget, launcher: Launcher
) -> tuple[Observed, list[Fact]]:
    context = replace(launcher.context, targets={job.target: target})
    with replace(launcher, context=context).sandbox(job.target) as sandbox:
        record = sandbox.folder / "witness.jsonl"
        start = script_start(job.row, kind, target, sandbox.folder)
        start = replace(
            start, env={**start.env, RECORD_VARIABLE: str(record)}, files={**start.files, record: ""}
        )
        return sandbox.run(start, job.row.expect), read_facts(record)
