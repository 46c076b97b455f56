"""Runs a job in an export, and in the other builds that explain its result."""

from collections.abc import Callable
from contextlib import ExitStack
from dataclasses import replace

from gdsmoke.judging.builds import with_debug_run, with_editor_run
from gdsmoke.manifest.model import Boot, Script
from gdsmoke.results import Result
from gdsmoke.running.context import Context
from gdsmoke.running.jobs import Job
from gdsmoke.targets.base import PreparedTarget


def in_builds(job: Job, context: Context, run: Callable[[Context], Result]) -> Result:
    """Runs the job, and for an export also wherever that can show what the export hides or changes."""

    def run_on(build: PreparedTarget) -> Result:
        return run(replace(context, targets=context.targets | {job.target: build}))

    target = context.targets[job.target]
    own = judged = run(context)
    if not (target.target.is_export and own.command):
        return own
    debug = run_on(build) if (build := target.debug_build()) else None
    if debug:
        judged = with_debug_run(own, debug)
    if not own.outcome.red:
        return judged
    with ExitStack() as held, target.editor_build(context.preparation(held)) as editor:
        assert editor
        in_editor = run_on(editor)
    kind = job.row.kind
    entry = (
        target.entry(kind.path, boot=isinstance(kind, Boot))
        if isinstance(kind, Script | Boot) and not job.source
        else ""
    )
    debug_is_green = bool(debug and debug.outcome.green)
    reasons = target.reasons_for_differing(entry, from_debug=debug_is_green)
    return with_editor_run(judged, in_editor, reasons, debug_is_green=debug_is_green)
