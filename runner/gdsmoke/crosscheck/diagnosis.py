"""Turns a difference into a minimal case that fresh processes confirm, or says why there is none."""

from dataclasses import dataclass, replace

from gdsmoke.calls.files import CallCase
from gdsmoke.crosscheck.findings import Comparer, Finding, as_observed, is_plain
from gdsmoke.crosscheck.session import Limits, drive
from gdsmoke.crosscheck.shrink import shrink
from gdsmoke.results import Outcome
from gdsmoke.running.sandbox import Launcher

_WHILE_SHRINKING = Limits(deaths=2, hangs=1, patience=0.5)
_MOST_STEPS_BACK = 3


@dataclass(frozen=True)
class Diagnosis:
    cases: list[CallCase]  # The call file that shows the fault. Empty if none does so reliably.
    finding: Finding | None = None
    remark: str = ""


@dataclass(frozen=True)
class Investigation:
    launcher: Launcher
    source: str
    target: str
    limits: Limits

    def diagnose(self, findings: list[Finding], earlier: list[CallCase]) -> Diagnosis:
        """`earlier` are the cases that ran before the first finding's."""
        first = findings[0]
        if self._differs_from_itself(self.source, first):
            return Diagnosis(
                [], remark=f"nondeterministic: {self.source} answers differently when its calls are replayed"
            )
        hasty = _WHILE_SHRINKING if first.fault.outcome is Outcome.TIMED_OUT else self.limits
        again = self._rerun([first.case], hasty)
        if not _same(again, first):
            return self._diagnose_unrepeatable(first, earlier)
        trail = shrink(findings, lambda cases: self._try(cases, watched=first.value is None))
        # Candidates share a process, so the simplest may owe its fault to the one before it.
        for finding in trail[: -_MOST_STEPS_BACK - 1 : -1]:
            if finding is first or _same(self._rerun([finding.case], self.limits), finding):
                return Diagnosis([finding.case], finding)
        return Diagnosis([first.case], first)

    def _diagnose_unrepeatable(self, first: Finding, earlier: list[CallCase]) -> Diagnosis:
        def recurs_after(cases: list[CallCase]) -> bool:
            return _same(self._rerun([*cases, first.case], self.limits), first)

        if not (earlier and recurs_after(earlier) and recurs_after(earlier)):
            return self._nondeterministic()
        while len(earlier) > 1:
            halves = (earlier[len(earlier) // 2 :], earlier[: len(earlier) // 2])
            if (half := next(filter(recurs_after, halves), None)) is None:
                break
            earlier = half
        if not recurs_after(earlier):
            return self._nondeterministic()
        remark = f"state leaks between cases on {self.target}: the last case fails only after the others"
        return Diagnosis([*earlier, first.case], first, remark)

    def _nondeterministic(self) -> Diagnosis:
        return Diagnosis(
            [], remark=f"nondeterministic: {self.target} answered the same calls differently on a second run"
        )

    def _differs_from_itself(self, target: str, finding: Finding) -> bool:
        runs = drive(self.launcher, target, [finding.case], self.limits).runs
        return bool(runs) and Comparer().find(runs[0]) is not None

    def _rerun(self, cases: list[CallCase], limits: Limits) -> Finding | None:
        """What the last case shows, in a fresh process."""
        runs = drive(self.launcher, self.target, cases, limits).runs
        return Comparer().find(runs[-1]) if len(runs) == len(cases) else None

    def _try(self, candidates: list[CallCase], *, watched: bool) -> list[Finding | None]:
        limits = replace(_WHILE_SHRINKING, patience=self.limits.patience)
        runs = drive(self.launcher, self.source, candidates, limits).runs
        valid = {
            index: case
            for index, run in enumerate(runs)
            if not (run.fault or run.skip) and is_plain(case := as_observed(run))
        }
        comparer = Comparer()
        runs = drive(self.launcher, self.target, list(valid.values()), _WHILE_SHRINKING, watched=watched).runs
        found = {index: comparer.find(run) for index, run in zip(valid, runs, strict=False)}
        return [found.get(index) for index in range(len(candidates))]


def _same(again: Finding | None, finding: Finding) -> bool:
    if again is None or again.kind != finding.kind or len(again.case.calls) != len(finding.case.calls):
        return False
    return finding.value is None or again.actual == finding.actual
