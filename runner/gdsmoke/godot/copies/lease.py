"""Lends an up-to-date copy of a project to one holder at a time."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from pathlib import Path, PurePosixPath

from gdsmoke.errors import UsageError
from gdsmoke.godot.copies.links import link_neighbours, make_folder, remove
from gdsmoke.godot.copies.mirror import Mirror, Rewrite
from gdsmoke.godot.copies.store import Slot, make_room, take_slot
from gdsmoke.godot.data_folder import data_folder
from gdsmoke.godot.records import read_cache, write_cache
from gdsmoke.process import disk

# `res://../x` reads the project's neighbours up to this many folders above it.
NEIGHBOUR_LEVELS = 3


@dataclass(frozen=True)
class Copy:
    """A leased copy. It is plain data, so that the holder can send it to its workers."""

    project: Path
    root: Path
    # The holder may keep anything in this folder. It lasts exactly as long as the rewritten files do.
    notes: Path

    def write(self, name: str, content: bytes) -> None:
        """Adds or replaces a file until the next lease."""
        with _explained(self.project):
            self._vacate(name).write_bytes(content)

    def remove(self, name: str) -> None:
        """Takes a file or folder away until the next lease."""
        with _explained(self.project):
            self._vacate(name)

    def users_paths(self, text: str) -> str:
        """Turns the paths of the copy and of its neighbours into those that the user knows."""
        text = _replace_path(text, str(self.root), str(self.project))
        levels = _levels(self.project)
        for ours, theirs in zip(self.root.parents[:levels], self.project.parents, strict=False):
            text = _replace_path(text, str(ours / "x")[:-1], str(theirs / "x")[:-1])
            text = _replace_path(text, str(ours), str(theirs))
        return text

    def _vacate(self, name: str) -> Path:
        *folders, base = parts = PurePosixPath(name).parts
        if ".." in parts or not (self.root / name).is_relative_to(self.root):
            raise UsageError(f'"{name}" is not inside the project {self.project}')
        place = self.root
        for folder in folders:
            place /= folder
            make_folder(place)
        remove(place / base)
        return place / base


@contextmanager
def private_copy(
    project: Path, cache: Path, purpose: str, rewrite: Rewrite | None = None, *, own_import: bool = False
) -> Iterator[Copy]:
    """Lends a copy that equals the project, whatever an earlier holder did to it.

    Copies are reused only for the same `purpose`. With `own_import`, the project's `.godot/` is not
    copied, and what an import made in the copy stays there for the next lease.
    """
    project, cache = project.resolve(), cache.resolve()
    if not project.is_dir():
        raise UsageError(f"{project}: there is no such folder to copy")
    with ExitStack() as held:
        with _explained(project):
            slot = held.enter_context(take_slot(cache, project, purpose))
            copy = _update(slot, project, cache, rewrite, own_import)
            make_room(cache)
        yield copy


def _update(slot: Slot, project: Path, cache: Path, rewrite: Rewrite | None, own_import: bool) -> Copy:
    root = slot.folder / "tree"
    for level in reversed(range(_levels(project))):
        towards_project = project.parts[-1 - level]
        link_neighbours(project.parents[level], root, but=towards_project)
        root /= towards_project
    ledger_file, notes = slot.folder / "ledger.json", slot.folder / "notes"
    earlier = read_cache(ledger_file) if notes.is_dir() else {}
    make_folder(notes)
    if rewrite and rewrite.begin:
        rewrite.begin(notes)
    mirror = Mirror(earlier, rewrite, cache, data_folder(project).name, own_import=own_import)
    mirror.update(project, root)
    if mirror.ledger != earlier:
        write_cache(ledger_file, mirror.ledger)
    slot.write_label(mirror.size)
    return Copy(project, root, notes)


def _levels(project: Path) -> int:
    return min(NEIGHBOUR_LEVELS, len(project.parents))


def _replace_path(text: str, ours: str, theirs: str) -> str:
    """The engine writes a path with `/` on Windows too."""
    return text.replace(ours, theirs).replace(ours.replace("\\", "/"), theirs.replace("\\", "/"))


@contextmanager
def _explained(project: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        disk.raise_if_no_room(error)
        place = error.filename2 or error.filename or "the cache folder"
        raise UsageError(
            f"{place}: {error.strerror or error}, so no private copy of {project} can be made"
        ) from None
