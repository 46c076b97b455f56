"""This module cuts a failing case down. A process costs far more than a step, so a round tries many cases."""

import time
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from itertools import accumulate
from typing import TypeVar

from gdsmoke.calls.steps import CallCase, Step
from gdsmoke.calls.values import show
from gdsmoke.crosscheck import edits
from gdsmoke.crosscheck.edits import Edit
from gdsmoke.crosscheck.findings import FailedCase
from gdsmoke.crosscheck.inputs import KnownInputs

# An oracle runs candidates. For each, it gives the finding if the difference is still there, and else None.
# It may give up after a few deaths, and then its list is shorter.
Oracle = Callable[[list[CallCase]], list[FailedCase | None]]

_Case = TypeVar("_Case")

_MOST_ROUNDS = 30
_STEPS_PER_ROUND = 5000
_STARTS = 3
_ROUNDS_WITH_ALL_STARTS = 3
_ROUNDS_OF_DELETIONS_ONLY = 2
_SHORT = 12


@dataclass(frozen=True)
class Shrinking:
    trail: list[FailedCase]  # Each is simpler than the one before.
    is_cut_short: bool  # There were edits left to try.


@dataclass(frozen=True)
class _Candidate:
    search: "_Search"
    steps: list[Step]
    identity: str
    edit: Edit | None  # It made the steps from the search's best case, unless they combine several edits.


def shrink(starts: list[FailedCase], inputs: KnownInputs, oracle: Oracle, seconds: float) -> Shrinking:
    """All the starts show one difference. Several are tried, since one may get stuck sooner than another."""
    deadline = time.monotonic() + seconds
    searches = [_Search(finding, inputs) for finding in sorted(starts, key=_complexity)[:_STARTS]]
    for round_number in range(_MOST_ROUNDS + 1):
        searches.sort(key=lambda search: _complexity(search.best))
        if round_number == _ROUNDS_WITH_ALL_STARTS:
            del searches[1:]
        candidates = [
            each for search in searches for each in search.propose(_STEPS_PER_ROUND // len(searches))
        ]
        if not candidates or round_number == _MOST_ROUNDS or time.monotonic() > deadline:
            break
        # The smallest go first, as the oracle may give up.
        candidates.sort(key=lambda candidate: edits.complexity(candidate.steps))
        findings = oracle([each.search.best.case.with_steps(each.steps) for each in candidates])
        if not findings:
            break
        for search in searches:
            search.learn(
                [pair for pair in zip(candidates, findings, strict=False) if pair[0].search is search]
            )
    return Shrinking(searches[0].trail, is_cut_short=bool(candidates))


def halve_while(cases: list[_Case], still_shows: Callable[[list[_Case]], bool]) -> list[_Case]:
    """Narrows down the earlier cases that a difference needs. The later half is the likelier."""
    while len(cases) > 1:
        halves = cases[len(cases) // 2 :], cases[: len(cases) // 2]
        if (half := next(filter(still_shows, halves), None)) is None:
            break
        cases = half
    return cases


class _Search:
    def __init__(self, start: FailedCase, inputs: KnownInputs) -> None:
        self.trail = [start]
        self._inputs = inputs
        self._rounds = 0
        self._tried: set[str] = set()
        self._combined: list[list[Step]] = []

    @property
    def best(self) -> FailedCase:
        return self.trail[-1]

    def propose(self, budget: int) -> list[_Candidate]:
        steps = self.best.case.steps
        candidates = self._untried(
            ((edit, edits.apply(edit, steps)) for edit in edits.deletions(steps)), budget
        )
        if len(steps) <= _SHORT or self._rounds >= _ROUNDS_OF_DELETIONS_ONLY or not candidates:
            simpler = edits.simplifications(steps, self._inputs)
            candidates += self._untried(((edit, edits.apply(edit, steps)) for edit in simpler), budget)
        self._rounds += 1
        return self._untried(((None, each) for each in self._combined), budget) + candidates

    def learn(self, outcomes: list[tuple[_Candidate, FailedCase | None]]) -> None:
        self._tried.update(candidate.identity for candidate, _ in outcomes)
        found = [(candidate.edit, finding) for candidate, finding in outcomes if finding]
        if not found:
            return
        found.sort(key=lambda pair: _complexity(pair[1]))
        # Edits that each kept the fault are likely to keep it together, which saves a round for each.
        steps = self.best.case.steps
        together = accumulate((edit for edit, _ in found if edit is not None), edits.merge)
        self._combined = [edits.apply(edit, steps) for edit in together]
        self.trail.append(found[0][1])

    def _untried(self, options: Iterable[tuple[Edit | None, list[Step]]], budget: int) -> list[_Candidate]:
        candidates: dict[str, _Candidate] = {}
        limit = _complexity(self.best)
        for edit, steps in options:
            if not steps or (len(steps) >= limit[0] and edits.complexity(steps) >= limit):
                continue
            identity = show([[step.action, step.subject, step.args, step.names] for step in steps])
            if identity not in self._tried and identity not in candidates:
                candidates[identity] = _Candidate(self, steps, identity, edit)
                budget -= max(len(steps), len(identity) // 60)
            if budget <= 0:
                break
        return list(candidates.values())


def _complexity(finding: FailedCase) -> tuple[int, float]:
    return edits.complexity(finding.case.steps)
