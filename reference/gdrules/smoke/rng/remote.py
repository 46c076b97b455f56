"""Provides the object `rng`, an RngService that keeps its generators, since calls return plain values."""

from collections.abc import Mapping
from pathlib import Path
from tempfile import TemporaryDirectory

from gdrules.fatal import Fatal
from gdrules.rng import RandomNumberGenerator, RngService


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
        return self._service.snapshot()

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

    def renew(self, salt: int, debug: bool) -> None:
        """Goes on with a service of its own, which logs to a folder that lasts as long as the case."""
        self._service = RngService(salt=salt, log_folder=self._log_folder(), debug=debug)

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
