"""Progress, the table of rows or of tags, and the causes of the reds, on a terminal or in a CI log."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

from gdsmoke.errors import ExitCode, UsageError
from gdsmoke.phrases import counted
from gdsmoke.reports.causes import causes_of
from gdsmoke.reports.explanations import explain, explain_cause, outcomes
from gdsmoke.reports.files import annotations_if_on_github
from gdsmoke.reports.output import Output, Span, width_of
from gdsmoke.reports.overview import Grid, by_tag, tally, verdict, work_done
from gdsmoke.reports.text import cost, for_log, remarks, summary, totals
from gdsmoke.results import Outcome, Result, RunRecord

_Cell = list[Span]

_DOTS_PER_LINE = 72
_MOST_ROWS_IN_GRID = 30
_STYLES = {ExitCode.GREEN: "bold green", ExitCode.RED: "bold red", ExitCode.NOT_RUN: "bold yellow"}


class Terminal:
    def __init__(self) -> None:
        self._output = Output()
        self._is_in_a_line = False

    def say(self, text: str, style: str = "") -> None:
        self._output.write(("\n" * self._is_in_a_line + for_log(text), style))
        self._is_in_a_line = False

    @contextmanager
    def progress(self, total: int, unit: str) -> Iterator[Callable[[Result, int], None]]:
        """Gives a function to call with each result and its share of the total."""
        with (self._bar if self._output.console else self._dots)(total, unit) as advance:
            yield advance

    def show(self, record: RunRecord, *, verbose: bool = False) -> None:
        results = record.results
        if verbose or len({result.row for result in results}) <= _MOST_ROWS_IN_GRID:
            self._show_table(_grid(results))
        else:
            self._show_table(_tags(results))
            self.say("-v shows each row.", "dim")
        if record.coverage:
            self.say("\n" + record.coverage)
        if lines := remarks(results, record.notes, verbose=verbose):
            self.say("\n" + "\n".join(lines), "yellow")
        for heading, lines in _explanations(results, verbose=verbose):
            self.say("\n" + heading, "bold red")
            self.say("\n".join(lines))
        if record.problems:
            self.say("\n" + "\n".join(record.problems), "bold red")
        self._conclude(record, tally(record))

    def show_findings(self, record: RunRecord) -> None:
        """Lists all that a check found, one finding to a line, as a compiler would."""
        problems = [problem for result in record.results for problem in result.problems]
        for problem in problems:
            self.say(
                f"{from_here(problem.file)}:{problem.line}: {problem.text}" if problem.file else str(problem)
            )
            if problem.hint:
                self.say(f"    {problem.hint}", "dim")
        notes = [*(note for result in record.results for note in result.notes), *record.notes]
        for note in notes:
            self.say(f"note: {note}", "yellow")
        sound = counted(sum(result.passes for result in record.results), "sound file")
        self._conclude(record, f"{counted(len(problems), 'finding')} and {sound} in {record.seconds:.1f} s")

    def _conclude(self, record: RunRecord, counts: str) -> None:
        self.say(f"\n{verdict(record)}: {counts}", _STYLES[record.exit_code])
        for line in annotations_if_on_github(record):
            self._output.write((line, ""))

    def raise_if_lost(self) -> None:
        """A run that could not say its verdict has none. A reader that has left needs no sentence."""
        if isinstance(failure := self._output.failure, BrokenPipeError):
            raise failure
        if failure:
            raise UsageError(f"standard output cannot be written: {failure.strerror}")

    def _show_table(self, table: list[list[_Cell]]) -> None:
        """Pads by hand, since a table that is fitted to the window cuts cells short."""
        sizes = [[sum(width_of(text) for text, _ in cell) for cell in cells] for cells in table]
        widths = [max(column) for column in zip(*sizes, strict=True)]
        for cells, sizes_in_line in zip(table, sizes, strict=True):
            spans: list[Span] = []
            for cell, size, width in zip(cells, sizes_in_line, widths, strict=True):
                spans += [*cell, (" " * (width - size + 3), "")]
            while spans and not spans[-1][0].strip():
                spans.pop()
            self._output.write(*spans)

    @contextmanager
    def _bar(self, total: int, unit: str) -> Iterator[Callable[[Result, int], None]]:
        from rich.progress import BarColumn, MofNCompleteColumn, Progress, TimeElapsedColumn

        columns = (BarColumn(), MofNCompleteColumn(), unit, TimeElapsedColumn())
        bar = Progress(*columns, console=self._output.console, transient=True, refresh_per_second=4)
        task = bar.add_task("", total=total)

        def advance(result: Result, share: int) -> None:
            bar.advance(task, share)
            if result.outcome.red:
                self.say(f"{result.outcome} {result.id}", "red")

        with self._output.guarded():
            bar.start()
        try:
            yield advance
        finally:
            with self._output.guarded():
                bar.stop()

    @contextmanager
    def _dots(self, total: int, unit: str) -> Iterator[Callable[[Result, int], None]]:
        dots = done = 0

        def advance(result: Result, share: int) -> None:
            nonlocal dots, done
            dots, done = dots + 1, done + share
            mark = "." if result.outcome.green else "F" if result.outcome.red else "-"
            self._is_in_a_line = dots % _DOTS_PER_LINE != 0
            count = "" if self._is_in_a_line else f" {done:,}/{total:,} {unit}\n"
            self._output.write((mark + count, ""), end="")

        yield advance
        if self._is_in_a_line:
            self._is_in_a_line = False
            self.say(f" {done:,}/{total:,} {unit}")


def from_here(file: str) -> str:
    path, here = Path(file), Path.cwd().resolve()
    return path.relative_to(here).as_posix() if path.is_relative_to(here) else file


def _explanations(results: list[Result], *, verbose: bool) -> list[tuple[str, list[str]]]:
    if verbose:
        return [(f"{each.outcome.upper()} {each.id}", explain(each)) for each in results if each.outcome.red]
    return [(f"{outcomes(each).upper()} {each.title}", explain_cause(each)) for each in causes_of(results)]


def _grid(results: list[Result]) -> list[list[_Cell]]:
    grid = Grid.of(results)
    heading = [[[(name, "bold")] for name in ("row", *grid.columns)]] if results else []
    return heading + [[[(for_log(row), "")], *map(_cell, cells)] for row, cells in grid.rows.items()]


def _tags(results: list[Result]) -> list[list[_Cell]]:
    table: list[list[_Cell]] = [[[(name, "bold")] for name in ("tag", "rows", "items", "")]]
    for tag, tagged in by_tag(results).items():
        rows = counted(len({result.row for result in tagged}), "row")
        cells = [(for_log(tag), ""), (rows, ""), (totals(tagged), _style(*tagged)), (work_done(tagged), "")]
        table.append([[cell] for cell in cells])
    return table


def _cell(result: Result | None) -> _Cell:
    if result is None:
        return []
    word = result.outcome.value if result.outcome.green else result.outcome.upper()
    details = for_log(f" {summary(result)}".rstrip())
    return [(word, _style(result)), (details, ""), (f" ({cost(result)})" if cost(result) else "", "dim")]


def _style(*results: Result) -> str:
    if any(result.outcome.red for result in results):
        return "bold red"
    return "green" if all(result.outcome is Outcome.PASSED for result in results) else "yellow"
