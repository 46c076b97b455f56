"""A row with `agree` runs on two targets, whose VALUE lines must be equal."""

from gdsmoke.judging.agreement import judge_agreement
from gdsmoke.manifest.model import Script
from gdsmoke.results import Outcome, Result
from gdsmoke.running.jobs import Job
from gdsmoke.running.sandbox import Launcher
from gdsmoke.running.starts import script_start


def run_agreement(job: Job, kind: Script, launcher: Launcher) -> Result:
    observed = {}
    for name in job.column.targets:
        target = launcher.context.targets[name]
        if obstacles := target.obstacles(target.entry(kind.path)):
            problems = [each.on(name) for each in obstacles]
            return job.result(Outcome.FAILED, problems=problems)
        with launcher.sandbox(name) as sandbox:
            observed[name] = sandbox.run(script_start(job.row, kind, target, sandbox.folder), job.row.expect)
    return judge_agreement(job.row, job.column, observed)
