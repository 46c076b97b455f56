"""Cuts a failing case down. A process costs far more than a call, so each round tries many candidates."""

import time
from collections.abc import Callable, Iterable
from itertools import accumulate

from gdsmoke.calls.files import Call, CallCase
from gdsmoke.calls.values import show
from gdsmoke.crosscheck import edits
from gdsmoke.crosscheck.edits import Edit
from gdsmoke.crosscheck.findings import Finding

# Runs candidates on both targets, and gives what it found in each.
Oracle = Callable[[list[CallCase]], list[Finding | None]]

_MOST_ROUNDS = 30
_MOST_SECONDS = 30
_CALLS_PER_ROUND = 5000
_STARTS = 3
_ROUNDS_WITH_ALL_STARTS = 3
_ROUNDS_OF_DELETIONS_ONLY = 2
_SHORT = 12


def shrink(findings: list[Finding], oracle: Oracle) -> list[Finding]:
    """Ever simpler cases with the same kind of fault as the first, ending in the simplest."""
    deadline = time.monotonic() + _MOST_SECONDS
    alike = sorted((each for each in findings if each.kind == findings[0].kind), key=_complexity)
    # One start may be stuck with more calls than another needs.
    searches = [_Search(finding) for finding in alike[:_STARTS]]
    for round_number in range(_MOST_ROUNDS):
        searches.sort(key=lambda search: _complexity(search.best))
        if round_number == _ROUNDS_WITH_ALL_STARTS:
            del searches[1:]
        active = [search for search in searches if not search.stuck]
        if not active or time.monotonic() > deadline:
            break
        _run_round(active, oracle)
    return min(searches, key=lambda search: _complexity(search.best)).trail


class _Search:
    def __init__(self, start: Finding) -> None:
        self.trail = [start]
        self.stuck = False
        self._rounds = 0
        self._tried: set[str] = set()
        self._combined: list[list[Call]] = []

    @property
    def best(self) -> Finding:
        return self.trail[-1]

    def propose(self, budget: int) -> list[tuple[Edit | None, list[Call]]]:
        """Untried candidates, each with the edit that made it from the best case."""
        calls = self.best.case.calls
        proposals = self._untried(edits.deletions(calls), budget)
        if len(calls) <= _SHORT or self._rounds >= _ROUNDS_OF_DELETIONS_ONLY or not proposals:
            proposals += self._untried(edits.simplifications(calls), budget)
        self._rounds += 1
        combined, self._combined = self._combined, []
        self.stuck = not (proposals or combined)
        return [*((None, each) for each in combined), *proposals]

    def learn(self, found: list[tuple[Edit | None, Finding]]) -> None:
        found = sorted(
            (each for each in found if each[1].kind == self.best.kind), key=lambda each: _complexity(each[1])
        )
        if not found or _complexity(found[0][1]) >= _complexity(self.best):
            return
        # Edits that each kept the fault are likely to keep it together, which saves a round for each.
        calls = self.best.case.calls
        winners = [edit for edit, _ in found if edit is not None]
        together = accumulate(winners, lambda one, other: edits.merge(one, other, calls))
        candidates = {_identity(each): each for each in (edits.apply(edit, calls) for edit in together)}
        self._combined = list(filter(None, candidates.values()))[1 : _CALLS_PER_ROUND // len(calls)]
        self.trail.append(found[0][1])

    def _untried(self, options: Iterable[Edit], budget: int) -> list[tuple[Edit | None, list[Call]]]:
        proposals: list[tuple[Edit | None, list[Call]]] = []
        for edit in options:
            candidate = edits.apply(edit, self.best.case.calls)
            if (identity := _identity(candidate)) not in self._tried:
                self._tried.add(identity)
                proposals.append((edit, candidate))
                budget -= max(len(candidate), len(identity) // 40)
            if budget <= 0:
                break
        return proposals


def _run_round(searches: list[_Search], oracle: Oracle) -> None:
    budget = _CALLS_PER_ROUND // len(searches)
    proposals = [(search, edit, calls) for search in searches for edit, calls in search.propose(budget)]
    # Smallest first, as the oracle may give up after a few deaths.
    proposals.sort(key=lambda proposal: edits.complexity(proposal[2]))
    findings = (
        oracle([search.best.case.with_calls(calls) for search, _, calls in proposals]) if proposals else []
    )
    for search in searches:
        outcomes = zip(proposals, findings, strict=True)
        search.learn(
            [(edit, finding) for (owner, edit, _), finding in outcomes if finding and owner is search]
        )


def _complexity(finding: Finding) -> tuple[int, float]:
    return edits.complexity(finding.case.calls)


def _identity(calls: list[Call]) -> str:
    return show([[call.name, call.args] for call in calls])
