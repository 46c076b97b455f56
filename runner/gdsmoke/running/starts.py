"""Says how each process of a job starts. The runs and `gdsmoke list` both ask here."""

from pathlib import Path

from gdsmoke.manifest.model import Boot, Calls, Check, Fuzz, Row, Script, Signatures
from gdsmoke.running.jobs import Chunk, Job, chunks_of
from gdsmoke.targets.base import PreparedTarget, Start

_CALLS = "{calls}"
_INSPECTOR = Path(__file__).parent.parent / "checking" / "inspector.gd"
_EXPLORER = Path(__file__).parent.parent / "diffing" / "explorer.gd"


def script_start(row: Row, kind: Script | Boot, target: PreparedTarget, folder: Path) -> Start:
    if isinstance(kind, Boot):
        return target.start_boot(kind.path, kind.frames, row.process.arguments(), folder)
    return target.start_script(kind.path, row.process.arguments())


def recording_start(job: Job, target: PreparedTarget, chunk: Chunk | None, recording: str) -> Start:
    fuzz = [f"--fuzz={chunk.calls}", f"--seed={job.seed}:{chunk.index}"] if chunk else []
    return target.start_script(None, job.row.process.arguments(*fuzz, f"--record={recording}"))


def driver_start(row: Row, target: PreparedTarget, batch: str) -> Start:
    return target.start_driver(batch, row.process.arguments())


def check_start(row: Row, target: PreparedTarget) -> Start:
    return target.start_tool(_INSPECTOR, row.process.arguments())


def explorer_start(row: Row, target: PreparedTarget) -> Start:
    return target.start_tool(_EXPLORER, row.process.arguments())


def first_starts(job: Job, targets: dict[str, PreparedTarget]) -> list[Start]:
    """Gives the first process on each of the job's targets, with a placeholder for the file of calls."""
    row, target = job.row, targets[job.target]
    match row.kind, job.source:
        case Check(), _:
            return [check_start(row, target)]
        case Signatures(), _:
            return [explorer_start(row, targets[name]) for name in job.column.targets]
        case Calls(), _:
            return [driver_start(row, targets[name], _CALLS) for name in job.column.targets]
        case Script() | Boot() as kind, None:
            return [script_start(row, kind, target, Path())]
        case Script() as kind, _ if row.expect.agree:
            return [script_start(row, kind, targets[name], Path()) for name in job.column.targets]
        case kind, _:
            chunk = chunks_of(kind.calls)[0] if isinstance(kind, Fuzz) else None
            recorder, *driven = (targets[name] for name in job.column.targets)
            drivers = [driver_start(row, each, _CALLS) for each in driven]
            return [recording_start(job, recorder, chunk, _CALLS), *drivers]
