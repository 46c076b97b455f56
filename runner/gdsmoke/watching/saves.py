"""Collects the files that are saved in some folders, on a thread of its own."""

import os
import threading
from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager
from pathlib import Path

from watchfiles import Change, DefaultFilter, watch

from gdsmoke.errors import UsageError

# An editor saves in several steps. They count as one save once nothing has changed for this long.
_QUIET_MILLISECONDS = 15
_WAKE_MILLISECONDS = 50
_NOT_AN_EDITORS_SCRATCH = DefaultFilter(ignore_dirs=())
_UNREAD_FOLDERS = ("__pycache__", "node_modules")


def saved_paths(changes: set[tuple[Change, str]]) -> set[Path]:
    """Leaves out the temporary file of a save, which has come and gone, unless nothing else has changed."""
    paths = {Path(name) for _, name in changes}
    added = (Path(name) for change, name in changes if change is Change.added)
    return paths.difference(path for path in added if not os.path.lexists(path)) or paths


class Saves:
    def __init__(self, folders: Collection[Path], ignored: Collection[Path]) -> None:
        self.folders = folders
        self._ignored = ignored
        self._changed: set[Path] = set()
        self._failure: Exception | None = None
        self._listener: Callable[[set[Path]], None] | None = None
        self._news = threading.Condition()
        self._watching = threading.Event()
        self._closed = threading.Event()
        self._thread = threading.Thread(target=self._watch, daemon=True)

    def __enter__(self) -> "Saves":
        self._thread.start()
        self._watching.wait()
        return self

    def __exit__(self, *_: object) -> None:
        self._closed.set()
        self._thread.join()

    def take(self) -> set[Path]:
        """Gives what was saved since the last call, which may be nothing."""
        with self._news:
            if self._failure:
                raise UsageError(f"the files cannot be watched: {self._failure}")
            changed, self._changed = self._changed, set()
            return changed

    def wait(self) -> set[Path]:
        with self._news:
            while not (changed := self.take()):
                self._news.wait(timeout=1)  # Without a timeout, Windows would not notice Ctrl-C.
            return changed

    @contextmanager
    def telling(self, listener: Callable[[set[Path]], None]) -> Iterator[None]:
        """Tells the listener of the saves that nobody has taken yet, and then of each new one."""
        with self._news:
            self._listener = listener
            listener(self._changed)
        try:
            yield
        finally:
            with self._news:
                self._listener = None

    def _watch(self) -> None:
        try:
            for changes in watch(
                *self.folders,
                watch_filter=self._matters,
                step=_QUIET_MILLISECONDS,
                stop_event=self._closed,
                rust_timeout=_WAKE_MILLISECONDS,
                yield_on_timeout=True,
                ignore_permission_denied=True,
            ):
                self._watching.set()
                if changes:
                    self._add(saved_paths(changes | self._inside_new_folders(changes)))
        except (OSError, RuntimeError) as error:
            self._failure = error
        finally:
            self._watching.set()

    def _inside_new_folders(self, changes: set[tuple[Change, str]]) -> set[tuple[Change, str]]:
        """No event names a file that was in a new folder before that was watched."""
        added = (name for change, name in changes if change is Change.added)
        files = (Path(folder, name) for top in added for folder, _, names in os.walk(top) for name in names)
        return {(Change.added, str(file)) for file in files if self._matters(Change.added, str(file))}

    def _add(self, paths: set[Path]) -> None:
        with self._news:
            self._changed |= paths
            self._news.notify()
            if self._listener:
                self._listener(paths)

    def _matters(self, change: Change, name: str) -> bool:
        path = Path(name)
        if any(map(path.is_relative_to, self._ignored)):
            return False
        if not _NOT_AN_EDITORS_SCRATCH(change, name) or path.suffix == ".tmp":
            return False
        return any(
            not any(
                part.startswith(".") or part in _UNREAD_FOLDERS for part in path.relative_to(folder).parts
            )
            for folder in self.folders
            if path.is_relative_to(folder)
        )
