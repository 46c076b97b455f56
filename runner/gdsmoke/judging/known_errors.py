"""Accounts for what was tolerated, in one item and in a whole run, and works out the next baseline."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import replace

from gdsmoke.calls.values import show
from gdsmoke.manifest.baseline import Baseline
from gdsmoke.phrases import counted
from gdsmoke.results import KNOWN_ERRORS_FILE, Outcome, Problem, Result, RunRecord, Tolerance

_MOST_NAMED = 10
_CUT_SHORT = (Outcome.CRASHED, Outcome.TIMED_OUT)


def hold_to_baseline(result: Result, baseline: Baseline) -> Result:
    """A script error aborts its function, so a known one must not have cost the item any checks."""
    notes = [f"tolerated {_counts([result])}"] if result.tolerated else []
    result = replace(result, notes=[*result.notes, *notes])
    least = baseline.passes.get(result.id, 0)
    if baseline.recording or result.outcome in _CUT_SHORT or result.passes >= least:
        return result
    error = next((each.by.error for each in result.tolerated if each.aborts and each.by.error), None)
    if error is None:
        return result
    problem = Problem(
        f"it passed {result.passes} of the {least} checks that {KNOWN_ERRORS_FILE} records for it,"
        f" and this known error may have aborted the rest: {error}",
        hint="if checks were removed on purpose, run: gdsmoke baseline",
    )
    return replace(result, outcome=Outcome.FAILED, problems=[*result.problems, problem])


def unused_among(declared: Iterable[Tolerance], results: list[Result]) -> list[Tolerance]:
    used = {each.by for result in results for each in result.tolerated}
    return [tolerance for tolerance in declared if tolerance not in used]


def with_tolerance_notes(record: RunRecord) -> RunRecord:
    """Counts what a whole run tolerated. An error counts as gone only if every item ran to its end."""
    notes = [f"this run tolerated {counts}"] if (counts := _counts(record.results)) else []
    if _is_complete(record):
        patterns = [show(each.pattern) for each in record.unused if each.pattern]
        notes += [f"allow_errors = {pattern} no longer tolerates anything" for pattern in patterns]
        errors = [str(each.error) for each in record.unused if each.error]
        notes += [
            f"this entry of {KNOWN_ERRORS_FILE} no longer occurs: {error}" for error in errors[:_MOST_NAMED]
        ]
        if len(errors) > _MOST_NAMED:
            notes.append(f"nor do {len(errors) - _MOST_NAMED} more; `gdsmoke baseline` removes them all")
    return replace(record, notes=list(dict.fromkeys([*record.notes, *notes])))


def next_baseline(old: Baseline, record: RunRecord) -> Baseline:
    """Keeps whatever this run could not have seen, such as the errors of rows that were not selected."""
    tolerated = [each for result in record.results for each in result.tolerated]
    seen = {each.by.error for each in tolerated if each.by.error}
    finished = [result for result in record.results if _ran_to_its_end(result)]
    gone = {each.error for each in record.unused} if _is_complete(record) else set()
    errors = frozenset(error for error in old.errors if error not in gone) | seen
    # An item that logs no script error today may meet a known one tomorrow, so all items are counted.
    passes = {result.id: result.passes for result in finished}
    if record.selection or not _is_complete(record):
        passes = old.passes | passes
    elif not any(each.aborts and each.by.error for each in tolerated):
        passes = {}
    return Baseline(errors, {item: count for item, count in passes.items() if count and errors})


def _is_complete(record: RunRecord) -> bool:
    return len(record.results) == len(record.selected) and all(map(_ran_to_its_end, record.results))


def _ran_to_its_end(result: Result) -> bool:
    return bool(result.command) and result.outcome not in (*_CUT_SHORT, Outcome.NOT_RUN)


def _counts(results: list[Result]) -> str:
    counts = Counter[str]()
    for each in (each for result in results for each in result.tolerated):
        counts[KNOWN_ERRORS_FILE if each.by.error else "allow_errors"] += each.count
    return " and ".join(f"{counted(count, 'error')} by {by}" for by, count in counts.items() if count)
