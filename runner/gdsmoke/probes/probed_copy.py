"""Lends a private copy whose scripts have probes, and keeps the table of what each probe stands for."""

import os
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from gdsmoke import __version__
from gdsmoke.godot.copies import Copy, Rewrite, private_copy
from gdsmoke.godot.records import read_cache, write_cache
from gdsmoke.probes.classes import FOLDER, GlobalClass, add_classes
from gdsmoke.probes.points import CannotProbeError, Point, add_probes

# Raise the number whenever the probes change, so that the files of existing copies are rewritten.
_VERSION = f"{__version__} 3"
_RUNTIME = Path(__file__).with_name("hits.gd")
_TABLE = "probes.json"
# An edited file takes new numbers. Once so many are out of use, all files are numbered afresh.
_MOST_UNUSED = 200_000
_BITMAP = """[gd_resource type="BitMap" format=3]
[resource]
data = {{"data": PackedByteArray({zeros}), "size": Vector2i({bits}, 1)}}
"""


class ProbedFile(NamedTuple):
    source: str
    points: list[Point]
    refusal: str = ""  # This says why the file has no probes.


@dataclass(frozen=True)
class ProbedCopy:
    """This is small, so that it can be sent to workers."""

    copy: Copy
    probed_now: int  # The other files were unchanged since the last lease.

    def files(self) -> dict[str, ProbedFile]:
        """Gives the files that have points or were refused, by their names in the project."""
        return {
            name: ProbedFile(source, [Point(*point) for point in points], refusal)
            for name, (source, points, refusal) in read_cache(self.copy.notes / _TABLE)["files"].items()
        }


@contextmanager
def probed_copy(project: Path, cache: Path, purpose: str, names: Collection[str]) -> Iterator[ProbedCopy]:
    """Probes the files of these names, such as `core/rules.gd`, and copies the others as they are."""
    table = _Table()
    rewrite = Rewrite(lambda name: table.version if name in names else None, table.probe, table.open)
    with private_copy(project, cache, purpose, rewrite) as copy:
        table.save(names)
        add_runtime(copy, table.next_probe)
        yield ProbedCopy(copy, table.probed_now)


def add_runtime(copy: Copy, probes: int) -> None:
    """Adds what so many probes need in order to run."""
    size = probes // 8 + 1
    copy.write(f"{FOLDER}/seen.tres", _BITMAP.format(zeros=",".join("0" * size), bits=size * 8).encode())
    add_classes(copy, GlobalClass("GdsmokeHits", "RefCounted", _RUNTIME.read_bytes()))


class _Table:
    """The numbers in a copy's files mean nothing without it, so a lost table has every file probed again."""

    def __init__(self) -> None:
        self.version = f"{_VERSION} {os.urandom(4).hex()}"
        self.next_probe = 0
        self.probed_now = 0
        self._files: dict[str, ProbedFile] = {}
        self._file = Path()

    def open(self, notes: Path) -> None:
        self._file = notes / _TABLE
        kept = read_cache(self._file)
        if kept.get("version", "").startswith(f"{_VERSION} "):
            files = {name: ProbedFile(*facts) for name, facts in kept["files"].items()}
            if kept["next_probe"] - sum(len(file.points) for file in files.values()) < _MOST_UNUSED:
                self.version, self.next_probe, self._files = kept["version"], kept["next_probe"], files

    def probe(self, name: str, content: bytes) -> bytes:
        # If this run is cut short, the stored table no longer fits the files.
        self._file.unlink(missing_ok=True)
        self.probed_now += 1
        self._files.pop(name, None)
        try:
            probed = add_probes(name, content, self.next_probe)
        except CannotProbeError as error:
            self._files[name] = ProbedFile("", [], str(error))
            return content
        self.next_probe += probed.probes
        if probed.points:
            source = content.decode("utf-8-sig", errors="replace").replace("\r\n", "\n")
            self._files[name] = ProbedFile(source, probed.points)
        return probed.content

    def save(self, names: Collection[str]) -> None:
        files = {name: file for name, file in self._files.items() if name in names}
        if len(files) < len(self._files) or not self._file.exists():
            write_cache(self._file, {"version": self.version, "next_probe": self.next_probe, "files": files})
