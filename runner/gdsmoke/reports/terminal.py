"""Progress, the rows-by-targets table, and the red rows, on a terminal or in a CI log."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from rich.cells import cell_len
from rich.console import Console
from rich.text import Text

from gdsmoke.errors import ExitCode
from gdsmoke.reports.overview import Grid, tally, verdict
from gdsmoke.reports.text import cost, explain, for_log, remarks, summary
from gdsmoke.results import Outcome, Result, RunRecord

_DOTS_PER_LINE = 72
_STYLES = {ExitCode.GREEN: "bold green", ExitCode.RED: "bold red", ExitCode.NOT_RUN: "bold yellow"}


class Terminal:
    def __init__(self) -> None:
        self._console = Console(file=sys.stdout, soft_wrap=True, markup=False, emoji=False, highlight=False)

    def say(self, text: str, style: str = "") -> None:
        self._console.print(Text(for_log(text), style))

    @contextmanager
    def progress(self, total: int, unit: str) -> Iterator[Callable[[Result, int], None]]:
        """Gives a function to call with each result and its share of the total."""
        with (self._bar if self._console.is_terminal else self._dots)(total, unit) as advance:
            yield advance

    def show(self, record: RunRecord) -> None:
        self._show_grid(record.results)
        if record.coverage:
            self.say("\n" + record.coverage)
        if lines := remarks(record.results, record.notes):
            self.say("\n" + "\n".join(lines), "yellow")
        for result in record.results:
            if result.outcome.red:
                self.say(f"\n{result.outcome.upper()} {result.id}", "bold red")
                self.say("\n".join(explain(result)))
        if record.problems:
            self.say("\n" + "\n".join(record.problems), "bold red")
        self.say(f"\n{verdict(record)}: {tally(record)}", _STYLES[record.exit_code])

    def _show_grid(self, results: list[Result]) -> None:
        """Padded by hand: a table that is fitted to the window cuts cells short."""
        layout = Grid.of(results)
        grid = [[Text(name, "bold") for name in ("row", *layout.columns)]] if results else []
        grid += [[Text(for_log(row)), *map(_cell, cells)] for row, cells in layout.rows.items()]
        widths = [max(cell_len(cell.plain) for cell in column) for column in zip(*grid, strict=True)]
        for cells in grid:
            for cell, width in zip(cells, widths, strict=True):
                cell.pad_right(width - cell_len(cell.plain))
            line = Text("   ").join(cells)
            line.rstrip()
            self._console.print(line)

    @contextmanager
    def _bar(self, total: int, unit: str) -> Iterator[Callable[[Result, int], None]]:
        from rich.progress import BarColumn, MofNCompleteColumn, Progress, TimeElapsedColumn

        columns = (BarColumn(), MofNCompleteColumn(), unit, TimeElapsedColumn())
        with Progress(*columns, console=self._console, transient=True, refresh_per_second=4) as bar:
            task = bar.add_task("", total=total)

            def advance(result: Result, share: int) -> None:
                bar.advance(task, share)
                if result.outcome.red:
                    self.say(f"{result.outcome} {result.id}", "red")

            yield advance

    @contextmanager
    def _dots(self, total: int, unit: str) -> Iterator[Callable[[Result, int], None]]:
        shares: list[int] = []
        done = 0

        def advance(result: Result, share: int) -> None:
            nonlocal done
            shares.append(share)
            done += share
            mark = "." if result.outcome.green else "F" if result.outcome.red else "-"
            count = f" {done:,}/{total:,} {unit}\n" if len(shares) % _DOTS_PER_LINE == 0 else ""
            print(mark + count, end="", file=self._console.file, flush=True)

        yield advance
        if len(shares) % _DOTS_PER_LINE:
            self.say(f" {done:,}/{total:,} {unit}")


def _cell(result: Result | None) -> Text:
    if result is None:
        return Text("")
    style = "green" if result.outcome is Outcome.PASSED else "bold red" if result.outcome.red else "yellow"
    word = result.outcome.value if result.outcome.green else result.outcome.upper()
    details = f" {summary(result)}".rstrip()
    return Text.assemble((word, style), details, (f" ({cost(result)})" if cost(result) else "", "dim"))
