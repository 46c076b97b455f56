"""The verdict on an item that makes calls is a pure function of its trials and of what its row declares."""

from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace

from gdsmoke.calls.values import show
from gdsmoke.crosscheck.findings import Comparison, FailedCase, WrongAnswer
from gdsmoke.crosscheck.records import Fault
from gdsmoke.judging.items import result_of, with_problems
from gdsmoke.judging.transcript import Observed
from gdsmoke.judging.verdict import Verdict, check_problems, judge
from gdsmoke.manifest.model import Calls, Expectation, Fuzz
from gdsmoke.phrases import counted
from gdsmoke.results import Difference, Outcome, Problem, Result
from gdsmoke.running.jobs import Job

MOST_FINDINGS_SHOWN = 10


@dataclass(frozen=True)
class ShrunkCase:
    finding: FailedCase
    lines: list[str]
    saved_as: str


@dataclass(frozen=True)
class Trial:
    """This is all that is kept of running some cases on one target."""

    target: str
    comparison: Comparison
    places: list[str] = field(default_factory=list)  # The first findings' methods are declared here.
    trouble: Verdict | None = None
    cases_not_run: int = 0
    notes: list[str] = field(default_factory=list)
    command: str = ""
    log: str = ""
    remark: str = ""  # It says what was learnt about the first finding.
    shrunk: ShrunkCase | None = None

    @property
    def is_sound(self) -> bool:
        return not (self.comparison.findings or self.trouble or self.cases_not_run)


def judge_trials(job: Job, trials: list[Trial], recorded_skips: Mapping[str, str] = {}) -> Result:
    """Trials stop at the first that is not sound, so only the last can be at fault."""
    last = trials[-1]
    verdict = _judge_trial(job, last)
    own = [trial.comparison for trial in trials if trial.target == job.target]
    skips = dict(recorded_skips) | {
        name: why for trial in trials for name, why in trial.comparison.skips.items()
    }
    notes = [*(note for trial in trials for note in trial.notes), *_tolerance_notes(job, trials)]
    return job.result(
        verdict.outcome,
        problems=verdict.problems,
        notes=list(dict.fromkeys(notes)),
        passes=len(_passed(trials, skips)),
        skips=skips,
        compared_calls=sum(comparison.compared_calls for comparison in own),
        difference=_difference(last),
        command=last.command,
        log=last.log if verdict.outcome.red else "",
    )


def judge_calls(
    job: Job, trials: list[Trial], declared: Expectation, recorded_skips: Mapping[str, str] = {}
) -> Result:
    """Also holds the cases against the declared checks and skips, and asks that something was compared."""
    result = judge_trials(job, trials, recorded_skips)
    if result.outcome.red:
        return result
    has_files = isinstance(job.row.kind, Calls)
    passed = _passed(trials, result.skips)
    problems = list(check_problems(declared, passed, len(passed), result.skips))
    if job.source and not has_files:
        hint = "a case that skips only where it is replayed is declared in replay_skips"
        problems = [replace(each, hint=hint) for each in problems]
    if not (problems or result.compared_calls):
        if result.skips and set(result.skips) <= set(declared.may_skip):
            note = f"every case skipped: {', '.join(result.skips)}"
            return replace(result, outcome=Outcome.NOT_RUN, notes=[note, *result.notes], target_absent=True)
        if not (has_files and result.skips and not job.source):
            hint = 'give calls "returns", or a second target to compare with' if has_files else ""
            problems = [Problem("no call was compared", hint=hint)]
    return (
        replace(result, outcome=Outcome.FAILED, problems=problems, log=trials[-1].log) if problems else result
    )


def judge_recording(job: Job, recorder: str, observed: Observed) -> Result:
    """A declared skip may come from either side, so the missing ones are judged at the end."""
    expect, transcript = job.row.expect, observed.transcript
    own_skips = tuple(each for each in expect.skips if each in transcript.skipped)
    verdict = judge(replace(expect, skips=own_skips), observed.ending, transcript)
    problems = [each.on(recorder) for each in verdict.problems]
    return result_of(job.row.name, str(job.column), observed, replace(verdict, problems=problems))


def _judge_trial(job: Job, trial: Trial) -> Verdict:
    verdict = Verdict(Outcome.PASSED)
    if findings := list(trial.comparison.findings.values()):
        most = 1 if isinstance(job.row.kind, Fuzz) else MOST_FINDINGS_SHOWN
        problems = [_problem(*pair) for pair in zip(findings[:most], trial.places, strict=False)]
        if rest := Counter(finding.step.subject or finding.step.action.key for finding in findings[most:]):
            subjects = ", ".join(subject for subject, _ in rest.most_common(MOST_FINDINGS_SHOWN))
            problems.append(Problem(f"{counted(rest.total(), 'more case')} went wrong, in {subjects}"))
        if trial.target != job.target:
            problems = [each.on(trial.target) for each in problems]
        cause = findings[0].cause
        outcome = cause.outcome if isinstance(cause, Fault) else Outcome.FAILED
        verdict = Verdict(outcome, problems + ([Problem(trial.remark)] if trial.remark else []))
    if trial.trouble:
        return with_problems(verdict, trial.trouble.problems) if findings else trial.trouble
    if trial.cases_not_run:
        text = f"after so many deaths or hangs, {trial.cases_not_run} cases were not run"
        return with_problems(verdict, [Problem(text)])
    return verdict


def _passed(trials: list[Trial], skips: Mapping[str, str]) -> list[str]:
    names = dict.fromkeys(name for trial in trials for name in trial.comparison.passed)
    return [name for name in names if name not in skips]


def _problem(finding: FailedCase, member_place: str) -> Problem:
    """It points at the error if there is one, else at the method, and else at the call file's line."""
    problem, step = finding.cause.problem, finding.step
    place = problem.place or member_place or step.place
    written = f" (from {step.place})" if step.place not in ("", place) else ""
    text = f"{finding.case.name}, call {len(finding.case.steps)}, {step}: {problem.text}{written}"
    return replace(problem, text=text, place=place)


def _tolerance_notes(job: Job, trials: list[Trial]) -> Iterator[str]:
    comparisons = [trial.comparison for trial in trials if trial.comparison.inexact_calls]
    if comparisons:
        calls = counted(sum(each.inexact_calls for each in comparisons), "call")
        example = comparisons[0].inexact_example
        yield f"the tolerance of {job.row.expect.tolerance:g} was needed for {calls}, such as {example}"


def _difference(trial: Trial) -> Difference | None:
    shown = trial.shrunk.finding if trial.shrunk else next(iter(trial.comparison.findings.values()), None)
    if shown is None:
        return None
    step, cause = shown.step, shown.cause
    path, expected = "", show(step.returns, indent=2)
    if isinstance(cause, WrongAnswer):
        path, expected = cause.mismatch.path, show(cause.expected, indent=2)
    elif step.fatal is not None:
        expected = f"a death: {step.fatal}"
    difference = Difference(shown.case.name, str(step), path, expected, shown.actual)
    if trial.shrunk is None:
        return difference
    return replace(
        difference,
        shrunk=trial.shrunk.lines,
        shrunk_problem=str(cause.problem),
        saved_as=trial.shrunk.saved_as,
    )
