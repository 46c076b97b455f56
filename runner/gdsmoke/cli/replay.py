"""`gdsmoke replay` runs a call file, and prints it again as observed."""

import sys
from argparse import Namespace

from gdsmoke.calls.files import call_file_lines, read_call_file
from gdsmoke.calls.steps import FORMAT_2_LINE, CallCase, Format
from gdsmoke.calls.values import ABSENT, Foreign
from gdsmoke.crosscheck.findings import as_observed
from gdsmoke.crosscheck.records import CaseRun, Limits
from gdsmoke.crosscheck.trials import observe
from gdsmoke.crosscheck.verdict import judge_trials
from gdsmoke.errors import ExitCode, UsageError
from gdsmoke.manifest.load import load_manifest
from gdsmoke.manifest.model import Column
from gdsmoke.reports.explanations import explain
from gdsmoke.reports.text import for_log, remarks
from gdsmoke.running.admission import admitted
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
    cases = read_call_file(options.file)
    if manifest.targets[options.target].lacks_adapter and cases[0].format is Format.ONE:
        raise UsageError(f'{manifest.name}: target "{options.target}" needs an adapter to take calls')
    job = Job(rows[options.row], Column(options.target))

    plan = Plan(manifest, Request(require_all=True), [job], [job], [job])
    with open_run(plan, _say) as opened, admitted(job, opened.context) as context:
        trial, runs = observe(Launcher(context, job.row), job.target, cases, Limits())
    result = judge_trials(job, [trial])

    lines = list(call_file_lines([*map(_completed, runs), *cases[len(runs) :]]))
    sys.stdout.buffer.write("".join(f"{line}\n" for line in lines).encode())
    sys.stdout.flush()
    if cases[0].format is Format.ONE and lines[0] == FORMAT_2_LINE:
        _say("note: some results have no spelling in format 1, so the file is printed in format 2")
    for line in remarks([result]):
        _say(line)
    if result.outcome.red:
        _say("\n".join([f"{result.outcome.upper()} on {job.target}", *explain(result)]))
    # No row declares the skips of this file, and a skipped case has not shown what it asserts.
    return ExitCode.RED if result.outcome.red or result.skips else ExitCode.GREEN


def _completed(run: CaseRun) -> CallCase:
    """Steps that got no answer, or none that can be written, stay as they were."""
    observed = as_observed(run).steps
    steps = [
        written if isinstance(step.returns, Foreign) and step.returns is not ABSENT else step
        for written, step in zip(run.case.steps, observed, strict=False)
    ]
    return run.case.with_steps(steps + run.case.steps[len(steps) :])


def _say(text: str) -> None:
    print(for_log(text), file=sys.stderr)
