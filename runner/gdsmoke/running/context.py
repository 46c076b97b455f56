"""What all the jobs of one run share. It is made once, and sent to each worker."""

import os
from collections.abc import Callable
from contextlib import ExitStack, suppress
from dataclasses import dataclass, field
from pathlib import Path

from gdsmoke.manifest.baseline import Baseline
from gdsmoke.targets.base import Preparation, PreparedTarget


@dataclass(frozen=True)
class Context:
    manifest_path: Path
    targets: dict[str, PreparedTarget]
    scratch: Path  # It is removed at the end of the run, unless `keep` is set.
    cache: Path  # This is gdsmoke's part of the user's cache folder.
    save_folder: Path  # Shrunk call files go here.
    baseline: Baseline
    keep: bool = False
    log_folder: Path | None = None
    echo: Callable[[str], None] | None = None  # It shows output as it comes, so the run has no workers.
    takes_turns: bool = False  # Some row must run alone.
    environment: dict[str, str] = field(default_factory=os.environ.copy, repr=False)
    worker: str = "main"

    @property
    def folder(self) -> Path:
        return self.manifest_path.parent

    @property
    def stop_file(self) -> Path:
        """This file exists once the run is interrupted, since a signal may reach the first process alone."""
        return self.scratch / "stop"

    @property
    def notes(self) -> list[str]:
        return list(dict.fromkeys(note for target in self.targets.values() for note in target.notes))

    def stop(self) -> None:
        with suppress(OSError):  # Without the file, the workers are killed a little later.
            self.stop_file.touch()

    def preparation(self, cleanup: ExitStack) -> Preparation:
        """Lets a target prepare itself for one job. A worker has no terminal to announce anything on."""
        return Preparation(self.scratch, self.cache, lambda _: None, cleanup)

    def raise_if_stopped(self) -> None:
        if self.stop_file.exists():
            raise KeyboardInterrupt
