"""Keeps rows that share a lock name from overlapping on one machine."""

import hashlib
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from gdsmoke.errors import UsageError
from gdsmoke.running.context import Context

_LONGEST_WAIT_FOR_LOCK = 3600


@contextmanager
def holding(lock_name: str | None, context: Context) -> Iterator[None]:
    if lock_name is None:
        yield
        return
    from filelock import FileLock, Timeout

    try:
        (context.cache / "locks").mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise UsageError(f'the lock "{lock_name}" cannot be made: {error}') from None
    lock = FileLock(context.cache / "locks" / hashlib.sha256(lock_name.encode()).hexdigest())
    deadline = time.monotonic() + _LONGEST_WAIT_FOR_LOCK
    while not lock.is_locked:
        context.raise_if_stopped()
        if time.monotonic() > deadline:
            raise UsageError(f'the lock "{lock_name}" was not free within an hour')
        with suppress(Timeout):
            lock.acquire(timeout=0.25, poll_interval=0.02)
    try:
        yield
    finally:
        lock.release()
