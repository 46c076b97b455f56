"""`gdsmoke run`: the matrix."""

import time
from argparse import Namespace

from gdsmoke.cli.shared import conclude, schedule
from gdsmoke.manifest.load import load_manifest
from gdsmoke.plugin.items import Plan
from gdsmoke.reports.terminal import Terminal
from gdsmoke.results import RunRecord
from gdsmoke.running import coverage
from gdsmoke.running.context import Context
from gdsmoke.running.history import History
from gdsmoke.running.jobs import Selection, Shard
from gdsmoke.running.run import open_run


def main(options: Namespace) -> int:
    started, terminal = time.monotonic(), Terminal()
    manifest = load_manifest(options.manifest)
    selection = Selection.of(options)
    selected = selection.take(manifest)
    shard = Shard.parse(options.shard) if options.shard is not None else None
    jobs = shard.take(selected) if shard else selected
    history = History(manifest.path)
    if options.lf:
        jobs = history.last_failed(jobs)

    with open_run(manifest, keep=options.keep) as context:
        if options.cov or options.cov_fail_under is not None:
            coverage.start_measuring(context)
        finished = schedule(
            Plan(context, history.slowest_first(jobs)), options, terminal, "items", lambda _: 1
        )
        record = RunRecord(
            manifest=options.manifest.as_posix(),
            digest=manifest.digest,
            selection=str(selection),
            selected=[(job.row.name, job.column) for job in selected],
            results=[finished.result_of(job) for job in jobs],
            shard=(shard.index, shard.count) if shard else None,
            interrupted=finished.interrupted,
        )
        if context.coverage and not finished.interrupted:
            _add_coverage(record, context, options.cov_fail_under or 0)
        record.seconds = time.monotonic() - started
        history.remember(record.results)
        return conclude(record, options, terminal)


def _add_coverage(record: RunRecord, context: Context, least_percent: float) -> None:
    measured = coverage.collect(context)
    record.coverage = measured.report
    if measured.branch_percent < least_percent:
        record.problems.append(f"branch coverage is {measured.branch_percent:.1f}%, below {least_percent:g}%")
