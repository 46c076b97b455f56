"""Annotations and the step summary of GitHub Actions."""

from collections.abc import Iterator
from itertools import chain, islice, zip_longest
from pathlib import Path, PureWindowsPath

from gdsmoke.reports import markdown
from gdsmoke.reports.causes import Cause, causes_of
from gdsmoke.reports.explanations import outcomes
from gdsmoke.reports.overview import run_problems
from gdsmoke.reports.text import for_log
from gdsmoke.reports.writing import whole_or_nothing
from gdsmoke.results import Outcome, Problem, RunRecord

# GitHub drops the whole of a step's summary if it is any larger.
_SUMMARY_BYTES = 2**20
_CUT_SHORT = b"\n\n**Cut short at GitHub's limit of 1 MiB.** `--html` writes all of it.\n"
_MOST_ERRORS = 10  # GitHub shows no more than this for one step.
_LONGEST_MESSAGE = 2000
_IN_MESSAGE = {ord(character): f"%{ord(character):02X}" for character in "%\n"}
_IN_PROPERTY = {ord(character): f"%{ord(character):02X}" for character in "%\n:,"}


def append_summary(record: RunRecord, path: Path) -> None:
    text = b"\n" + markdown.render(record).encode()
    size = path.stat().st_size if path.exists() else 0
    room = _SUMMARY_BYTES - size
    if len(text) > room:
        whole_lines, _, _ = text[: room - len(_CUT_SHORT)].rpartition(b"\n")
        text = whole_lines + _CUT_SHORT if room >= len(_CUT_SHORT) else b""
    with whole_or_nothing(path, "ab") as summary:
        summary.write(text)


def annotations(record: RunRecord) -> Iterator[str]:
    """Each cause gets one error before any gets a second, since GitHub shows only the first few."""
    if problems := run_problems(record):
        yield _command("error", _message(*problems), title="gdsmoke")
    turns = zip_longest(*(islice(_errors(cause), _MOST_ERRORS) for cause in causes_of(record.results)))
    yield from filter(None, chain.from_iterable(turns))
    for result in record.results:
        if result.outcome is Outcome.FLAKY:
            yield _command("warning", "\n".join(result.notes), title=f"{result.id} is flaky")
    for note in record.notes:
        yield _command("notice", _message(note), title="gdsmoke")


def _errors(cause: Cause) -> Iterator[str]:
    """Gives one for each line of the checkout that a problem names, or else one without a place."""
    title = f"{cause.title} {outcomes(cause)}"
    problems = [each.problem for each in cause.findings] or [Problem(outcomes(cause))]
    items = f"items: {', '.join(result.id for result in cause.results)}" if cause.results[1:] else ""
    rerun = f"rerun: {cause.example.rerun}" if cause.example.rerun else ""
    places: dict[tuple[str, int], Problem] = {}
    for problem in filter(_is_in_checkout, problems):
        if problem.role != "symptom":
            places.setdefault((problem.file, problem.line), problem)
    if not places:
        yield _command("error", _message(str(problems[0]), problems[0].hint, items, rerun), title=title)
    unplaced = "" if _is_in_checkout(problems[0]) else str(problems[0])
    for problem in places.values():
        message = _message(str(problem), problem.hint, unplaced, items, rerun)
        yield _command("error", message, file=problem.file, line=str(problem.line), title=title)


def _is_in_checkout(problem: Problem) -> bool:
    """The path may come from a shard on another system, and Windows' rules cover both kinds."""
    return bool(problem.file) and not PureWindowsPath(problem.file).root


def _message(*lines: str) -> str:
    return "\n".join(line[:_LONGEST_MESSAGE] for line in lines if line)


def _command(level: str, message: str, **properties: str) -> str:
    listed = ",".join(f"{name}={for_log(text).translate(_IN_PROPERTY)}" for name, text in properties.items())
    return f"::{level} {listed}::{for_log(message).translate(_IN_MESSAGE)}"
