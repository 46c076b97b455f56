"""The verdict on an item: a pure function of its attempts, its parts, and what its row declares."""

from dataclasses import replace

from gdsmoke.judging.transcript import Observed
from gdsmoke.judging.verdict import Verdict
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
        log="" if verdict.outcome.green else transcript.log,
        command=observed.command,
    )


def with_problems(verdict: Verdict, problems: list[Problem]) -> Verdict:
    if not problems:
        return verdict
    outcome = verdict.outcome if verdict.outcome.red else Outcome.FAILED
    return replace(verdict, outcome=outcome, problems=[*verdict.problems, *problems])


def judge_item(row: Row, column: Column, attempts: list[Result]) -> Result:
    return _as_known_failure(row, column, _after_retries(attempts))


def join_parts(parts: list[Result]) -> Result:
    """The first red part speaks for the item, and failing that the first that did not plainly pass."""
    return replace(
        min(parts, key=lambda part: (not part.outcome.red, part.outcome is Outcome.PASSED)),
        compared_calls=sum(part.compared_calls for part in parts),
        seconds=sum(part.seconds for part in parts),
        peak_memory=max(part.peak_memory for part in parts),
    )


def _after_retries(attempts: list[Result]) -> Result:
    first, last = attempts[0], attempts[-1]
    if first is last or last.outcome.red:
        return last
    note = f"passed on attempt {len(attempts)}; the first {first.outcome}: {first.problems[0]}"
    return replace(last, outcome=Outcome.FLAKY, log=first.log, notes=[*last.notes, note])


def _as_known_failure(row: Row, column: Column, result: Result) -> Result:
    # With no command, nothing ran: a misspelt script is not the failure that was meant.
    if row.xfail is None or not result.command:
        return result
    if result.outcome.red:
        return replace(result, outcome=Outcome.XFAILED, notes=[f"known failure: {row.xfail}", *result.notes])
    # A known difference lies on the replay's far side, so the reference alone may well pass.
    if column.source is None and any(each.source == column.target for each in row.columns):
        return result
    problem = Problem(f"it passed, but is marked as a known failure: {row.xfail}", hint="remove xfail")
    return replace(result, outcome=Outcome.FAILED, problems=[problem])
