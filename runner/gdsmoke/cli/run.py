"""`gdsmoke run`: the matrix."""

from argparse import Namespace

from gdsmoke.cli.shared import request_of, run_and_report
from gdsmoke.manifest.load import load_manifest
from gdsmoke.reports.terminal import Terminal
from gdsmoke.running.planning import plan_run


def main(options: Namespace) -> int:
    return run_and_report(plan_run(load_manifest(options.manifest), request_of(options)), options, Terminal())
