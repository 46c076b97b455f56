"""The items of a manifest, and the choice among them."""

import shlex
from argparse import Namespace
from collections.abc import Callable, Collection, Iterator
from dataclasses import dataclass

from gdsmoke.errors import UsageError
from gdsmoke.manifest.model import Manifest, Row
from gdsmoke.results import item_id

DEFAULT_SEED = 0


@dataclass(frozen=True)
class Job:
    """A row on a target, or with `source`, its replay from there on the target."""

    row: Row
    target: str
    source: str | None = None
    seed: int = DEFAULT_SEED
    chunk: int | None = None  # Only this part of a fuzz row's calls.

    @property
    def column(self) -> str:
        return f"{self.source}->{self.target}" if self.source else self.target

    @property
    def id(self) -> str:
        return item_id(self.row.name, self.column) + ("" if self.chunk is None else f" part {self.chunk + 1}")

    @property
    def targets(self) -> tuple[str, ...]:
        return (self.source, self.target) if self.source else (self.target,)


@dataclass(frozen=True)
class Shard:
    index: int  # From 1.
    count: int

    @staticmethod
    def parse(text: str) -> "Shard":
        index, _, count = text.partition("/")
        if not (index.isdecimal() and count.isdecimal() and 1 <= int(index) <= int(count)):
            raise UsageError(f'the shard "{text}" is not I/N, with I from 1 to N')
        return Shard(int(index), int(count))

    def take(self, jobs: list[Job]) -> list[Job]:
        """Deals whole rows out in the manifest's order, so every machine makes the same split."""
        names = list(dict.fromkeys(job.row.name for job in jobs))
        mine = set(names[self.index - 1 :: self.count])
        return [job for job in jobs if job.row.name in mine]


@dataclass(frozen=True)
class Selection:
    keyword: str = ""
    marks: str = ""
    rows: tuple[str, ...] = ()
    targets: tuple[str, ...] = ()

    @staticmethod
    def of(options: Namespace) -> "Selection":
        return Selection(options.k, options.m, tuple(options.row), tuple(options.target))

    def __str__(self) -> str:
        flags = {"-k": [self.keyword], "-m": [self.marks], "--row": self.rows, "--target": self.targets}
        return shlex.join(
            word
            for flag, values in flags.items()
            for value in sorted(values)
            if value
            for word in (flag, value)
        )

    def take(self, manifest: Manifest) -> list[Job]:
        require_known("target", self.targets, manifest.targets)
        require_known("row", self.rows, {row.name for row in manifest.rows})
        jobs = [
            job
            for row in manifest.rows
            for job in _jobs_of(row)
            if row.name in (self.rows or [row.name]) and job.target in (self.targets or [job.target])
        ]
        if self.marks:
            jobs = _matching("-m", self.marks, jobs, lambda job, word: word in job.row.tags)
        if self.keyword:
            exact = [job for job in jobs if job.id == self.keyword]
            jobs = exact or _matching("-k", self.keyword, jobs, _mentions)
        if not jobs:
            raise UsageError(f"{manifest.path}: nothing is selected. `gdsmoke list` shows the rows")
        return jobs


def _jobs_of(row: Row) -> Iterator[Job]:
    if row.runs_alone:
        yield from (Job(row, target) for target in row.targets)
    yield from (Job(row, target, source) for source, target in row.replays)


def _mentions(job: Job, word: str) -> bool:
    return any(word.lower() in name.lower() for name in (job.id, *job.row.tags))


def _matching(flag: str, text: str, jobs: list[Job], holds: Callable[[Job, str], bool]) -> list[Job]:
    # pytest's own parser, so that -k and -m mean the same here as there.
    from _pytest.mark.expression import Expression

    try:
        expression = Expression.compile(text)
    except Exception as error:  # Its type changed between releases of pytest.
        raise UsageError(f'{flag} "{text}" is not an expression: {error}') from None

    def selects(job: Job) -> bool:
        return expression.evaluate(lambda word, /, **_: holds(job, word))

    return list(filter(selects, jobs))


def require_known(kind: str, names: tuple[str, ...], known: Collection[str]) -> None:
    for name in names:
        if name not in known:
            from gdsmoke.manifest.mistakes import suggestion

            raise UsageError(f'the manifest has no {kind} "{name}"{suggestion(name, known)}')
