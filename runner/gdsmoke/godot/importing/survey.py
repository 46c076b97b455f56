"""The state of every file that the engine sees, taken without reading those that have not changed."""

import hashlib
import json
import marshal
import os
import re
import time
import unicodedata
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

from gdsmoke.godot.importing.content import is_local, is_source
from gdsmoke.godot.importing.facts import ImportFacts, read_facts
from gdsmoke.godot.importing.outputs import output_digests
from gdsmoke.godot.records import UNSETTLED, settled_signature, signature
from gdsmoke.results import RECORD_HEAD
from gdsource.files import ROOT, walk_folders

_CHUNK = 2**20


class File(NamedTuple):
    signature: str
    digest: str  # This is the MD5 that the engine also notes for an asset.
    portable: str  # This one ignores line endings, and is empty for a result file of our own.
    role: str
    value: str
    script: str

    @property
    def fact(self) -> ImportFacts:
        return ImportFacts(self.role, self.value, self.script)


class Folder(NamedTuple):
    """Its files stay encoded until they are needed, since most runs only compare the signature."""

    signature: str
    content: str
    encoded: str


class Change(NamedTuple):
    path: str
    old: File | None
    new: File | None


@dataclass(frozen=True)
class Survey:
    folders: dict[str, Folder] = field(default_factory=dict)
    outputs: dict[str, list[str]] = field(default_factory=dict)
    _decoded: dict[str, dict[str, File]] = field(default_factory=dict, compare=False)

    @cached_property
    def files(self) -> dict[str, File]:
        return {prefix + name: file for prefix in self.folders for name, file in self.inside(prefix).items()}

    @property
    def content_digest(self) -> str:
        """It is equal on every machine for one commit, whatever the import wrote and the line endings."""
        return _digest("".join(sorted(folder.content for folder in self.folders.values())).encode())

    @property
    def output_digests(self) -> dict[str, str]:
        return {name: digest for name, (_, digest) in self.outputs.items()}

    def inside(self, prefix: str) -> dict[str, File]:
        if prefix not in self._decoded:
            encoded = self.folders[prefix].encoded if prefix in self.folders else "{}"
            self._decoded[prefix] = {name: File(*fields) for name, fields in json.loads(encoded).items()}
        return self._decoded[prefix]

    def get(self, path: str) -> File | None:
        folder, _, name = path.rpartition("/")
        return self.inside(folder + "/").get(name)

    def changes_since(self, earlier: "Survey") -> Iterator[Change]:
        for prefix in self.folders.keys() | earlier.folders.keys():
            if self.folders.get(prefix) != earlier.folders.get(prefix):
                before, after = earlier.inside(prefix), self.inside(prefix)
                for name in before.keys() | after.keys():
                    old, new = before.get(name), after.get(name)
                    if not (old and new and old.digest == new.digest):
                        yield Change(prefix + name, old, new)


def take_survey(project: Path, data: Path, earlier: Survey) -> Survey:
    now, folders = time.time_ns(), {}
    for prefix, entries in walk_folders(project):
        if entries and not prefix.startswith(f"{ROOT}{data.name}/"):
            mark, known = _folder_signature(entries), earlier.folders.get(prefix)
            if known and mark and known.signature == mark:
                folders[prefix] = known
            else:
                folders[prefix] = _read_folder(prefix, entries, mark, earlier.inside(prefix), now)
    return Survey(folders, output_digests(data, earlier.outputs, now))


def _folder_signature(entries: list[os.DirEntry[str]]) -> str:
    """This runs for every file at every run, so it does no more than it must."""
    with suppress(OSError):
        marks = [(each.name, (it := each.stat()).st_size, it.st_mtime_ns, it.st_ctime_ns) for each in entries]
        return _digest(marshal.dumps(marks, 2))
    return UNSETTLED


def _read_folder(
    prefix: str, entries: list[os.DirEntry[str]], mark: str, earlier: dict[str, File], now: int
) -> Folder:
    files = {}
    for entry in entries:
        # A file that has gone, or that may not be read, is not there for the engine either.
        with suppress(FileNotFoundError, PermissionError):
            known = earlier.get(entry.name)
            unchanged = known and known.signature == signature(entry.stat())
            files[entry.name] = known if known and unchanged else _read_file(entry, now)
    content = sorted(
        f"{unicodedata.normalize('NFC', prefix + name)} {file.portable}"
        for name, file in files.items()
        if file.portable and (is_source(name) or f"{name}.import" in files) and not is_local(prefix + name)
    )
    settled = all(file.signature != UNSETTLED for file in files.values())
    digest = _digest(ascii(content).encode()) if content else ""
    return Folder(mark if settled else UNSETTLED, digest, json.dumps(files))


def _read_file(entry: os.DirEntry[str], now: int) -> File:
    file = Path(entry)
    exact, portable = hashlib.md5(usedforsecurity=False), hashlib.md5(usedforsecurity=False)
    with file.open("rb") as stream:
        head = chunk = stream.read(_CHUNK)
        is_text = b"\0" not in head[:8000]  # Git decides it in this way.
        while chunk:
            exact.update(chunk)
            if is_text:
                portable.update(chunk.replace(b"\r", b""))
            chunk = stream.read(_CHUNK)
    digest = exact.hexdigest()
    content = "" if re.match(RECORD_HEAD, head) else portable.hexdigest() if is_text else digest
    return File(settled_signature(entry.stat(), now), digest, content, *read_facts(file, head, digest))


def _digest(data: bytes) -> str:
    return hashlib.md5(data, usedforsecurity=False).hexdigest()
