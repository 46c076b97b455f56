"""Says in lines of text why items are red: the cause, the lines that matter, and how to run them again."""

import re
from collections import Counter
from collections.abc import Iterator

from gdsmoke.phrases import counted
from gdsmoke.reports.causes import Cause, SharedProblem
from gdsmoke.reports.text import for_log
from gdsmoke.results import Outcome, Problem, Result

_LOG_NOISE = re.compile(r"\s*$|Godot Engine v|\s+GDScript backtrace|\s*\[(?:[3-9]|\d\d+)\] .*\(.*:\d+\)$")
_LOG_ENTRY_END = re.compile(r"\n(?![ \t])")
_MOST_PROBLEMS = 12
_MOST_AT_ONE_PLACE = 3
_MOST_SHARED_SYMPTOMS = 3
_MOST_ITEMS_NAMED = 2
_LOG_LINES = 15
_LONGEST_LINE = 300
_WIDTH_OF_NAMES = 100


def explain(result: Result) -> list[str]:
    """Explains one item by itself, with every problem."""
    findings = [SharedProblem(problem, [result.id], others=0, leads=True) for problem in result.problems]
    cause = Cause([result], findings, is_whole=True)
    return _text([*_problem_lines(findings, cause), *_evidence(result, with_log=True)])


def explain_cause(cause: Cause) -> list[str]:
    shown = list(_most_telling(cause))
    lines = list(_problem_lines(shown, cause))
    if left_out := len(cause.findings) - len(shown):
        lines.append(("also", f"{counted(left_out, 'more problem')}, which -v lists"))
    if cause.results[1:]:
        lines.append(("items", _wrapped([result.id for result in cause.results])))
    return _text([*lines, *_evidence(cause.example, with_log=_needs_log(cause))])


def outcomes(cause: Cause) -> str:
    return " or ".join(dict.fromkeys(result.outcome.value for result in cause.results))


def extent(finding: SharedProblem, cause: Cause) -> str:
    """Says what a finding stands for, where that is not just itself in all the cause's items."""
    remarks = [f"and {finding.others:,} more like it"] if finding.others else []
    if len(finding.items) < len(cause.results):
        named = len(finding.items) <= _MOST_ITEMS_NAMED
        remarks.append(f"in {' and '.join(finding.items) if named else counted(len(finding.items), 'item')}")
    return f" ({', '.join(remarks)})" if remarks else ""


def _most_telling(cause: Cause) -> Iterator[SharedProblem]:
    """Every item's first problem is shown, however many there are."""
    shown, symptoms, at_place = 0, 0, Counter[str]()
    for finding in cause.findings:
        place = finding.problem.place
        at_place[place] += bool(place)
        symptoms += finding.problem.role == "symptom" and len(cause.results) > 1
        has_room = shown < _MOST_PROBLEMS and symptoms <= _MOST_SHARED_SYMPTOMS
        if finding.leads or (has_room and at_place[place] <= _MOST_AT_ONE_PLACE):
            shown += 1
            yield finding


def _needs_log(cause: Cause) -> bool:
    """The log of one item among several would mostly repeat what the causes have said."""
    is_unexplained = any(each.problem.role == "unexplained" for each in cause.findings)
    if is_unexplained or cause.example.outcome is Outcome.CRASHED:
        return True
    return cause.is_whole and len(cause.results) == 1 and not cause.example.tests


def _problem_lines(findings: list[SharedProblem], cause: Cause) -> Iterator[tuple[str, str]]:
    said: set[str] = set()
    for index, finding in enumerate(findings):
        problem = finding.problem
        label = "cause" if index == 0 else "then" if problem.role == "symptom" else "also"
        yield label, f"{problem}{extent(finding, cause)}"
        for label, text in (("", _source(problem)), ("hint", problem.hint)):
            if text not in said:
                said.add(text)
                yield label, text


def _source(problem: Problem) -> str:
    return f"{problem.line} | {problem.source}" if problem.source else ""


def _evidence(result: Result, *, with_log: bool) -> Iterator[tuple[str, str]]:
    if (difference := result.difference) and difference.shrunk:
        yield "shrunk", "\n".join(difference.listing or difference.shrunk)
        yield "there", difference.shrunk_problem
        yield "saved", difference.saved_as
    # The log of a batch of calls is about all of them, and the cause is about one.
    if with_log and not difference:
        yield "log", "\n".join(f"| {line[:_LONGEST_LINE]}" for line in _folded(result.log)[-_LOG_LINES:])
    yield "output", result.log_file
    yield "ran", result.command
    yield "rerun", result.rerun


def _folded(log: str) -> list[str]:
    """A line that repeats, with whatever is indented below it, is given once, where it came last."""
    text = "\n".join(line for line in log.split("\n") if not _LOG_NOISE.match(line))
    counts = Counter(reversed(_LOG_ENTRY_END.split(text))) if text else {}
    lines = []
    for entry, count in reversed(counts.items()):
        first, *rest = entry.split("\n")
        lines += [first + (f" ({count:,} times)" if count > 1 else ""), *rest]
    return lines


def _wrapped(names: list[str]) -> str:
    lines = [names[0]]
    for name in names[1:]:
        if len(lines[-1]) + len(name) < _WIDTH_OF_NAMES:
            lines[-1] += f", {name}"
        else:
            lines.append(name)
    return ",\n".join(lines)


def _text(parts: list[tuple[str, str]]) -> list[str]:
    return [
        for_log(f"  {label + ':' if label and not index else '':<8}{line}")
        for label, text in parts
        if text
        for index, line in enumerate(text.split("\n"))
    ]
