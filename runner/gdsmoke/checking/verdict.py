"""The verdict on a check row: a pure function of its findings and the baseline."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import replace

from gdsmoke.checking.findings import Category, Finding, Note
from gdsmoke.judging.tolerance import lasting_text
from gdsmoke.manifest.baseline import Baseline
from gdsmoke.phrases import some_of
from gdsmoke.results import KnownError, Outcome, Problem, Result, Tolerance, Tolerated

_MOST_PLACES_NAMED = 3


def judge_check(
    blank: Result, files: list[str], findings: list[Finding], notes: list[Note], baseline: Baseline
) -> Result:
    """Fills in a result that has only its row, its column and its command."""
    problems, tolerated = [], Counter[KnownError]()
    for finding in findings:
        error = KnownError(finding.file, finding.subject, lasting_text(finding.text))
        # What needs a file that kills the engine goes unchecked, and no baseline should hide that.
        if finding.category not in (Category.CRASH, Category.HANG) and baseline.tolerates(error):
            tolerated[error] += 1
        else:
            problems.append(Problem(finding.text, f"{finding.file}:{finding.line}", hint=finding.hint))
    if not files and not findings:
        note = "there is no script, scene or resource to check; addons/ is left out unless it is asked for"
        return replace(blank, outcome=Outcome.NOT_RUN, notes=[note], target_absent=True)
    return replace(
        blank,
        outcome=Outcome.FAILED if problems else Outcome.PASSED,
        problems=problems,
        notes=list(_in_words(notes)),
        passes=len(set(files).difference(finding.file for finding in findings)),
        tolerated=[Tolerated(Tolerance(error=error), count) for error, count in tolerated.items()],
    )


def findings_only(result: Result) -> Result:
    """For `gdsmoke check` only a finding is red. A check that was not made has no verdict."""
    if result.outcome.red and not result.command:
        why = [
            f"the check could not be made: {each}" + (each.hint and f"; {each.hint}")
            for each in result.problems
        ]
        return replace(result, outcome=Outcome.NOT_RUN, problems=[], notes=[*why, *result.notes])
    return result


def is_finding(error: KnownError) -> bool:
    return error.message.partition(": ")[0] in list(Category)


def _in_words(notes: list[Note]) -> Iterator[str]:
    places = defaultdict(list)
    for note in notes:
        places[note.what].append(note.place)
    for what, named in places.items():
        yield f"{what}: {some_of(named, _MOST_PLACES_NAMED)}"
