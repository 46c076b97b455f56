"""One process of a row, with its own folders, read as it runs."""

import shlex
import shutil
import tempfile
import time
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from typing import Protocol

from gdsmoke.errors import UsageError
from gdsmoke.judging.reader import Reader
from gdsmoke.judging.transcript import Transcript
from gdsmoke.manifest.model import Expectation, GodotTarget, Row
from gdsmoke.process.ending import Ending, Stop
from gdsmoke.process.environment import isolated_environment
from gdsmoke.process.supervisor import Launch, supervise
from gdsmoke.running.context import Context
from gdsmoke.running.roots import Roots

# After a script error the engine often idles for ever, so silence is not waited out.
GRACE_AFTER_ERROR = 2.0


class Progress(Protocol):
    """The signs of life of a process that works without printing."""

    def quiet_for(self) -> float: ...

    def has_stalled(self) -> bool: ...


@dataclass(frozen=True)
class Observed:
    command: str
    ending: Ending
    transcript: Transcript


@dataclass
class Bench:
    """Where one job's processes run."""

    context: Context
    row: Row
    peak_memory: int = 0
    kept: list[Path] = field(default_factory=list)

    @contextmanager
    def sandbox(self, target: str) -> Iterator["Sandbox"]:
        self.context.raise_if_stopped()
        if target in self.context.broken:
            raise UsageError(self.context.broken[target])
        parent = self.context.scratch / self.context.worker
        parent.mkdir(exist_ok=True)
        folder = Path(tempfile.mkdtemp(prefix="", dir=parent))
        try:
            yield Sandbox(self, target, folder)
        finally:
            if self.context.keep:
                self.kept.append(folder)
            else:
                shutil.rmtree(folder, ignore_errors=True)


class Sandbox:
    def __init__(self, bench: Bench, target: str, folder: Path) -> None:
        self.folder = folder
        self.roots = Roots(bench.row, bench.context.folder, folder / "gdsmoke-roots")
        self._bench = bench
        self._target = bench.context.targets[target]

    def run(
        self,
        command: Sequence[str],
        expect: Expectation,
        env: Mapping[str, str] = {},
        progress: Progress | None = None,
    ) -> Observed:
        bench, reader = self._bench, Reader(expect)

        def should_stop() -> Stop | None:
            bench.context.raise_if_stopped()
            quiet = progress.quiet_for() if progress else time.monotonic() - reader.last_news
            if reader.broken and quiet >= GRACE_AFTER_ERROR:
                return Stop.SILENT_AFTER_ERROR
            return Stop.STALLED if progress and progress.has_stalled() else None

        expanded = [self.roots.expand(word) for word in command]
        launch = Launch(
            expanded, bench.context.folder, self._environment(env), bench.row.timeout, self.folder
        )
        ending = supervise(launch, reader.stdout, reader.stderr, should_stop)
        bench.peak_memory = max(bench.peak_memory, ending.peak_memory)
        return Observed(shlex.join(expanded if bench.context.keep else command), ending, reader.finish())

    def _environment(self, extra: Mapping[str, str]) -> dict[str, str]:
        home = self.folder / "home"
        home.mkdir(exist_ok=True)
        engine = isinstance(self._target, GodotTarget)
        env = isolated_environment(self._bench.context.environment, home, engine=engine)
        if self._bench.context.coverage and not engine:
            # coverage.py starts itself in any Python that finds this variable, unless the other outranks it.
            env["COVERAGE_PROCESS_START"] = str(self._bench.context.coverage_settings(self._target.name))
            env.pop("COVERAGE_PROCESS_CONFIG", None)
        return (
            env
            | {name: self.roots.expand(value) for name, value in self._bench.row.env.items()}
            | dict(extra)
        )
