"""Turns the options that commands share into plain requests, and takes a plan to its verdict."""

import sys
from argparse import Namespace
from collections.abc import Callable
from functools import partial
from pathlib import Path

from gdsmoke.errors import UsageError
from gdsmoke.manifest.model import Manifest
from gdsmoke.reports.files import FORMATS, write_reports
from gdsmoke.reports.terminal import Terminal
from gdsmoke.results import KNOWN_ERRORS_FILE, RunRecord
from gdsmoke.running.planning import Plan, Request
from gdsmoke.running.selection import Selection, Shard


def request_of(options: Namespace) -> Request:
    """A command that lacks one of the options gets its default from the parser."""
    return Request(
        selection=Selection(options.k, options.m, tuple(options.row), tuple(options.target)),
        shard=None if options.shard is None else Shard.parse(options.shard),
        last_failed=options.lf,
        workers=options.j,
        stop_at_first=options.x,
        require_all=options.require_all,
        keep=options.keep,
        log_folder=options.logs,
        live=options.v or bool(sys.stdout and sys.stdout.isatty()),
        coverage=wants_coverage(options),
        least_coverage=options.cov_fail_under or 0,
    )


def wants_coverage(options: Namespace) -> bool:
    return options.cov or options.cov_fail_under is not None or any(_coverage_reports(options))


def run_and_report(plan: Plan, options: Namespace, terminal: Terminal) -> int:
    return conclude(run_plan(plan, options, terminal), options, terminal)


def run_plan(plan: Plan, options: Namespace, terminal: Terminal) -> RunRecord:
    from gdsmoke.scheduling import carry_out  # `list` and `report` do not need all that this brings in.

    refuse_overwriting(plan.manifest, options)
    return carry_out(plan, terminal)


def refuse_overwriting(manifest: Manifest, options: Namespace) -> None:
    inputs = (manifest.path, *manifest.files, manifest.path.with_name(KNOWN_ERRORS_FILE))
    for report in filter(None, (*report_files(options).values(), *_coverage_reports(options))):
        if report.resolve() in map(Path.resolve, inputs):
            raise UsageError(f"{report} is the manifest, or a part of it; write the report somewhere else")


def conclude(
    record: RunRecord, options: Namespace, terminal: Terminal, show: Callable[[RunRecord], None] | None = None
) -> int:
    try:
        (show or partial(terminal.show, verbose=options.v))(record)
    finally:
        write_reports(record, report_files(options))
    if record.measured and any(_coverage_reports(options)):
        from gdsmoke.reports.coverage import write_coverage_reports  # It brings in coverage.py.

        write_coverage_reports(record, *_coverage_reports(options))
    terminal.raise_if_lost()
    return record.exit_code


def report_files(options: Namespace) -> dict[str, Path]:
    return {name: path for name in FORMATS if (path := getattr(options, name))}


def _coverage_reports(options: Namespace) -> tuple[Path | None, Path | None, Path | None]:
    return options.lcov, options.cov_xml, options.cov_html
