"""A diagnosis is a minimal case that fresh processes confirm, or the reason why there is none."""

from collections.abc import Hashable
from dataclasses import dataclass, replace

from gdsmoke.calls.steps import CallCase, Format
from gdsmoke.crosscheck.findings import FailedCase, as_observed, compare, cut_at_incomparable
from gdsmoke.crosscheck.inputs import KnownInputs
from gdsmoke.crosscheck.records import CaseRun, Fault, Finished, Limits, Pace
from gdsmoke.crosscheck.session import drive
from gdsmoke.crosscheck.shrink import halve_while, shrink
from gdsmoke.results import Outcome
from gdsmoke.running.sandbox import Launcher

_WHILE_SHRINKING = Limits(deaths=2, hangs=1)
_WHILE_SHRINKING_A_HANG = replace(_WHILE_SHRINKING, seconds_per_step=0.5)
_FEWEST_SECONDS = 30
_MOST_STEPS_BACK = 3
# Dropping the line that seeds a generator leaves a case that differs by chance. Repeats expose that.
_FEWEST_REPEATS, _MOST_REPEATS = 3, 24
_STEPS_FOR_REPEATS = 10_000
_CUT_SHORT = "shrinking was cut short, so fewer or simpler calls may show the same difference"


@dataclass(frozen=True)
class Diagnosis:
    cases: list[CallCase]  # These show the fault. There are none if nothing does so reliably.
    finding: FailedCase | None = None
    remark: str = ""


