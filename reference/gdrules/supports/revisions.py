"""Keeps each revision that ConfigDB has loaded, and finds the old ones that a game ships."""

from gdrules.config import ConfigDB
from gdrules.results import require
from gdrules.supports.content import Content
from gdrules.supports.tables import REVISION

ARCHIVE = "revisions"  # In a root, this folder has one folder of tables for each old revision.


class Revisions:
    """A number stands for the content that first came with it. Other content under it is refused."""

    def __init__(self, config: ConfigDB) -> None:
        self._config = config
        self._loads_seen = 0
        self._retained: dict[int, Content] = {}
        self._latest = 0

    def latest(self) -> Content:
        """Returns the content of the last load that was not refused."""
        self._read_new_loads()
        return self._retained[self._latest]

    def pinned(self, revision: int) -> Content:
        self._read_new_loads()
        if revision not in self._retained:
            folder = f"{ARCHIVE}/{revision}"
            rows = self._config.archived(folder)
            reason = f"revision {revision} has not been loaded, and {folder} does not hold it"
            require(rows and Content.of(rows).revision == revision, "unknown_id", reason)
            self._retained[revision] = Content.of(rows)
        return self._retained[revision]

    def _read_new_loads(self) -> None:
        # This read dies of `not_loaded` unless ConfigDB holds this catalog.
        self._config.single(REVISION)
        for rows in self._config.history(self._loads_seen):
            self._loads_seen += 1
            loaded = Content.of(rows)
            if self._retained.setdefault(loaded.revision, loaded).sha256 == loaded.sha256:
                self._latest = loaded.revision
            else:
                message = f"revision {loaded.revision} is known with other content: give this a new number"
                self._config.diagnose("revision_conflict", message)
