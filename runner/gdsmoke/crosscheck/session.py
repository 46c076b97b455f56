"""This module runs cases on a target, in as many processes as it takes.

Steps first run at full speed. If the log or the ending shows trouble that could be any step's, the batch
runs again with each step announced.
"""

from collections import Counter
from dataclasses import dataclass, replace
from enum import Enum, auto

from gdsmoke.calls.steps import CallCase
from gdsmoke.crosscheck.batch import run_batch
from gdsmoke.crosscheck.pinning import as_not_recurring, needs_announcing, pin_faults
from gdsmoke.crosscheck.records import (
    Batch,
    CaseRun,
    DiedAsExpected,
    Fault,
    Limits,
    Pace,
    Session,
    SilentExit,
)
from gdsmoke.judging.verdict import Verdict, leak_notes
from gdsmoke.running.sandbox import Launcher

# The search for the step that asked for an exit takes time that grows with the square of this.
_MOST_STEPS_SEARCHED = 500


class _Loss(Enum):
    """A process can be lost before its last answer in these ways."""

    DEATH = auto()
    HANG = auto()


@dataclass(frozen=True)
class _ProcessRun:
    """This has the cases that one process got through, and the pace that is needed from there on."""

    batch: Batch
    runs: list[CaseRun]
    trouble: Verdict | None
    pace: Pace

    @property
    def has_fault(self) -> bool:
        return any(isinstance(run.end, Fault) for run in self.runs)

    @property
    def loss(self) -> _Loss | None:
        if self.batch.is_complete or (self.runs and isinstance(self.runs[-1].end, DiedAsExpected)):
            return None
        return _Loss.HANG if self.batch.observed.ending.stop else _Loss.DEATH


def drive(
    launcher: Launcher, target: str, cases: list[CallCase], limits: Limits, pace: Pace = Pace.FULL_SPEED
) -> Session:
    processes: list[_ProcessRun] = []
    losses: Counter[_Loss | None] = Counter()
    left = cases
    while left and losses[_Loss.DEATH] < limits.deaths and losses[_Loss.HANG] < limits.hangs:
        process = _run_process(launcher, target, _up_to_first_fatal(left), pace, limits)
        processes.append(process)
        if process.trouble:
            break
        losses[process.loss] += 1
        left, pace = left[len(process.runs) :], process.pace
    return _join(processes) if processes else Session([])


def _up_to_first_fatal(cases: list[CallCase]) -> list[CallCase]:
    ends = (index + 1 for index, case in enumerate(cases) if case.steps[-1].fatal is not None)
    return cases[: next(ends, len(cases))]


def _run_process(
    launcher: Launcher, target: str, cases: list[CallCase], pace: Pace, limits: Limits
) -> _ProcessRun:
    batch = run_batch(launcher, target, cases, pace, limits)
    if pace is Pace.FULL_SPEED and needs_announcing(batch):
        again = _run_process(launcher, target, cases, Pace.ANNOUNCED, limits)
        if again.trouble or again.has_fault:
            return again
        return replace(again, batch=batch, trouble=as_not_recurring(batch))
    runs, trouble = pin_faults(batch)
    if runs and isinstance(runs[-1].end, SilentExit):
        runs[-1] = _pin_silent_exit(launcher, target, runs[-1], limits)
    return _ProcessRun(batch, runs, trouble, pace)


def _pin_silent_exit(launcher: Launcher, target: str, run: CaseRun, limits: Limits) -> CaseRun:
    """Runs ever longer beginnings of the case. The first that exits ends in the step that asked for it."""
    if not 0 < len(run.values) <= _MOST_STEPS_SEARCHED:
        return run
    beginnings = [run.case.with_steps(run.case.steps[: index + 1]) for index in range(len(run.values))]
    tried, _ = pin_faults(run_batch(launcher, target, beginnings, Pace.ANNOUNCED, limits))
    if tried and isinstance(tried[-1].end, SilentExit):
        return replace(run, values=run.values[: len(tried[-1].values)])
    return run


def _join(processes: list[_ProcessRun]) -> Session:
    batches = [process.batch for process in processes]
    transcripts = [batch.observed.transcript for batch in batches]
    # A driver that is cut short leaks by itself, and with strict_leaks a leak is a problem instead.
    complete = [
        each.observed.transcript for each in batches if each.is_complete and not each.expect.strict_leaks
    ]
    telling = next((process for process in processes if process.has_fault), processes[-1])
    return Session(
        [run for process in processes for run in process.runs],
        processes[-1].trouble,
        notes=[note for transcript in complete for note in leak_notes(transcript)],
        skips={name: reason for transcript in transcripts for name, reason in transcript.skipped.items()},
        observed=telling.batch.observed,
    )
