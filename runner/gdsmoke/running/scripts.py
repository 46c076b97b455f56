"""Runs a row's script, scene or command."""

from dataclasses import replace

from gdsmoke.godot.sources import Sources
from gdsmoke.godot.tripwires import debugger_arguments, find_tripwires
from gdsmoke.judging.items import result_of, with_problems
from gdsmoke.judging.patterns import Patterns
from gdsmoke.judging.suites import judge_with_suite
from gdsmoke.judging.transcript import Observed
from gdsmoke.manifest.model import Boot, Expectation, Row, Script
from gdsmoke.results import Outcome, Problem, Result
from gdsmoke.running.clues import with_timeout_hint
from gdsmoke.running.jobs import Job
from gdsmoke.running.sandbox import Launcher
from gdsmoke.running.starts import script_start


def run_script(job: Job, kind: Script | Boot, launcher: Launcher) -> Result:
    row, target = job.row, launcher.context.targets[job.target]
    entry = target.entry(kind.path, boot=isinstance(kind, Boot))
    if obstacles := target.obstacles(entry):
        return job.result(Outcome.FAILED, problems=obstacles)
    observed = _observe(job, row, kind, launcher)
    verdict = judge_with_suite(row.expect, observed)
    if verdict.outcome.green and kind.tripwires and entry:
        verdict = with_problems(verdict, _hidden_failures(job, kind, launcher, entry))
    return with_timeout_hint(result_of(row.name, str(job.column), observed, verdict), observed, target, entry)


def _observe(job: Job, row: Row, kind: Script | Boot, launcher: Launcher) -> Observed:
    with launcher.sandbox(job.target) as sandbox:
        return sandbox.run(script_start(row, kind, sandbox.target, sandbox.folder), row.expect)


def _hidden_failures(job: Job, kind: Script | Boot, launcher: Launcher, entry: str) -> list[Problem]:
    """Runs a green script again under the debugger, if it has lines that could make a failure look green."""
    row = job.row
    tripwires = [
        tripwire
        for tripwire in find_tripwires(Sources(launcher.context.targets[job.target].source), entry)
        if row.expect.exit == 0 and not Patterns().first(row.expect.allow_errors, [tripwire.meaning])
    ]
    if not tripwires:
        return []
    listening = Expectation(
        success=tuple(each.hit_pattern for each in tripwires), allow_errors=row.expect.allow_errors
    )
    process = replace(row.process, engine_args=(*debugger_arguments(tripwires), *row.process.engine_args))
    hits = _observe(job, replace(row, process=process, expect=listening), kind, launcher).transcript.successes
    hint = "seen in a second run, under the debugger; if it is intended, set: tripwires = false"
    return [Problem(each.meaning, each.place, hint=hint) for each in tripwires if each.hit_pattern in hits]
