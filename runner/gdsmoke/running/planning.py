"""Turns a manifest and what was asked for into jobs. Every command, and the pytest plugin, plans here."""

from dataclasses import dataclass, field, replace
from pathlib import Path

from gdsmoke.errors import UsageError
from gdsmoke.manifest.model import Boot, Fuzz, Manifest, Script, Signatures
from gdsmoke.results import Tolerance
from gdsmoke.running.history import History
from gdsmoke.running.jobs import Job, chunks_of
from gdsmoke.running.selection import Selection, Shard


@dataclass(frozen=True)
class LongFuzz:
    """Only the fuzz rows run, with these figures in place of their own."""

    calls: int
    seed: int


@dataclass(frozen=True)
class Request:
    """What the user asked of a run, however it was asked."""

    selection: Selection = field(default_factory=Selection)
    shard: Shard | None = None
    last_failed: bool = False
    long_fuzz: LongFuzz | None = None
    workers: int = 1
    stop_at_first: bool = False
    require_all: bool = False
    keep: bool = False
    log_folder: Path | None = None
    live: bool = False  # Output is shown as it comes, if the run is of one row.
    save_folder: Path | None = None
    coverage: bool = False
    least_coverage: float = 0

    def __str__(self) -> str:
        fuzz = f"fuzz --calls {self.long_fuzz.calls} --seed {self.long_fuzz.seed}" if self.long_fuzz else ""
        return f"{fuzz} {self.selection}".strip()


@dataclass(frozen=True)
class Plan:
    manifest: Manifest
    request: Request
    selected: list[Job]  # These are the items of all shards, in the manifest's order.
    items: list[Job]  # This run answers for these.
    jobs: list[Job]  # The scheduler starts them in this order.
    leading: int = 0  # So many of the jobs run before any worker is started.

    @property
    def is_live(self) -> bool:
        """What a driver prints is for the harness alone."""
        rows = {job.row.name for job in self.jobs}
        return self.request.live and len(rows) == 1 and isinstance(self.jobs[0].row.kind, Script | Boot)

    @property
    def tolerances(self) -> list[Tolerance]:
        """Gives the patterns and known errors that no item outside the selection could need."""
        selected = {(job.row.name, job.column) for job in self.selected}
        rows = self.manifest.rows
        others = [row for row in rows if any((row.name, column) not in selected for column in row.columns)]
        needed_elsewhere = {pattern for row in others for pattern in row.expect.allow_errors}
        patterns = dict.fromkeys(pattern for row in rows for pattern in row.expect.allow_errors)
        errors = [] if others or self.manifest.is_stand_in else sorted(self.manifest.baseline.errors)
        return [
            *(Tolerance(pattern) for pattern in patterns if pattern not in needed_elsewhere),
            *(Tolerance(error=error) for error in errors),
        ]


def plan_run(manifest: Manifest, request: Request) -> Plan:
    selected = request.selection.take(manifest)
    if request.long_fuzz:
        return _plan_long_fuzz(manifest, request, request.long_fuzz, selected)
    history = History(manifest.path)
    items = request.shard.take(selected) if request.shard else selected
    if request.last_failed:
        items = history.last_failed(items)
    cores = max(1, request.workers // max(1, len(items)))
    jobs = [replace(job, cores=cores) for job in items] if cores > 1 else items
    return Plan(manifest, request, selected, items, history.slowest_first(jobs))


def _plan_long_fuzz(manifest: Manifest, request: Request, fuzz: LongFuzz, selected: list[Job]) -> Plan:
    items = [
        replace(job, row=replace(job.row, kind=replace(job.row.kind, calls=fuzz.calls)), seed=fuzz.seed)
        for job in selected
        if isinstance(job.row.kind, Fuzz | Signatures)
    ]
    if not items:
        raise UsageError(f"{manifest.path}: no selected row has the key fuzz")
    # The rows take turns, so that an early difference in the last of them is found early.
    jobs = [replace(item, chunk=chunk) for chunk in chunks_of(fuzz.calls) for item in items]
    return Plan(manifest, request, items, items, jobs)
