"""`gdsmoke fuzz`: the fuzz rows, for longer, in chunks that the cores share."""

import random
import time
from argparse import Namespace
from dataclasses import replace

from gdsmoke.cli.shared import conclude, schedule
from gdsmoke.crosscheck.rows import chunk_sizes
from gdsmoke.errors import UsageError
from gdsmoke.manifest.load import load_manifest
from gdsmoke.plugin.items import Plan
from gdsmoke.reports.terminal import Terminal
from gdsmoke.reports.text import counted
from gdsmoke.results import Outcome, Result, RunRecord
from gdsmoke.running.jobs import Selection
from gdsmoke.running.run import open_run


def main(options: Namespace) -> int:
    started, terminal = time.monotonic(), Terminal()
    manifest = load_manifest(options.manifest)
    selection = Selection.of(options)
    rows = [job for job in selection.take(manifest) if job.row.fuzz]
    if not rows:
        raise UsageError(f"{options.manifest}: no selected row has the key fuzz")
    seed = random.randrange(1_000_000) if options.seed is None else options.seed
    terminal.say(f"Seed {seed}, {counted(options.calls, 'call')} a row.")

    sizes = chunk_sizes(options.calls)
    chunks = [
        [
            replace(job, row=replace(job.row, fuzz=options.calls), seed=seed, chunk=chunk)
            for chunk in range(len(sizes))
        ]
        for job in rows
    ]
    with open_run(manifest, keep=options.keep) as context:
        if options.save:
            context.save_folder = options.save.absolute()
        plan = Plan(context, [job for turn in zip(*chunks, strict=True) for job in turn])
        finished = schedule(plan, options, terminal, "calls", lambda job: sizes[job.chunk or 0])
        record = RunRecord(
            manifest=options.manifest.as_posix(),
            digest=manifest.digest,
            selection=f"fuzz --calls {options.calls} --seed {seed} {selection}".strip(),
            selected=[(job.row.name, job.column) for job in rows],
            results=[_merge([finished.result_of(job) for job in parts]) for parts in chunks],
            interrupted=finished.interrupted,
            seconds=time.monotonic() - started,
        )
        return conclude(record, options, terminal)


def _merge(parts: list[Result]) -> Result:
    """The first red part speaks for the row, and failing that the first that did not plainly pass."""
    return replace(
        min(parts, key=lambda part: (not part.outcome.red, part.outcome is Outcome.PASSED)),
        compared_calls=sum(part.compared_calls for part in parts),
        seconds=sum(part.seconds for part in parts),
        peak_memory=max(part.peak_memory for part in parts),
    )
