"""The words that all reports share. Whatever came from a process leaves here as harmless text."""

import re
from collections import Counter
from collections.abc import Iterable

from gdsmoke.phrases import counted, some_of
from gdsmoke.results import Outcome, Result

_UNPRINTABLE = re.compile(
    "[\x00-\x08\x0b-\x1f\x7f-\x9f\u2028\u2029\u202a-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]"
)
# CI runners obey these in a log: `::command` at the start of a line, and `##[command]` anywhere.
_CI_COMMAND = re.compile(r"^\s*:(?=:)|##(?=(?:vso)?\[)", re.MULTILINE)
_MOST_SKIPS = 30
_MOST_ALIKE = 3  # More rows than this with the same SKIP share one line.


def printable(text: str) -> str:
    """Control characters become escapes. Newlines and tabs stay."""
    return _UNPRINTABLE.sub(lambda found: found[0].encode("unicode_escape").decode(), text)


def for_log(text: str) -> str:
    return _CI_COMMAND.sub(r"\g<0>\\", printable(text))


def summary(result: Result) -> str:
    """Gives what follows the outcome in a cell of the grid, such as `14 checks, 3 SKIP`."""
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


def remarks(results: list[Result], run_notes: Iterable[str] = (), *, verbose: bool = False) -> list[str]:
    """Lists what must stay in view even in a green run: SKIPs, notes, and what was not run."""
    skips = {(result.row, check): reason for result in results for check, reason in result.skips.items()}
    rows_of: dict[str, list[str]] = {}
    for (row, check), reason in skips.items():
        rows_of.setdefault(f"{check}: {reason}" if reason else check, []).append(row)
    lines, shown = [], Counter[str]()
    for skip, rows in rows_of.items():
        is_folded = len(rows) > _MOST_ALIKE and not verbose
        for row in [some_of(rows, 1)] if is_folded else rows:
            shown[row] += not verbose
            if shown[row] <= _MOST_SKIPS:
                lines.append(f"SKIP {row}: {skip}")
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
    lines += [f"note {some_of(ids, 1)}: {note}" for note, ids in noted.items()]
    lines += [f"NOT RUN, {counted(count, 'item')}: {why}" for why, count in not_run.items()]
    lines += [f"note: {note}" for note in run_notes]
    return [for_log(line) for line in lines]
