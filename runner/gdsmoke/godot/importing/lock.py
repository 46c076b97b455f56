"""Keeps an import apart from the engines that other runs have in the same project.

Any number of rows may hold the lock together, or one import alone. SQLite provides it, since its file locks
work on every system, end with their process, and let a waiting import go before later rows.
"""

import os
import sqlite3
import time
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass
from pathlib import Path

from gdsmoke.errors import UsageError

# SQLite cannot be interrupted while it waits, so it waits for only this many seconds at a time.
_ATTEMPT = 0.25


@dataclass(frozen=True)
class ImportLock:
    file: Path
    timeout: float

    @classmethod
    def of(cls, data: Path, import_timeout: float) -> "ImportLock":
        return cls(data / "gdsmoke-lock", 2 * import_timeout)

    @contextmanager
    def shared(self, waiting: Callable[[], None]) -> Iterator[None]:
        """Waits for any import to end, and keeps the next one back. `waiting` is called meanwhile."""
        # The first import makes the file, so nothing is written into a project that is never imported.
        if not os.access(self.file, os.R_OK):
            yield
            return
        with closing(self._connect()) as database:
            database.execute("BEGIN")
            self._acquire(
                database, ["SELECT * FROM sqlite_master"], waiting, "is still importing the project"
            )
            yield

    @contextmanager
    def exclusive(self, waiting: Callable[[], None]) -> Iterator[None]:
        """Waits for the running rows of other runs to end, and keeps their next ones back."""
        self.file.parent.mkdir(exist_ok=True)
        with closing(self._connect()) as database:
            statements = ["PRAGMA journal_mode = OFF", "BEGIN EXCLUSIVE"]
            self._acquire(database, statements, waiting, "is still using the project, which needs an import")
            yield

    def _connect(self) -> sqlite3.Connection:
        try:
            return sqlite3.connect(self.file, timeout=_ATTEMPT, isolation_level=None, check_same_thread=False)
        except sqlite3.Error as error:
            raise UsageError(f"{self.file}: cannot be opened ({error})") from None

    def _acquire(
        self, database: sqlite3.Connection, statements: list[str], waiting: Callable[[], None], other: str
    ) -> None:
        deadline = time.monotonic() + self.timeout
        for statement in statements:
            while not self._attempt(database, statement):
                if time.monotonic() > deadline:
                    project = self.file.parent.parent
                    raise UsageError(f"{project}: after {self.timeout:g} s, another run {other}")
                waiting()

    def _attempt(self, database: sqlite3.Connection, statement: str) -> bool:
        try:
            database.execute(statement)
        except sqlite3.Error as error:
            if error.sqlite_errorcode != sqlite3.SQLITE_BUSY:
                raise UsageError(f"{self.file}: cannot be locked ({error}); try deleting it") from None
            return False
        return True
