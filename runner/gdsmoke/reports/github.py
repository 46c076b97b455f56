"""Annotations and the step summary of GitHub Actions."""

from collections.abc import Iterator
from pathlib import Path

from gdsmoke.reports import markdown
from gdsmoke.reports.overview import cause, run_problems
from gdsmoke.reports.text import for_log
from gdsmoke.results import Outcome, Problem, Result, RunRecord

# GitHub drops the whole of a step's summary if it is any larger.
_SUMMARY_BYTES = 2**20
_CUT_SHORT = b"\n\n**Cut short at GitHub's limit of 1 MiB.** `--html` writes all of it.\n"
_MOST_PLACES = 3
_LONGEST_MESSAGE = 2000
_IN_MESSAGE = {ord(character): f"%{ord(character):02X}" for character in "%\n"}
_IN_PROPERTY = {ord(character): f"%{ord(character):02X}" for character in "%\n:,"}


def append_summary(record: RunRecord, path: Path) -> None:
    text = b"\n" + markdown.render(record).encode()
    with path.open("ab") as summary:
        room = _SUMMARY_BYTES - summary.tell()
        if len(text) <= room:
            summary.write(text)
        elif room >= len(_CUT_SHORT):
            whole_lines, _, _ = text[: room - len(_CUT_SHORT)].rpartition(b"\n")
            summary.write(whole_lines + _CUT_SHORT)


def annotations(record: RunRecord) -> Iterator[str]:
    for problem in run_problems(record):
        yield _command("error", problem, title="gdsmoke")
    for note in record.notes:
        yield _command("notice", _message(note), title="gdsmoke")
    for result in record.results:
        if result.outcome.red:
            yield from _errors(result)
        elif result.outcome is Outcome.FLAKY:
            yield _command("warning", "\n".join(result.notes), title=f"{result.id} is flaky")


def _errors(result: Result) -> Iterator[str]:
    """One for each line of the checkout that a problem names, or else one without a place."""
    title = f"{result.id} {result.outcome}"
    rerun = f"rerun: {result.rerun}" if result.rerun else ""
    places: dict[tuple[str, int], Problem] = {}
    for problem in filter(_is_in_checkout, result.problems):
        places.setdefault((problem.file, problem.line), problem)
    if not places:
        yield _command("error", _message(cause(result), rerun), title=title)
    for problem in list(places.values())[:_MOST_PLACES]:
        message = _message(*dict.fromkeys([str(problem), problem.hint, cause(result), rerun]))
        yield _command("error", message, file=problem.file, line=str(problem.line), title=title)


def _is_in_checkout(problem: Problem) -> bool:
    return bool(problem.file) and not Path(problem.file).is_absolute()


def _message(*lines: str) -> str:
    return "\n".join(line[:_LONGEST_MESSAGE] for line in lines if line)


def _command(level: str, message: str, **properties: str) -> str:
    listed = ",".join(f"{name}={for_log(text).translate(_IN_PROPERTY)}" for name, text in properties.items())
    return f"::{level} {listed}::{for_log(message).translate(_IN_MESSAGE)}"
