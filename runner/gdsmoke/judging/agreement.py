"""The verdict on whether two processes printed the same VALUE lines is a pure function of their records."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import Any

from gdsmoke.calls.values import first_mismatch, show_briefly
from gdsmoke.judging.items import result_of, with_problems
from gdsmoke.judging.suites import judge_with_suite
from gdsmoke.judging.transcript import MOST_VALUE_LINES, Observed, Transcript
from gdsmoke.judging.verdict import parse_value
from gdsmoke.manifest.model import Column, Row
from gdsmoke.results import Problem, Result

_MOST_NAMES_SHOWN = 10

_Values = dict[str, list[Any]]


def judge_agreement(row: Row, column: Column, observed: Mapping[str, Observed]) -> Result:
    """Each name must have the same values in the same order. The order of the names is free."""
    for name, process in observed.items():
        verdict = judge_with_suite(row.expect, process)
        if not verdict.outcome.green:
            problems = [each.on(name) for each in verdict.problems]
            return result_of(row.name, str(column), process, replace(verdict, problems=problems))
    sides = {name: _values_of(process.transcript) for name, process in observed.items()}
    problems = list(_differences(sides, row.expect.tolerance))
    if len(problems) > _MOST_NAMES_SHOWN:
        problems[_MOST_NAMES_SHOWN:] = [Problem(f"{len(problems) - _MOST_NAMES_SHOWN} more names differ")]
    if not any(sides.values()):
        problems = [Problem("neither target printed a VALUE line, so nothing was compared")]
    if any(len(each.transcript.value_lines) > MOST_VALUE_LINES for each in observed.values()):
        problems = [Problem(f"more than {MOST_VALUE_LINES:,} VALUE lines cannot be compared")]
    if not problems and (inexact := next(_differences(sides, 0.0), None)):
        note = f"the tolerance of {row.expect.tolerance:g} was needed: {inexact}"
        verdict = replace(verdict, notes=[*verdict.notes, note])
    return result_of(row.name, str(column), process, with_problems(verdict, problems))


def _values_of(transcript: Transcript) -> _Values:
    values: _Values = {}
    for name, text in transcript.value_lines:
        values.setdefault(name, []).append(parse_value(text))
    return values


def _differences(sides: Mapping[str, _Values], tolerance: float) -> Iterator[Problem]:
    (source, expected), (target, actual) = sides.items()
    for name in expected | actual:
        ones, others = expected.get(name, []), actual.get(name, [])
        for number, (one, other) in enumerate(zip(ones, others, strict=False), 1):
            if found := first_mismatch(one, other, tolerance):
                where = (f", line {number}," if len(ones) > 1 else "") + (
                    f" at {found.path}" if found.path else ""
                )
                values = (
                    f"{show_briefly(found.expected)} on {source} and {show_briefly(found.actual)} on {target}"
                )
                yield Problem(f"VALUE {name}{where} was {values}")
                break
        else:
            if len(ones) != len(others):
                yield Problem(
                    f"the lines of VALUE {name} number {len(ones)} on {source} and {len(others)} on {target}"
                )
