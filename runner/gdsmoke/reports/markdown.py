"""A summary in Markdown. The red items come first, so that cutting it short loses the least."""

import re
from collections.abc import Iterable, Iterator

from gdsmoke.reports.causes import causes_of
from gdsmoke.reports.explanations import explain_cause, outcomes
from gdsmoke.reports.overview import Grid, run_problems, subject, tally, verdict
from gdsmoke.reports.text import cost, for_log, remarks, summary
from gdsmoke.results import Outcome, Result, RunRecord


def render(record: RunRecord) -> str:
    return "\n\n".join(_blocks(record)) + "\n"


def _blocks(record: RunRecord) -> Iterator[str]:
    yield f"## gdsmoke: {verdict(record)}"
    yield f"{tally(record)}: {_code(subject(record))}"
    if problems := run_problems(record):
        yield _verbatim(problems)
    for cause in causes_of(record.results):
        yield f"### {_sign(cause.example)} {_code(cause.title)} {outcomes(cause)}"
        yield _verbatim(line.removeprefix("  ") for line in explain_cause(cause))
    if lines := remarks(record.results, record.notes):
        yield "### SKIPs and notes"
        yield _verbatim(lines)
    if record.results:
        yield "### Rows"
        yield _table(Grid.of(record.results))
    if record.coverage:
        yield "### Coverage"
        yield _verbatim([record.coverage])


def _table(grid: Grid) -> str:
    lines = [["row", *map(_code, grid.columns)], ["---"] * (len(grid.columns) + 1)]
    lines += [[_code(row), *map(_cell, results)] for row, results in grid.rows.items()]
    return "\n".join("| " + " | ".join(cell.replace("|", r"\|") for cell in cells) + " |" for cells in lines)


def _cell(result: Result | None) -> str:
    if result is None:
        return ""
    outcome = f"**{result.outcome}**" if result.outcome.red else result.outcome
    return ", ".join(filter(None, [f"{_sign(result)} {outcome}", summary(result), cost(result)]))


def _sign(result: Result) -> str:
    return "✅" if result.outcome is Outcome.PASSED else "❌" if result.outcome.red else "⚠️"


def _verbatim(lines: Iterable[str]) -> str:
    """Makes an indented block, since nothing in it can end it as it could a fenced one."""
    return "\n".join(f"    {line}" for line in for_log("\n".join(lines)).split("\n"))


def _code(name: str) -> str:
    name = for_log(name).replace("\n", " ")
    longest_run = max(map(len, re.findall("`+", name)), default=0)
    ticks, padding = "`" * (longest_run + 1), " " if longest_run else ""
    return f"{ticks}{padding}{name}{padding}{ticks}"
