"""What all the jobs of one run share. It is made once, and sent to each worker."""

import os
from dataclasses import dataclass, field
from pathlib import Path

from gdsmoke.manifest.model import Target


@dataclass
class Context:
    manifest_path: Path
    targets: dict[str, Target]
    scratch: Path  # Removed at the end of the run, unless `keep`.
    cache: Path  # The user's gdsmoke cache folder.
    save_folder: Path  # For shrunk call files.
    keep: bool = False
    coverage: bool = False
    programs: dict[str, Path] = field(default_factory=dict)  # The engine of each Godot target.
    versions: dict[str, str] = field(default_factory=dict)
    absent: dict[str, str] = field(default_factory=dict)  # Why, and how to get it.
    broken: dict[str, str] = field(default_factory=dict)  # Why its import failed. Its rows are red.
    environment: dict[str, str] = field(default_factory=os.environ.copy, repr=False)
    worker: str = "main"

    @property
    def folder(self) -> Path:
        return self.manifest_path.parent

    @property
    def stop_file(self) -> Path:
        """Exists once the run is interrupted. A signal may reach the first process alone."""
        return self.scratch / "stop"

    def raise_if_stopped(self) -> None:
        if self.stop_file.exists():
            raise KeyboardInterrupt

    def coverage_settings(self, target: str) -> Path:
        return self.scratch / "coverage" / f"{target}.toml"
