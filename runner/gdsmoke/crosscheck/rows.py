"""These are the jobs that make calls: call files, replays of checks, and fuzz rows."""

from dataclasses import replace
from json import JSONDecodeError

from gdsmoke.calls import protocol, wire
from gdsmoke.calls.files import read_call_file
from gdsmoke.calls.recordings import read_recording
from gdsmoke.calls.steps import CallCase, Format
from gdsmoke.crosscheck.findings import as_observed
from gdsmoke.crosscheck.growth import FileGrowth
from gdsmoke.crosscheck.records import Limits, Skipped, seconds_per_generated_step
from gdsmoke.crosscheck.trials import observe, try_cases
from gdsmoke.crosscheck.verdict import Trial, judge_calls, judge_recording
from gdsmoke.manifest.model import Calls, Expectation, Fuzz, Script
from gdsmoke.results import Outcome, Problem, Result
from gdsmoke.running.jobs import Job, chunks_of
from gdsmoke.running.sandbox import Launcher
from gdsmoke.running.starts import recording_start
from gdsource.resources.collector import collector_paused


def run_call_files(job: Job, kind: Calls, launcher: Launcher) -> Result:
    cases = [case for file in kind.files for case in read_call_file(file)]
    if job.source:
        trials = compare_targets(launcher, job.source, job.target, cases, Limits())
    else:
        trials = [try_cases(launcher, job.target, cases, Limits())]
    is_replayed_on = not launcher.context.targets[job.target].target.is_reference or any(
        column.source and column.target == job.target for column in job.row.columns
    )
    expect = job.row.expect
    return judge_calls(
        job, trials, replace(expect, skips=expect.skips + kind.replay_skips) if is_replayed_on else expect
    )


def compare_targets(
    launcher: Launcher, source: str, target: str, cases: list[CallCase], limits: Limits
) -> list[Trial]:
    """Runs any cases on the source, and then holds the target against the source's answers."""
    trial, runs = observe(launcher, source, cases, limits)
    if not trial.is_sound:
        return [trial]
    observed = [as_observed(run) for run in runs if not isinstance(run.end, Skipped)]
    return [trial, try_cases(launcher, target, observed, limits, source)]


# A chunk's values hold no cycles.
@collector_paused()
def run_replay(job: Job, kind: Script | Fuzz, launcher: Launcher) -> Result:
    expect, recorder = job.row.expect, job.column.recorder or job.source
    assert recorder
    chunks = chunks_of(kind.calls) if isinstance(kind, Fuzz) and not job.chunk else [job.chunk]
    trials: list[Trial] = []
    skips: dict[str, str] = {}
    for chunk in chunks:
        with launcher.sandbox(recorder) as sandbox:
            file = sandbox.folder / "recording.jsonl"
            file.touch()
            # A generator stops by itself after so many calls. A check need not, so it keeps its deadline.
            growth = FileGrowth(file, job.row.process.timeout) if chunk else None
            observed = sandbox.run(recording_start(job, sandbox.target, chunk, str(file)), expect, growth)
            recorded = judge_recording(job, recorder, observed)
            if recorded.outcome.red:
                return recorded
            skips |= recorded.skips
            try:
                with file.open("rb", protocol.BUFFER_BYTES) as lines:
                    trials += _replay(job, launcher, read_recording(lines, sandbox.roots.unexpand_json))
            except wire.NotPlainError as error:
                problem = Problem(f"on {recorder}: a recorded call has {error}")
                return replace(recorded, outcome=Outcome.FAILED, problems=[problem])
            except (JSONDecodeError, UnicodeDecodeError):
                problem = Problem(f"on {recorder}: the recording of its calls ends in mid-line")
                return replace(recorded, outcome=Outcome.FAILED, problems=[problem])
        if not trials[-1].is_sound:
            break
    return judge_calls(
        job, trials, Expectation(skips=expect.skips + kind.replay_skips, may_skip=expect.may_skip), skips
    )


def _replay(job: Job, launcher: Launcher, cases: list[CallCase]) -> list[Trial]:
    assert job.source
    limits = Limits()
    if isinstance(job.row.kind, Fuzz):
        seconds = seconds_per_generated_step(job.row.process.timeout)
        limits = Limits(deaths=5, hangs=1, seconds_per_step=seconds)
    if job.column.recorder is None:
        return [try_cases(launcher, job.target, cases, limits, job.source)]
    # The reference only chose the calls, so what it answered does not count.
    bare = [
        replace(case, steps=[step.expecting() for step in case.steps], format=Format.TWO) for case in cases
    ]
    return compare_targets(launcher, job.source, job.target, bare, limits)
