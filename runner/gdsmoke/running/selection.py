"""The choice among a manifest's items."""

import shlex
from collections.abc import Callable, Collection
from dataclasses import dataclass

from gdsmoke.errors import UsageError, suggestion
from gdsmoke.manifest.model import Manifest
from gdsmoke.running.jobs import Job


@dataclass(frozen=True)
class Shard:
    index: int  # The first shard is 1.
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
            Job(row, column)
            for row in manifest.rows
            for column in row.columns
            if row.name in (self.rows or [row.name]) and column.target in (self.targets or [column.target])
        ]
        if self.marks:
            jobs = _matching("-m", self.marks, jobs, lambda job, word: word in job.row.tags)
        if self.keyword:
            exact = [job for job in jobs if job.id == self.keyword]
            jobs = exact or _matching("-k", self.keyword, jobs, _mentions)
        if not jobs:
            raise UsageError(f"{manifest.path}: nothing is selected. `gdsmoke list` shows the rows")
        return jobs


def _mentions(job: Job, word: str) -> bool:
    return any(word.lower() in name.lower() for name in (job.id, *job.row.tags))


def _matching(flag: str, text: str, jobs: list[Job], holds: Callable[[Job, str], bool]) -> list[Job]:
    # pytest's own parser makes -k and -m mean the same here as there. It is private, so a test pins it.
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
            raise UsageError(f'the manifest has no {kind} "{name}"{suggestion(name, known)}')
