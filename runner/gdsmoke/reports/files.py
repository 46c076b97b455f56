"""Writes the reports that a command was asked for. Each format's module is imported only when needed."""

import importlib
import os
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path

from gdsmoke.errors import UsageError
from gdsmoke.reports.writing import whole_or_nothing
from gdsmoke.results import Problem, RunRecord

# The module that renders each format, by the name of its option.
FORMATS = {"json": "result_file", "junit": "junit", "html": "page", "markdown": "markdown"}


def write_reports(record: RunRecord, files: Mapping[str, Path]) -> None:
    """Raises UsageError for the files that cannot be written, once the others are."""
    record = _portable(record)
    failures: list[str] = []
    for option, path in files.items():
        text = importlib.import_module(f"gdsmoke.reports.{FORMATS[option]}").render(record)
        with _writing(path, f"--{option}", failures), whole_or_nothing(path, "wb") as file:
            file.write(text.encode())
    if step_summary := os.environ.get("GITHUB_STEP_SUMMARY"):
        from gdsmoke.reports.github import append_summary

        with _writing(Path(step_summary), "GITHUB_STEP_SUMMARY", failures):
            append_summary(record, Path(step_summary))
    if failures:
        raise UsageError("\n".join(failures))


def annotations_if_on_github(record: RunRecord) -> list[str]:
    if os.environ.get("GITHUB_ACTIONS") != "true":
        return []
    from gdsmoke.reports.github import annotations

    return list(annotations(_portable(record)))


@contextmanager
def _writing(path: Path, asked_by: str, failures: list[str]) -> Iterator[None]:
    try:
        if not path.parent.exists():
            path.parent.mkdir(parents=True, exist_ok=True)
        yield
    except OSError as error:
        failures.append(f"{path}: the report for {asked_by} cannot be written: {error.strerror}")


def _portable(record: RunRecord) -> RunRecord:
    """Names files from the top of the checkout, since reports are read on other machines."""
    checkout = Path(os.environ.get("GITHUB_WORKSPACE", "")).resolve()
    results = [
        replace(result, problems=[_within(checkout, problem) for problem in result.problems])
        if result.problems
        else result
        for result in record.results
    ]
    return replace(record, results=results)


def _within(checkout: Path, problem: Problem) -> Problem:
    if not Path(problem.file).is_absolute():
        return problem
    try:
        return replace(problem, file=Path(problem.file).resolve().relative_to(checkout).as_posix())
    except (ValueError, OSError):  # It lies outside the checkout, or it is no path at all.
        return problem
