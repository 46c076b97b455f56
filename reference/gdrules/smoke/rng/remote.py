"""Provides the object `rng`, an RngService that keeps its generators, since calls return plain values."""

import json
from collections.abc import Mapping
from pathlib import Path
from tempfile import TemporaryDirectory

from gdrules.fatal import Fatal
from gdrules.rng import RandomNumberGenerator, RngService, derive
from gdrules.rng.snapshot import FIELDS


class RemoteRng:
    """The draws come from the generator that was taken last."""

    def __init__(self, service: RngService) -> None:
        self._service = service
        self._taken: RandomNumberGenerator | None = None
        self._scratch: TemporaryDirectory[str] | None = None

    def set_master_seed(self, master_seed: int) -> bool:
        return self._service.set_master_seed(master_seed)

    def take(self, purpose: str) -> int:
        """Takes a generator, and returns its seed."""
        self._taken = self._service.take(purpose)
        return self._taken.seed

    def peek(self, index: int) -> int:
        return self._service.peek(index)

    def snapshot(self) -> dict[str, int]:
        """Returns the two numbers of the service's snapshot, which a call file holds exactly."""
        return {name: self._service.snapshot()[name] for name in FIELDS}

    def restore_through_json(self) -> bool:
        """Restores the service's own snapshot as Godot's JSON gives it back, with floats for its integers."""
        return self._service.restore(json.loads(json.dumps(self._service.snapshot()), parse_int=float))

    def restore(self, snapshot: Mapping[str, object]) -> bool:
        return self._service.restore(snapshot)

    def randi(self) -> int:
        return self._generator().randi()

    def randi_range(self, start: int, end: int) -> int:
        return self._generator().randi_range(start, end)

    def randf(self) -> float:
        return self._generator().randf()

    def randf_range(self, start: float, end: float) -> float:
        return self._generator().randf_range(start, end)

    def state(self) -> int:
        return self._generator().state

    def renew(self, salt: int, debug: bool, is_linear: bool = False) -> None:
        """Goes on with a service of its own, which logs to a folder that lasts as long as the case.

        With `is_linear`, a seed is the master seed plus the number of the take times the salt.
        """
        derivation = _linear if is_linear else derive
        self._service = RngService(
            salt=salt, log_folder=self._log_folder(), debug=debug, derivation=derivation
        )

    def block_log(self) -> None:
        """Puts a file where the log's folder should be."""
        self._log_folder().touch()

    def log_lines(self, master_seed: int) -> list[str]:
        """Returns the lines of that seed's log, as they were written."""
        return (self._log_folder() / f"rng_log_{master_seed}.jsonl").read_text("utf-8").splitlines()

    def warning_count(self) -> int:
        return len(self._service.warnings())

    def _log_folder(self) -> Path:
        self._scratch = self._scratch or TemporaryDirectory(prefix="rng_log")
        return Path(self._scratch.name) / "logs"

    def _generator(self) -> RandomNumberGenerator:
        if self._taken is None:
            raise Fatal(("nothing_taken", "there is no generator to draw from: call take first"))
        return self._taken


def _linear(master_seed: int, index: int, salt: int) -> int:
    return master_seed + index * salt
