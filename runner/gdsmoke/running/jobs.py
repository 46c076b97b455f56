"""A job is what the scheduler hands to a worker: one item, or one part of a long fuzz item."""

from dataclasses import dataclass
from typing import Any

from gdsmoke.manifest.model import Column, Row
from gdsmoke.results import Outcome, Result, item_id

DEFAULT_SEED = 0
# Fuzzing goes chunk by chunk, each with a seed of its own, so memory stays flat and cores can share it.
# A chunk starts two processes, so a long run takes larger ones.
# Eight of them keep 2, 4 or 8 cores busy to the end.
_CHUNKS_WANTED = 8
_SMALLEST_CHUNK, _LARGEST_CHUNK = 25_000, 125_000


@dataclass(frozen=True)
class Chunk:
    index: int
    calls: int


@dataclass(frozen=True)
class Job:
    row: Row
    column: Column
    seed: int = DEFAULT_SEED
    chunk: Chunk | None = None  # With one, the job makes only this part of a fuzz row's calls.
    cores: int = 1  # It may run so many processes at once, since no other job needs their cores.

    @property
    def target(self) -> str:
        return self.column.target

    @property
    def source(self) -> str | None:
        return self.column.source

    @property
    def item(self) -> str:
        return item_id(self.row.name, str(self.column))

    @property
    def id(self) -> str:
        return f"{self.item} part {self.chunk.index + 1}" if self.chunk else self.item

    def result(self, outcome: Outcome, **facts: Any) -> Result:
        return Result(self.row.name, str(self.column), outcome, **facts)


def chunks_of(calls: int) -> list[Chunk]:
    size = max(_SMALLEST_CHUNK, min(_LARGEST_CHUNK, -(-calls // _CHUNKS_WANTED)))
    return [Chunk(index, min(size, calls - done)) for index, done in enumerate(range(0, calls, size))]
