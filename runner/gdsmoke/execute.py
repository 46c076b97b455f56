"""Runs one job of any kind, under its lock and as often as its row allows, and has it judged."""

import hashlib
import os
import time
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from gdsmoke.errors import UsageError
from gdsmoke.judging.hints import BASELINE
from gdsmoke.judging.items import judge_item
from gdsmoke.manifest.model import Boot, Calls, Check, Fuzz, Script, Signatures
from gdsmoke.process import disk
from gdsmoke.process.quoting import shell_line
from gdsmoke.results import Outcome, Problem, Result
from gdsmoke.running.admission import admitted
from gdsmoke.running.builds import in_builds
from gdsmoke.running.clues import with_clues
from gdsmoke.running.context import Context
from gdsmoke.running.item_log import ItemLog, log_name
from gdsmoke.running.jobs import Job
from gdsmoke.running.requirements import unmet_requirement
from gdsmoke.running.sandbox import Launcher
from gdsmoke.running.scripts import run_script
from gdsmoke.targets.base import PreparedTarget

_MOST_FOLDERS_NAMED = 2


def execute(job: Job, context: Context) -> Result:
    try:
        return _execute(job, context)
    except Exception:  # The other jobs still run, and the reports are still written.
        import traceback

        return _crashed(job, context, "gdsmoke itself failed, which is a bug", traceback.format_exc())


def of_dead_worker(job: Job, context: Context) -> Result:
    return _crashed(job, context, "the worker that ran it died", "")


def _crashed(job: Job, context: Context, cause: str, log: str) -> Result:
    return job.result(Outcome.CRASHED, problems=[Problem(cause)], log=log, rerun=_rerun_command(job, context))


def _execute(job: Job, context: Context) -> Result:
    for name in job.column.targets:
        if absence := context.targets[name].absence:
            return job.result(
                Outcome.NOT_RUN, notes=[f'target "{name}" is absent: {absence}'], target_absent=True
            )
    if unmet := unmet_requirement(job, context):
        return job.result(Outcome.NOT_RUN, notes=[unmet], target_absent=True)
    if job.chunk and _red_flag(job, context).exists():
        return job.result(Outcome.NOT_RUN, notes=["an earlier part was red"])
    log = ItemLog(context.log_folder and context.log_folder / log_name(job.id), context.echo)
    try:
        with admitted(job, context) as context:
            result = judge_item(job.row, job.column, _attempts(job, context, log), context.baseline)
    except UsageError as error:
        result = job.result(Outcome.FAILED, problems=[Problem(str(error))])
    except OSError as error:  # The machine failed, so nothing is known of the game.
        return job.result(Outcome.NOT_RUN, notes=[disk.explain(error, context.cache)])
    if job.chunk and result.outcome.red:
        with suppress(OSError):
            _red_flag(job, context).touch()
    if log.file:
        result = replace(result, log_file=str(log.file), notes=[*result.notes, *filter(None, [log.failure])])
    return _with_directions(_in_users_paths(result, context.targets[job.target]), job, context)


def _rerun_command(job: Job, context: Context) -> str:
    if isinstance(job.row.kind, Check | Signatures) and job.row.kind.command:
        return shell_line(job.row.kind.command)
    manifest = str(context.manifest_path)
    if context.manifest_path.is_relative_to(Path.cwd()):
        manifest = os.path.relpath(manifest)
    if job.chunk and isinstance(job.row.kind, Fuzz | Signatures):
        options = [f"--row={job.row.name}", f"--calls={job.row.kind.calls}", f"--seed={job.seed}"]
        return shell_line(["gdsmoke", "fuzz", manifest, *options])
    selector = [f"-k{job.id}"] if job.id.startswith("-") else ["-k", job.id]
    return shell_line(["gdsmoke", "run", manifest, *selector])


def _red_flag(job: Job, context: Context) -> Path:
    """This file tells all workers that the remaining parts of a long fuzz run can add nothing."""
    return context.scratch / hashlib.sha256(job.item.encode()).hexdigest()


def _attempts(job: Job, context: Context, log: ItemLog) -> list[Result]:
    attempts = [_attempt(job, context, log)]
    while attempts[-1].outcome.red and len(attempts) <= job.row.retries:
        attempts.append(_attempt(job, context, log))
    return attempts


def _attempt(job: Job, context: Context, log: ItemLog) -> Result:
    return in_builds(job, context, lambda build: _run_once(job, build, log))


def _run_once(job: Job, context: Context, log: ItemLog) -> Result:
    started, launcher = time.monotonic(), Launcher(context, job.row, log)
    result = _run_by_kind(job, launcher)
    kept = [f"kept {folder}" for folder in launcher.kept[:_MOST_FOLDERS_NAMED]]
    return replace(
        result,
        seconds=time.monotonic() - started,
        peak_memory=launcher.peak_memory,
        notes=[*result.notes, *sorted(launcher.remarks), *kept],
        tolerated=[*result.tolerated, *launcher.tolerated.values()],
    )


def _run_by_kind(job: Job, launcher: Launcher) -> Result:
    # Most projects never cross-check, so that code is imported only when a row needs it.
    match job.row.kind:
        case Script() | Boot() as kind if not job.source:
            return run_script(job, kind, launcher)
        case Script() as kind if job.row.expect.agree:
            from gdsmoke.crosscheck.agreement import run_agreement

            return run_agreement(job, kind, launcher)
        case Check() as kind:
            from gdsmoke.checking.rows import run_check

            return run_check(job, kind, launcher)
        case Signatures() as kind:
            from gdsmoke.diffing.rows import run_signatures

            return run_signatures(job, kind, launcher)
        case Calls() as kind:
            from gdsmoke.crosscheck.rows import run_call_files

            return run_call_files(job, kind, launcher)
        case kind:
            from gdsmoke.crosscheck.rows import run_replay

            assert isinstance(kind, Script | Fuzz)
            return run_replay(job, kind, launcher)


def _with_directions(result: Result, job: Job, context: Context) -> Result:
    """Adds what only the job knows: what its target explains, where files lie, and how to run it again."""
    target, problems, notes = context.targets[job.target], result.problems, result.notes
    if result.outcome.red and result.command:
        errors = "\n".join(map(str, problems))
        if causes := target.known_causes(errors):
            # To record the errors that follow from such a cause would only hide it.
            problems = causes + [
                replace(each, hint="") if each.hint == BASELINE else each for each in problems
            ]
        notes = [*notes, *target.notes_on_failure(f"{errors}\n{result.log}")]
    return replace(
        result,
        problems=with_clues(problems, target),
        notes=notes,
        rerun=_rerun_command(job, context),
    )


def _in_users_paths(result: Result, target: PreparedTarget) -> Result:
    problems = [replace(problem, text=target.users_paths(problem.text)) for problem in result.problems]
    return replace(result, problems=problems, log=target.users_paths(result.log))
