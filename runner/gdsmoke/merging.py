"""Joins the records of a run's shards into one, and judges whether they are the whole run."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import islice

from gdsmoke.judging.coverage import join_files
from gdsmoke.judging.known_errors import unused_among, with_tolerance_notes
from gdsmoke.phrases import counted
from gdsmoke.results import Outcome, Result, RunRecord

_MOST_NAMED = 5


@dataclass(frozen=True)
class Part:
    file: str
    record: RunRecord

    @property
    def index(self) -> int:
        return self.record.shard[0] if self.record.shard else 1

    @property
    def count(self) -> int:
        return self.record.shard[1] if self.record.shard else 1

    @property
    def run(self) -> tuple[object, ...]:
        """Gives what all shards of one run have in common."""
        record = self.record
        return (
            record.digest,
            record.selection,
            self.count,
            tuple(record.selected),
            frozenset(record.contents.items()),
        )

    def __str__(self) -> str:
        return f"shard {self.index}/{self.count} ({self.file})" if self.record.shard else self.file


def merge(parts: list[Part], *, allow_absent: bool) -> RunRecord:
    """The run is the one that most parts belong to. The others add a problem, and no results."""
    ((run, _),) = Counter(part.run for part in parts).most_common(1)
    members = sorted((part for part in parts if part.run == run), key=lambda part: part.index)
    first = members[0]
    results = _results(members)
    measured, differing = join_files(file for part in members for file in part.record.measured or ())
    # The released format has only the text of a shard's report, which cannot be merged.
    unmeasured = [part for part in members if part.record.measured is None]
    merged = RunRecord(
        manifest=first.record.manifest,
        digest=first.record.digest,
        selection=first.record.selection,
        selected=first.record.selected,
        results=results,
        problems=[
            *(_why_foreign(part, first) for part in parts if part.run != run),
            *_missing_or_doubled(members),
            *(f"{part} was interrupted" for part in members if part.record.interrupted),
            *(f"{part}: {problem}" for part in members for problem in part.record.problems),
            *_never_ran(results, allow_absent),
            *(f"the shards measured different versions of {path}" for path in differing),
        ],
        notes=list(dict.fromkeys(note for part in members for note in part.record.notes)),
        seconds=max(part.record.seconds for part in members),
        coverage="\n\n".join(
            f"{part}:\n{part.record.coverage}" for part in unmeasured if part.record.coverage
        ),
        measured=None if unmeasured else measured,
        unmeasured=sorted({name for part in members for name in part.record.unmeasured}),
        unused=unused_among(first.record.unused, results),
    )
    return with_tolerance_notes(merged)


def _results(members: list[Part]) -> list[Result]:
    """Gives one result for each selected item. Where there are several, a green one never hides a red one."""
    found = sorted(
        (result for part in members for result in part.record.results),
        key=lambda result: (result.outcome.red, result.outcome.green),
    )
    worst = {(result.row, result.column): result for result in found}
    return [
        worst.get((row, column)) or Result(row, column, Outcome.NOT_RUN, notes=["no result file has them"])
        for row, column in members[0].record.selected
    ]


def _why_foreign(part: Part, member: Part) -> str:
    theirs, ours = part.record, member.record
    if theirs.digest != ours.digest:
        cause = f"manifest: its digest is {theirs.digest}, and {member.file} has {ours.digest}"
    elif theirs.selection != ours.selection:
        cause = f"selection: {theirs.selection or 'all'}, and {member.file} has {ours.selection or 'all'}"
    elif theirs.contents != ours.contents:
        target = min(set(theirs.contents.items()) ^ set(ours.contents.items()))[0]
        cause = f'game: the files of target "{target}" differ from those that {member.file} ran on'
    elif part.count != member.count:
        cause = f"shard count: {part.count}, and {member.file} has {member.count}"
    else:
        cause = f"selection: it lists other items than {member.file}"
    return f"{part} is left out, as it came from another {cause}"


def _missing_or_doubled(members: list[Part]) -> Iterator[str]:
    count = members[0].count
    files: dict[int, list[str]] = {}
    for part in members:
        files.setdefault(part.index, []).append(part.file)
    if missing := count - len(files):
        names = _some((f"{index}/{count}" for index in range(1, count + 1) if index not in files), missing)
        yield f"shard {names} is missing" if missing == 1 else f"shards {names} are missing"
    for index, names_given in files.items():
        if len(names_given) > 1:
            yield f"shard {index}/{count} is doubled: {', '.join(names_given)}"


def _never_ran(results: list[Result], allow_absent: bool) -> Iterator[str]:
    not_run = [result for result in results if result.outcome is Outcome.NOT_RUN]
    if lost := [result.id for result in not_run if not result.target_absent]:
        yield f"{counted(len(lost), 'item')} never ran: {_some(lost, len(lost))}"
    absent: dict[str, list[str]] = {}
    for result in (result for result in not_run if result.target_absent and not allow_absent):
        needs_target = any(note.startswith("target ") for note in result.notes)
        absent.setdefault("a target" if needs_target else "what they need", []).append(result.id)
    for lack, ids in absent.items():
        yield (
            f"{counted(len(ids), 'item')} never ran, for want of {lack}: {_some(ids, len(ids))}"
            " (--allow-absent tolerates that, if something else ran)"
        )
    if len(not_run) == len(results):
        yield "nothing ran"


def _some(names: Iterable[str], total: int) -> str:
    more = f" and {total - _MOST_NAMED:,} more" if total > _MOST_NAMED else ""
    return ", ".join(islice(names, _MOST_NAMED)) + more
