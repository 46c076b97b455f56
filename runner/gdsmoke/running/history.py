"""What earlier runs of a manifest took and which items were red. It only orders and selects."""

import hashlib
import json
import os
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from gdsmoke.godot.records import replace_text
from gdsmoke.results import Outcome, Result
from gdsmoke.running.jobs import Job


def cache_folder() -> Path:
    from platformdirs import user_cache_path

    return user_cache_path("gdsmoke", appauthor=False)


def state_folder(manifest_path: Path) -> Path:
    return cache_folder() / hashlib.sha256(os.fsencode(manifest_path.resolve())).hexdigest()[:16]


class History:
    def __init__(self, manifest_path: Path) -> None:
        self._file = state_folder(manifest_path) / "history.json"
        self._items: dict[str, tuple[float, bool]] = {}
        with suppress(OSError, ValueError, TypeError):  # A cache that cannot be read is an empty one.
            self._items = {
                item: (float(seconds), red) for item, seconds, red in json.loads(self._file.read_bytes())
            }

    def seconds(self, job: Job) -> float:
        """An item without a time may be slow."""
        return self._items.get(job.id, (float("inf"), False))[0]

    def was_red(self, job: Job) -> bool:
        return self._items.get(job.id, (0, False))[1]

    def slowest_first(self, jobs: list[Job]) -> list[Job]:
        return sorted(jobs, key=lambda job: -self.seconds(job))

    def last_failed(self, jobs: list[Job]) -> list[Job]:
        """Gives the jobs that were red last time, or all of them if none was."""
        return list(filter(self.was_red, jobs)) or jobs

    def remember(self, results: Iterable[Result]) -> None:
        ran = (result for result in results if result.outcome is not Outcome.NOT_RUN)
        self._items |= {result.id: (result.seconds, result.outcome.red) for result in ran}
        with suppress(OSError):
            self._file.parent.mkdir(parents=True, exist_ok=True)
            replace_text(self._file, json.dumps([[item, *facts] for item, facts in self._items.items()]))
