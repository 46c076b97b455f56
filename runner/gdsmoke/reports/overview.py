"""A run at a glance: its verdict in words, and its results as rows by targets."""

from dataclasses import dataclass

from gdsmoke.errors import ExitCode
from gdsmoke.phrases import counted
from gdsmoke.reports.text import totals
from gdsmoke.results import Result, RunRecord

_VERDICTS = {ExitCode.GREEN: "GREEN", ExitCode.RED: "RED", ExitCode.NOT_RUN: "NO VERDICT"}


@dataclass(frozen=True)
class Grid:
    columns: list[str]  # The replays come last.
    rows: dict[str, list[Result | None]]

    @staticmethod
    def of(results: list[Result]) -> "Grid":
        columns = sorted(dict.fromkeys(result.column for result in results), key=lambda name: "->" in name)
        rows: dict[str, list[Result | None]] = {}
        for result in results:
            rows.setdefault(result.row, [None] * len(columns))[columns.index(result.column)] = result
        return Grid(columns, rows)


def by_tag(results: list[Result]) -> dict[str, list[Result]]:
    """An item counts under each of its tags. Those with none come last."""
    tagged: dict[str, list[Result]] = {}
    for result in sorted(results, key=lambda result: not result.tags):
        for tag in result.tags or ["(no tag)"]:
            tagged.setdefault(tag, []).append(result)
    return tagged


def work_done(results: list[Result]) -> str:
    counts = {
        "check": sum(result.passes for result in results if not result.compared_calls),
        "call": sum(result.compared_calls for result in results),
        "SKIP": len({(result.row, check) for result in results for check in result.skips}),
    }
    return ", ".join(counted(count, noun) for noun, count in counts.items() if count)


def verdict(record: RunRecord) -> str:
    return "INTERRUPTED" if record.interrupted else _VERDICTS[record.exit_code]


def tally(record: RunRecord) -> str:
    return f"{totals(record.results)} in {record.seconds:.1f} s"


def subject(record: RunRecord) -> str:
    """Says what was run, such as `manifest.toml -m status --shard 1/4`."""
    shard = "--shard {}/{}".format(*record.shard) if record.shard else ""
    return " ".join(filter(None, [record.manifest, record.selection, shard]))


def run_problems(record: RunRecord) -> list[str]:
    """Lists what keeps the run from being green, other than its red items."""
    if record.interrupted:
        return ["the run was interrupted", *record.problems]
    if record.exit_code is ExitCode.NOT_RUN:
        return ["there is no verdict, as too little was run"]
    return record.problems


def cause(result: Result) -> str:
    return str(result.problems[0]) if result.problems else result.outcome.value
