"""`gdsmoke fuzz`: the fuzz rows, for longer, in chunks that the cores share."""

import random
from argparse import Namespace
from dataclasses import replace

from gdsmoke.cli.shared import request_of, run_and_report
from gdsmoke.manifest.load import load_manifest
from gdsmoke.phrases import counted
from gdsmoke.reports.terminal import Terminal
from gdsmoke.running.planning import LongFuzz, plan_run


def main(options: Namespace) -> int:
    fuzz = LongFuzz(options.calls, random.randrange(1_000_000) if options.seed is None else options.seed)
    request = replace(request_of(options), long_fuzz=fuzz, save_folder=options.save)
    plan, terminal = plan_run(load_manifest(options.manifest), request), Terminal()
    terminal.say(f"Seed {fuzz.seed}, {counted(fuzz.calls, 'call')} a row.")
    return run_and_report(plan, options, terminal)
