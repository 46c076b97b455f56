"""Has coverage.py write its own reports of the measured files, from the record of a run alone."""

import io
import os
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, Self, cast

from coverage import Coverage, CoverageException, CoveragePlugin, FileReporter
from coverage.html import FileData, HtmlDataGeneration, HtmlReporter

from gdsmoke.errors import UsageError
from gdsmoke.results import MeasuredFile, RunRecord

_PAST_ANY_LINE = 10**8
_LONG_LIST_OF_GAPS = re.compile(r"(?m)(%   (?:\S+, ){5}\S+)((?:, [^\s,]+){2,})$")


def table_of(record: RunRecord) -> str:
    """Lists the files that have a gap, with the first lines and branches that no row reached."""
    text = io.StringIO()
    with _coverage_of(record, by_row=False) as coverage:
        coverage.report(file=text, show_missing=True, skip_covered=True, precision=1)
    return _LONG_LIST_OF_GAPS.sub(lambda gaps: f"{gaps[1]} and {gaps[2].count(',')} more", text.getvalue())


def write_coverage_reports(record: RunRecord, lcov: Path | None, xml: Path | None, html: Path | None) -> None:
    try:
        with _coverage_of(record, by_row=html is not None) as coverage:
            if lcov:
                coverage.lcov_report(outfile=str(lcov))
            if xml:
                coverage.xml_report(outfile=str(xml))
            if html:
                _write_pages(coverage, html)
    except OSError as error:
        raise UsageError(
            f"{error.filename}: the coverage report cannot be written: {error.strerror}"
        ) from None
    except CoverageException as error:
        raise UsageError(f"the coverage report cannot be written: {error}") from None


def _write_pages(coverage: Coverage, folder: Path) -> None:
    coverage.set_option("html:directory", str(folder))
    coverage.set_option("html:show_contexts", value=True)
    coverage.set_option("report:precision", 1)
    pages = HtmlReporter(coverage)
    pages.datagen = _PageData(coverage)
    pages.report(None)


class _PageData(HtmlDataGeneration):
    """coverage.py allows a line one remark, since Python's have two branches. A `match` has any number."""

    def data_for_file(self, *arguments: Any, **keywords: Any) -> FileData:
        data = super().data_for_file(*arguments, **keywords)
        for line in data.lines:
            if line.long_annotations:
                line.long_annotations = ["; ".join(line.long_annotations)]
        return data


def coverage_init(registry: Any, options: dict[str, Any]) -> None:
    """coverage.py calls this when it loads the module as a plugin."""
    registry.add_file_tracer(options["plugin"]())


@contextmanager
def _coverage_of(record: RunRecord, *, by_row: bool) -> Iterator[Coverage]:
    folder = Path(record.manifest).parent
    files = record.measured or []
    reporters = [_Reporter(os.path.realpath(folder / file.path), file) for file in files]
    coverage = Coverage(data_file=None, config_file=False, branch=True)
    coverage.set_option("run:plugins", [__name__])
    # The options are copied for each report, and a function is not.
    coverage.set_option(f"{__name__}:plugin", cast(Any, lambda: _Plugin(reporters)))
    data = coverage.get_data()
    data.add_arcs({each.filename: each.taken_arcs() for each in reporters})
    for reporter in reporters:
        data.touch_file(reporter.filename, f"{__name__}.{_Plugin.__name__}")
    rows = sorted({row for file in files for row in file.reached})
    for row in rows if by_row else [None]:
        data.set_context(row)
        data.add_arcs(
            {each.filename: [(line, line) for line in each.file.lines_reached(row)] for each in reporters}
        )
    try:
        yield coverage
    finally:
        data.close(force=True)


class _Outcome(int):
    """coverage.py takes a branch to end at a line, and prints that number. This one prints as its name."""

    name: str

    def __new__(cls, number: int, name: str) -> Self:
        self = super().__new__(cls, number)
        self.name = name
        return self

    def __str__(self) -> str:
        return self.name

    def __format__(self, _: str) -> str:
        return self.name


class _Reporter(FileReporter):
    def __init__(self, filename: str, file: MeasuredFile) -> None:
        super().__init__(filename)
        self.file = file
        self._arcs = [_arc(index, branch) for index, branch in enumerate(file.branches)]
        self._names = {arc: str(arc[1]) for arc in self._arcs}

    def taken_arcs(self) -> list[tuple[int, int]]:
        return [(self._arcs[index][0], int(self._arcs[index][1])) for index in self.file.taken_branches]

    def source(self) -> str:
        return self.file.source

    def source_token_lines(self) -> Iterable[list[tuple[str, str]]]:
        # Only a line feed ends a line, whereas the default also splits at a form feed and at U+2028.
        return ([("txt", line.expandtabs(4))] for line in self.file.source.removesuffix("\n").split("\n"))

    def lines(self) -> set[int]:
        return set(self.file.lines)

    def arcs(self) -> set[tuple[int, int]]:
        return set(self._arcs)

    def exit_counts(self) -> dict[int, int]:
        return Counter(line for line, _ in self._arcs)

    def arc_description(self, start: int, end: int) -> str:
        outcome = self._names[start, end]
        return f"jump to line {outcome}" if outcome[0].isdecimal() else outcome

    def missing_arc_description(self, start: int, end: int, executed_arcs: object = None) -> str:
        return f"line {start} never took the branch: {self.arc_description(start, end)}"


class _Plugin(CoveragePlugin):
    def __init__(self, reporters: list[_Reporter]) -> None:
        self._reporters = {reporter.filename: reporter for reporter in reporters}

    def file_reporter(self, filename: str) -> FileReporter:
        return self._reporters[filename]


def _arc(index: int, branch: str) -> tuple[int, int]:
    line, _, outcome = branch.partition("->")
    is_jump = outcome.isdecimal() and outcome != line
    return int(line), int(outcome) if is_jump else _Outcome(_PAST_ANY_LINE + index, outcome)
