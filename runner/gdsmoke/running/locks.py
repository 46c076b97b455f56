"""Keeps rows from overlapping: those that share a lock name, and those that must run alone."""

import hashlib
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

from gdsmoke.errors import UsageError
from gdsmoke.process import disk
from gdsmoke.running.context import Context

_LONGEST_WAIT_FOR_LOCK = 3600


@contextmanager
def holding(lock_name: str | None, context: Context) -> Iterator[None]:
    """The lock holds across all of this user's runs on the machine."""
    if lock_name is None:
        yield
        return
    name = hashlib.sha256(lock_name.encode(errors="replace")).hexdigest()
    with _locked(context.cache / "locks" / name, f'the lock "{lock_name}"', context):
        yield


@contextmanager
def taking_turns(context: Context, folders: set[Path]) -> Iterator[None]:
    """A row that reads back what it writes into these shared folders runs alone, and the others wait."""
    turns, about = context.scratch / "turns", "the lock that lets a row run alone"
    with ExitStack() as held:
        for folder in sorted(folders):
            held.enter_context(holding(f"files in {folder}", context))
        if folders:
            held.enter_context(_locked(turns / "gate", about, context))
            for worker in turns.glob("*.busy"):
                held.enter_context(_locked(worker, about, context))
        elif context.takes_turns:
            with _locked(turns / "gate", about, context):
                held.enter_context(_locked(turns / f"{context.worker}.busy", about, context))
        yield


@contextmanager
def _locked(file: Path, about: str, context: Context) -> Iterator[None]:
    from filelock import FileLock, Timeout

    try:
        file.parent.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        disk.raise_if_no_room(error)
        raise UsageError(f"{about} cannot be made: {error}") from None
    lock = FileLock(file)
    deadline = time.monotonic() + _LONGEST_WAIT_FOR_LOCK
    while not lock.is_locked:
        context.raise_if_stopped()
        if time.monotonic() > deadline:
            raise UsageError(f"{about} was not free within an hour")
        with suppress(Timeout):
            lock.acquire(timeout=0.25, poll_interval=0.02)
    try:
        yield
    finally:
        lock.release()
