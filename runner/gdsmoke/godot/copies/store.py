"""The numbered folders that hold the copies: who may use each, and which are removed to make room."""

import itertools
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

from gdsmoke.errors import UsageError
from gdsmoke.godot.copies.links import remove
from gdsmoke.godot.records import read_cache, write_cache

MAX_BYTES = 5 * 2**30
MAX_COPIES = 64
MAX_IDLE_SECONDS = 30 * 24 * 3600


@dataclass(frozen=True)
class Cleared:
    removed: int
    freed_bytes: int
    in_use: int


@dataclass(frozen=True)
class Slot:
    """One numbered folder. Its label may be read at any time, and is changed only under its lock."""

    folder: Path
    project: str = ""
    purpose: str = ""
    size: int = 0
    used: float = 0

    @classmethod
    def read(cls, folder: Path) -> "Slot":
        with suppress(TypeError):
            return cls(folder, **read_cache(folder / "label.json"))
        return cls(folder)

    def write_label(self, size: int) -> None:
        label = {"project": self.project, "purpose": self.purpose, "size": size, "used": time.time()}
        write_cache(self.folder / "label.json", label)


@contextmanager
def take_slot(cache: Path, project: Path, purpose: str) -> Iterator[Slot]:
    """Holds a free slot that last served this project and purpose, or else a new one. It never waits."""
    store = cache / "copies"
    store.mkdir(mode=0o700, parents=True, exist_ok=True)
    owner = (str(project), purpose)
    used = [slot.folder for slot in _slots(cache) if (slot.project, slot.purpose) == owner]
    unused = (folder for number in itertools.count() if not (folder := store / str(number)).exists())
    for folder in itertools.chain(used, unused):
        with _lock(folder) as locked:
            # Another run may have taken or removed the slot since it was chosen.
            slot = Slot.read(folder)
            if locked and not folder.exists():
                folder.mkdir()
                slot = Slot(folder, *owner)
                slot.write_label(0)
            if locked and (slot.project, slot.purpose) == owner:
                yield slot
                return


def make_room(cache: Path) -> None:
    """Removes the copies that are past the limits, keeping the most recently used and any in use."""
    kept, size = 0, 0
    for slot in _slots(cache):
        with suppress(OSError):  # A copy that cannot be removed now must not stop this run.
            wanted = (
                kept < MAX_COPIES
                and size + slot.size <= MAX_BYTES
                and time.time() - slot.used < MAX_IDLE_SECONDS
                and Path(slot.project).is_dir()
            )
            if wanted or not _discard(slot):
                kept, size = kept + 1, size + slot.size


def clear_copies(cache: Path) -> Cleared:
    """Removes every copy that is not in use."""
    try:
        slots = _slots(cache)
        removed = [slot for slot in slots if _discard(slot)]
    except OSError as error:
        raise UsageError(f"{error.filename}: cannot be removed: {error.strerror}") from None
    return Cleared(len(removed), sum(slot.size for slot in removed), len(slots) - len(removed))


def _slots(cache: Path) -> list[Slot]:
    """Lists the slots, the most recently used first."""
    folders = (each for each in cache.glob("copies/*") if each.name.isdecimal())
    return sorted(map(Slot.read, folders), key=lambda slot: -slot.used)


def _discard(slot: Slot) -> bool:
    with _lock(slot.folder) as locked:
        if locked:
            # Without its label, a slot that is only half removed is never taken for a copy.
            remove(slot.folder / "label.json")
            remove(slot.folder)
        return locked


@contextmanager
def _lock(folder: Path) -> Iterator[bool]:
    """Tries the slot's lock, which the system releases if its holder dies."""
    from filelock import FileLock, Timeout

    lock = FileLock(folder.with_suffix(".lock"), blocking=False, thread_local=False)
    with ExitStack() as held:
        with suppress(Timeout):
            held.enter_context(lock)
        yield lock.is_locked
