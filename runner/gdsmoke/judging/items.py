"""The verdict on an item: a pure function of its attempts, its parts, and what its row declares."""

from dataclasses import replace

from gdsmoke.judging.known_errors import hold_to_baseline
from gdsmoke.judging.known_failures import as_known_failure
from gdsmoke.judging.transcript import Observed
from gdsmoke.judging.verdict import Verdict
from gdsmoke.manifest.baseline import Baseline
from gdsmoke.manifest.model import Column, Row
from gdsmoke.results import Outcome, Problem, Result


def result_of(row: str, column: str, observed: Observed, verdict: Verdict) -> Result:
    transcript = observed.transcript
    return Result(
        row,
        column,
        verdict.outcome,
        verdict.problems,
        verdict.notes,
        passes=transcript.pass_lines,
        skips=transcript.skipped,
        ending=str(observed.ending),
        log=transcript.log if verdict.outcome.red else "",
        command=observed.command,
        tests=observed.suite.tests if observed.suite else [],
        target_absent=verdict.outcome is Outcome.NOT_RUN,
    )


def with_problems(verdict: Verdict, problems: list[Problem]) -> Verdict:
    if not problems:
        return verdict
    outcome = verdict.outcome if verdict.outcome.red else Outcome.FAILED
    return replace(verdict, outcome=outcome, problems=[*verdict.problems, *problems])


def judge_item(row: Row, column: Column, attempts: list[Result], baseline: Baseline) -> Result:
    return as_known_failure(
        row, column, _after_retries([hold_to_baseline(each, baseline) for each in attempts])
    )


def join_parts(parts: list[Result]) -> Result:
    """The first of the worst parts speaks for the item, so it is green only if they all are."""
    return replace(
        min(
            parts, key=lambda part: (not part.outcome.red, part.outcome.green, part.outcome is Outcome.PASSED)
        ),
        compared_calls=sum(part.compared_calls for part in parts),
        tolerated=[each for part in parts for each in part.tolerated],
        seconds=sum(part.seconds for part in parts),
        peak_memory=max(part.peak_memory for part in parts),
    )


def _after_retries(attempts: list[Result]) -> Result:
    first, last = attempts[0], attempts[-1]
    if first is last or last.outcome.red:
        return last
    if not last.outcome.green:  # A retry that checked nothing does not make up for the failure before it.
        return attempts[-2]
    note = f"passed on attempt {len(attempts)}; the first {first.outcome}: {first.problems[0]}"
    return replace(last, outcome=Outcome.FLAKY, log=first.log, notes=[*last.notes, note])
