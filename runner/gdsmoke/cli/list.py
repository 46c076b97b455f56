"""`gdsmoke list`: the rows, with the command that each would run."""

import shlex
from argparse import Namespace
from contextlib import suppress

from gdsmoke.errors import ExitCode, UsageError
from gdsmoke.manifest.load import load_manifest
from gdsmoke.reports.text import for_log
from gdsmoke.running.commands import command_line, driver_command
from gdsmoke.running.context import Context
from gdsmoke.running.jobs import Job, Selection, Shard
from gdsmoke.running.preflight import locate_targets
from gdsmoke.running.run import open_run


def main(options: Namespace) -> int:
    manifest = load_manifest(options.manifest)
    jobs = Selection.of(options).take(manifest)
    if options.shard is not None:
        jobs = Shard.parse(options.shard).take(jobs)
    with open_run(manifest) as context:
        with suppress(UsageError):  # Listing needs no engine.
            locate_targets(context, jobs, require_all=False)
        for job in jobs:
            print(for_log("\n    ".join([job.id, *map(shlex.join, _commands(job, context))])))
    return ExitCode.GREEN


def _commands(job: Job, context: Context) -> list[list[str]]:
    row = job.row
    if row.calls:
        return [driver_command(context, row, target, "{calls}") for target in job.targets]
    if job.source is None:
        return [command_line(context, row, job.target)]
    fuzz = [f"--fuzz={row.fuzz}"] if row.fuzz else []
    recording = [*command_line(context, row, job.source), *fuzz, "--record={calls}"]
    return [recording, driver_command(context, row, job.target, "{calls}")]