@dataclass(frozen=True)
class Investigation:
    """Asks the source what each case should give, and holds the target against that."""

    launcher: Launcher
    source: str
    target: str
    limits: Limits

    def diagnose(self, cases: list[CallCase], findings: dict[int, FailedCase]) -> Diagnosis:
        """`findings` are keyed by their place among `cases`, which are all that ran on the target."""
        position, first = next(iter(findings.items()))
        if self._source_disagrees(first.case):
            text = f"nondeterministic: {self.source} answers differently when its calls are replayed"
            return Diagnosis([], remark=text)
        again = self._rerun([first.case] * _repeats([first]), first, _limits_for(first, self.limits))
        if not _same(again[0], first):
            return self._diagnose_unrepeatable(first, cases[:position])
        if not all(_same(each, first) for each in again):
            text = (
                f"it was not shrunk, since {self.target} answers differently when the case is repeated in one"
                " process: a generator is not seeded, or state leaks between cases"
            )
            return Diagnosis([first.case], first, text)
        return self._shrink(
            first, [each for each in findings.values() if each.likeness == first.likeness], cases
        )

    def _shrink(self, first: FailedCase, alike: list[FailedCase], cases: list[CallCase]) -> Diagnosis:
        seconds = max(_FEWEST_SECONDS, self.launcher.row.process.timeout)
        shrinking = shrink(alike, KnownInputs(cases), lambda each: self._try(each, first), seconds)
        # Candidates share a process, so the simplest may owe its fault to the one before it.
        for finding in shrinking.trail[: -_MOST_STEPS_BACK - 1 : -1]:
            if confirmed := self._confirmed(finding):
                is_simplest = finding is shrinking.trail[-1] and not shrinking.is_cut_short
                return Diagnosis([confirmed.case], confirmed, "" if is_simplest else _CUT_SHORT)
        return Diagnosis([first.case], first, _CUT_SHORT)

    def _confirmed(self, finding: FailedCase) -> FailedCase | None:
        """Gives the finding if a fresh process shows it, in format 1 if that is enough for both targets."""
        if finding.case.format is Format.PLAIN_TWO and all(step.is_plain for step in finding.case.steps):
            plain = replace(finding, case=replace(finding.case, format=Format.ONE))
            if self._steady([plain], self.limits) and not self._source_disagrees(plain.case):
                return plain
        return finding if self._steady([finding], self.limits) else None

    def _try(self, candidates: list[CallCase], first: FailedCase) -> list[FailedCase | None]:
        limits = replace(_WHILE_SHRINKING, seconds_per_step=self.limits.seconds_per_step)
        runs = drive(self.launcher, self.source, candidates, limits).runs
        valid = {index: as_observed(run) for index, run in enumerate(runs) if _is_comparable(run)}
        limits = _limits_for(first, limits)
        tried = drive(self.launcher, self.target, list(valid.values()), limits, _pace_for(first)).runs
        indices, likeness = list(valid), first.likeness
        found = {indices[at]: each for at, each in self._findings(tried).items() if each.likeness == likeness}
        if not isinstance(first.cause, Fault):
            found = self._without_chance(found, limits)
        return [
            found.get(index)
            for index in range(len(runs) if len(tried) == len(valid) else indices[len(tried)])
        ]

    def _without_chance(self, found: dict[int, FailedCase], limits: Limits) -> dict[int, FailedCase]:
        """Repeats them until all that are left are steady. As they get fewer, each runs more often."""
        while found:
            steady = set(map(id, self._steady(list(found.values()), limits)))
            is_settled = len(steady) == len(found) or _repeats(list(found.values())) == _MOST_REPEATS
            found = {index: each for index, each in found.items() if id(each) in steady}
            if is_settled:
                break
        return found

    def _steady(self, findings: list[FailedCase], limits: Limits) -> list[FailedCase]:
        """Gives those that a fresh process shows each time that it is asked."""
        repeats = _repeats(findings)
        again = self._rerun([each.case for each in findings for _ in range(repeats)], findings[0], limits)
        return [
            finding
            for index, finding in enumerate(findings)
            if all(_same(each, finding) for each in again[index * repeats : (index + 1) * repeats])
        ]

    def _diagnose_unrepeatable(self, first: FailedCase, earlier: list[CallCase]) -> Diagnosis:
        def recurs_after(cases: list[CallCase]) -> bool:
            return _same(self._rerun([*cases, first.case], first, self.limits)[-1], first)

        text = f"nondeterministic: {self.target} answered the same calls differently on a second run"
        if not (earlier and recurs_after(earlier) and recurs_after(earlier)):
            return Diagnosis([], remark=text)
        earlier = halve_while(earlier, recurs_after)
        if not recurs_after(earlier):
            return Diagnosis([], remark=text)
        remark = f"state leaks between cases on {self.target}: the last case fails only after the others"
        return Diagnosis([*earlier, first.case], first, remark)

    def _source_disagrees(self, case: CallCase) -> bool:
        return bool(self._findings(drive(self.launcher, self.source, [case], self.limits).runs))

    def _rerun(self, cases: list[CallCase], like: FailedCase, limits: Limits) -> list[FailedCase | None]:
        """Gives what each case shows on the target, in a fresh process."""
        found = self._findings(drive(self.launcher, self.target, cases, limits, _pace_for(like)).runs)
        return [found.get(index) for index in range(len(cases))]

    def _findings(self, runs: list[CaseRun]) -> dict[int, FailedCase]:
        return compare(runs, self.launcher.row.expect.tolerance).findings


def _is_comparable(run: CaseRun) -> bool:
    return isinstance(cut_at_incomparable(run).end, Finished)


def _repeats(findings: list[FailedCase]) -> int:
    """A fault may cost a process each time, so it is run once."""
    if isinstance(findings[0].cause, Fault):
        return 1
    steps = sum(len(finding.case.steps) for finding in findings)
    return max(_FEWEST_REPEATS, min(_MOST_REPEATS, _STEPS_FOR_REPEATS // steps))


def _pace_for(finding: FailedCase) -> Pace:
    return Pace.ANNOUNCED if isinstance(finding.cause, Fault) else Pace.FULL_SPEED


def _limits_for(finding: FailedCase, usual: Limits) -> Limits:
    is_hang = isinstance(finding.cause, Fault) and finding.cause.outcome is Outcome.TIMED_OUT
    return _WHILE_SHRINKING_A_HANG if is_hang else usual


def _same(again: FailedCase | None, finding: FailedCase) -> bool:
    return again is not None and _fingerprint(again) == _fingerprint(finding)


def _fingerprint(finding: FailedCase) -> Hashable:
    actual = None if isinstance(finding.cause, Fault) else finding.actual
    return finding.likeness, len(finding.case.steps), actual
