"""Records every take as one JSON line, so that an adventure can be traced afterwards."""

import json
from pathlib import Path


class TakeLog:
    """Writes `rng_log_<master seed>.jsonl` in a folder. A log that cannot be written only warns."""

    def __init__(self, folder: Path) -> None:
        self.warnings: list[str] = []
        self._folder = folder

    def path(self, master_seed: int) -> Path:
        return self._folder / f"rng_log_{master_seed}.jsonl"

    def start(self, master_seed: int) -> None:
        """Empties this seed's log: an earlier adventure's takes do not belong in it."""
        self._write(master_seed, "w", "")

    def add(self, master_seed: int, index: int, purpose: str, seed: int) -> None:
        entry = {"index": index, "purpose": purpose, "seed": seed}
        self._write(master_seed, "a", json.dumps(entry, separators=(",", ":")) + "\n")

    def _write(self, master_seed: int, mode: str, text: str) -> None:
        path = self.path(master_seed)
        try:
            self._folder.mkdir(parents=True, exist_ok=True)
            with path.open(mode, encoding="utf-8", newline="") as file:
                file.write(text)
        except OSError as error:
            if not self.warnings:
                self.warnings.append(f"cannot write the random log {path}: {error.strerror}")
