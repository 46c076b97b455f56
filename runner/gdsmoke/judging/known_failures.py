"""Judges an item whose row is marked with `xfail`."""

import re
from dataclasses import replace

from gdsmoke.calls.values import show
from gdsmoke.judging.patterns import Patterns, literally
from gdsmoke.manifest.model import Column, KnownFailure, Row
from gdsmoke.results import INCIDENTAL, Outcome, Problem, Result

_MOST_CAUSES = 5
_LONGEST_PIN = 200


def as_known_failure(row: Row, column: Column, result: Result) -> Result:
    # With no command, nothing ran: a misspelt script is not the failure that was meant.
    if row.xfail is None or not result.command or result.outcome is Outcome.NOT_RUN:
        return result
    if result.outcome.red:
        return _pinned(row.xfail, result) if row.xfail.patterns else _unpinned(row.xfail, result)
    # A known difference lies on the replay's far side, so the reference alone may well pass.
    if column.source is None and any(each.source == column.target for each in row.columns):
        return result
    problem = Problem(f"it passed, but is marked as a known failure: {row.xfail.reason}", hint="remove xfail")
    return replace(result, outcome=Outcome.FAILED, problems=[problem])


def _unpinned(known: KnownFailure, result: Result) -> Result:
    causes = [f"  {problem}" for problem in result.problems[:_MOST_CAUSES]]
    if len(result.problems) > _MOST_CAUSES:
        causes.append(f"  and {len(result.problems) - _MOST_CAUSES} more")
    pins = list(dict.fromkeys(map(_pin, result.problems)))
    advice = f"so that any other cause is red, add: xfail_matching = {show(pins)}"
    return _xfailed(known, result, ["\n".join(["it really failed for:", *causes, advice])])


def _pinned(known: KnownFailure, result: Result) -> Result:
    patterns = Patterns()
    matches = [
        {pattern for pattern in known.patterns if patterns.matching(pattern, [problem.text, str(problem)])}
        for problem in result.problems
    ]
    new = [problem for problem, matched in zip(result.problems, matches, strict=True) if not matched]
    if new:
        note = f"xfail_matching covers only {len(matches) - len(new)} of its {len(matches)} problems"
        slow = [
            f"xfail_matching = {show(each)} took too long, and was given up" for each in patterns.too_slow
        ]
        return replace(result, problems=new, notes=[note, *slow, *result.notes])
    idle = [pattern for pattern in known.patterns if not any(pattern in matched for matched in matches)]
    return _xfailed(known, result, [f"xfail_matching = {show(each)} matches no problem" for each in idle])


def _xfailed(known: KnownFailure, result: Result, notes: list[str]) -> Result:
    return replace(
        result, outcome=Outcome.XFAILED, notes=[f"known failure: {known.reason}", *notes, *result.notes]
    )


def _pin(problem: Problem) -> str:
    """Makes a pattern for the problem's first line, in which ids and times may be any others."""
    # A row's items share its patterns, and only some of them put a target's name before a problem.
    text = re.sub(r"^on \S+: ", "", problem.text).partition("\n")[0][:_LONGEST_PIN]
    return r"[-\w.]+".join(map(literally, re.split(INCIDENTAL, text)))
