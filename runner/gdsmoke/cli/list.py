"""`gdsmoke list`: the items, and the commands that each would run. It needs no engine."""

from argparse import Namespace

from gdsmoke.cli.shared import request_of
from gdsmoke.errors import ExitCode
from gdsmoke.manifest.load import load_manifest
from gdsmoke.process.quoting import shell_line
from gdsmoke.reports.text import for_log
from gdsmoke.running.planning import plan_run
from gdsmoke.running.run import locate_targets
from gdsmoke.running.starts import first_starts


def main(options: Namespace) -> int:
    plan = plan_run(load_manifest(options.manifest), request_of(options))
    targets = locate_targets(plan)
    for job in plan.items:
        commands = [shell_line(start.shown) for start in first_starts(job, targets)]
        print(for_log("\n    ".join([job.id, *commands])))
    return ExitCode.GREEN
