"""`gdsmoke replay`: runs a call file, and prints it again as observed."""

import sys
from argparse import Namespace

from gdsmoke.calls.files import Call, CallCase, read_call_file
from gdsmoke.calls.values import Foreign
from gdsmoke.crosscheck.findings import as_observed
from gdsmoke.crosscheck.session import CaseRun, Limits
from gdsmoke.crosscheck.tally import Tally
from gdsmoke.errors import ExitCode, UsageError
from gdsmoke.manifest.load import load_manifest
from gdsmoke.manifest.model import Column
from gdsmoke.reports.explanations import explain
from gdsmoke.reports.text import for_log, remarks
from gdsmoke.running.jobs import Job
from gdsmoke.running.planning import Plan, Request
from gdsmoke.running.run import open_run
from gdsmoke.running.sandbox import Launcher
from gdsmoke.running.selection import require_known


def main(options: Namespace) -> int:
    manifest = load_manifest(options.manifest)
    rows = {row.name: row for row in manifest.rows}
    require_known("row", (options.row,), rows)
    require_known("target", (options.target,), manifest.targets)
    target = manifest.targets[options.target]
    if target.lacks_adapter:
        raise UsageError(f'{options.manifest}: target "{target.name}" needs an adapter to take calls')
    cases = read_call_file(options.file)
    job = Job(rows[options.row], Column(options.target))

    with open_run(Plan(manifest, Request(require_all=True), [job], [job], [job]), _say) as opened:
        tally = Tally(job, Launcher(opened.context, job.row))
        runs = tally.run(job.target, cases, Limits()).runs

    for case in [*map(_completed, runs), *cases[len(runs) :]]:
        sys.stdout.buffer.write("".join(f"{line}\n" for line in case.to_lines()).encode())
    sys.stdout.flush()
    for line in remarks([tally.result]):
        _say(line)
    if tally.result.outcome.red:
        _say("\n".join([f"{tally.result.outcome.upper()} on {job.target}", *explain(tally.result)]))
        return ExitCode.RED
    # No row declares the skips of this file, and a skipped case has not shown what it asserts.
    return ExitCode.RED if tally.result.skips else ExitCode.GREEN


def _completed(run: CaseRun) -> CallCase:
    """Calls that got no answer stay as they were written."""
    observed = [
        Call(call.name, call.args, fatal=call.fatal) if isinstance(call.returns, Foreign) else call
        for call in as_observed(run).calls
    ]
    return run.case.with_calls(observed + run.case.calls[len(observed) :])


def _say(text: str) -> None:
    print(for_log(text), file=sys.stderr)
