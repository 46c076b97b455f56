"""The words that all reports share. Whatever came from a process leaves here as harmless text."""

import re
from collections import Counter
from collections.abc import Iterable

from gdsmoke.results import Outcome, Result

_UNPRINTABLE = re.compile(
    "[\x00-\x08\x0b-\x1f\x7f-\x9f\u2028\u2029\u202a-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]"
)
# CI runners obey these in a log: `::command` at the start of a line, and `##[command]` anywhere.
_CI_COMMAND = re.compile(r"^\s*:(?=:)|##(?=(?:vso)?\[)", re.MULTILINE)
_LOG_NOISE = re.compile(r"\s*$|Godot Engine v|\s+GDScript backtrace|\s*\[(?:[3-9]|\d\d+)\] .*\(.*:\d+\)$")
_MOST_PROBLEMS = 12
_LOG_LINES = 15
_LONGEST_LINE = 300
_MOST_SKIPS = 30


def printable(text: str) -> str:
    """Control characters become escapes. Newlines and tabs stay."""
    return _UNPRINTABLE.sub(lambda found: found[0].encode("unicode_escape").decode(), text)


def for_log(text: str) -> str:
    return _CI_COMMAND.sub(r"\g<0>\\", printable(text))


def summary(result: Result) -> str:
    """For a cell of the grid, after the outcome: `14 checks, 3 skipped`."""
    counts = [
        counted(result.compared_calls, "call") if result.compared_calls else "",
        counted(result.passes, "check") if result.passes and not result.compared_calls else "",
        f"{len(result.skips)} SKIP" if result.skips else "",
        result.ending if result.outcome.green and result.ending not in ("", "exited 0") else "",
    ]
    return ", ".join(filter(None, counts))


def cost(result: Result) -> str:
    memory = f" {result.peak_memory / 2**20:.0f} MB" if result.peak_memory else ""
    return "" if result.outcome is Outcome.NOT_RUN else f"{result.seconds:.1f} s{memory}"


def totals(results: Iterable[Result]) -> str:
    counts = Counter(result.outcome for result in results)
    return ", ".join(f"{counts[outcome]} {outcome}" for outcome in Outcome if counts[outcome]) or "no items"


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}" + ("" if count == 1 else "s")


def explain(result: Result) -> list[str]:
    """Why an item is red, the lines that matter, and how to run it again."""
    lines = []
    for index, problem in enumerate(result.problems[:_MOST_PROBLEMS]):
        lines += _labelled("also" if index else "cause", str(problem))
        lines += _labelled("hint", problem.hint)
    if len(result.problems) > _MOST_PROBLEMS:
        lines += _labelled("also", counted(len(result.problems) - _MOST_PROBLEMS, "more problem"))
    if (difference := result.difference) and difference.shrunk:
        lines += _labelled("shrunk", "\n".join(difference.shrunk))
        lines += _labelled("there", difference.shrunk_problem)
        lines += _labelled("saved", difference.saved_as)
    # The log of a batch of calls is about all of them, and the cause is about one.
    log = [] if difference else [line for line in result.log.split("\n") if not _LOG_NOISE.match(line)]
    lines += _labelled("log", "\n".join(f"| {line[:_LONGEST_LINE]}" for line in log[-_LOG_LINES:]))
    lines += _labelled("ran", result.command)
    lines += _labelled("rerun", result.rerun)
    return [for_log(line) for line in lines]


def remarks(results: list[Result], run_notes: Iterable[str] = ()) -> list[str]:
    """What must stay in view even in a green run: SKIPs, notes, and what was not run."""
    skips = {(result.row, check): reason for result in results for check, reason in result.skips.items()}
    lines, shown = [], Counter[str]()
    for (row, check), reason in skips.items():
        shown[row] += 1
        if shown[row] <= _MOST_SKIPS:
            lines.append(f"SKIP {row}: {check}" + (f": {reason}" if reason else ""))
    lines += [
        f"SKIP {row}: and {count - _MOST_SKIPS} more" for row, count in shown.items() if count > _MOST_SKIPS
    ]
    not_run = Counter(
        result.notes[0] for result in results if result.outcome is Outcome.NOT_RUN and result.notes
    )
    noted: dict[str, list[str]] = {}
    for result in results:
        for note in result.notes if result.outcome is not Outcome.NOT_RUN else ():
            noted.setdefault(note, []).append(result.id)
    for note, ids in noted.items():
        others = f" and {len(ids) - 1} more" if len(ids) > 1 else ""
        lines.append(f"note {ids[0]}{others}: {note}")
    lines += [f"NOT RUN, {counted(count, 'item')}: {why}" for why, count in not_run.items()]
    lines += [f"note: {note}" for note in run_notes]
    return [for_log(line) for line in lines]


def _labelled(label: str, text: str) -> list[str]:
    lines = text.split("\n") if text else []
    return [f"  {'' if index else label + ':':<8}{line}" for index, line in enumerate(lines)]
