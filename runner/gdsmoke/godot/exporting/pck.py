"""The engine's pack format: the list of a pack's files, and a small pack to lay over another."""

import hashlib
import struct
from pathlib import Path
from typing import BinaryIO

from gdsmoke.errors import UsageError
from gdsmoke.godot.mounts import Changes

_MAGIC = b"GDPC"
# A pack begins with the magic, its format, the engine's version, flags, and the offset of the contents.
_HEADER = struct.Struct("<4sI3IIQ")
_RESERVED = 64
# An entry has its path, and then an offset, a size, an MD5 and flags.
_ENTRY = struct.Struct("<QQ16sI")
_REMOVAL = 2


def packed_names(pack: Path) -> frozenset[str]:
    """Gives each path without res://."""
    with pack.open("rb") as file:
        magic, version, *_ = _HEADER.unpack(file.read(_HEADER.size))
        if magic != _MAGIC or version not in (2, 3):
            raise UsageError(f"this engine writes packs of format {version}, which gdsmoke cannot read")
        file.seek(_number(file, 8) if version == 3 else _HEADER.size + _RESERVED)
        names = []
        for _ in range(_number(file, 4)):
            names.append(file.read(_number(file, 4)).rstrip(b"\0").decode().removeprefix("res://"))
            file.read(_ENTRY.size)
    return frozenset(names)


def patch_pack(changes: Changes) -> bytes:
    """Writes a pack of format 2, which every Godot 4 reads. Removing a file takes 4.4."""
    directory, contents = bytearray(struct.pack("<I", len(changes))), bytearray()
    for name, content in changes.items():
        path, data = f"res://{name}".encode(), content or b""
        digest = hashlib.md5(data, usedforsecurity=False).digest()
        directory += struct.pack("<I", len(path)) + path
        directory += _ENTRY.pack(len(contents), len(data), digest, _REMOVAL if content is None else 0)
        contents += data
    start = _HEADER.size + _RESERVED + len(directory)
    return _HEADER.pack(_MAGIC, 2, 4, 0, 0, 0, start) + bytes(_RESERVED) + directory + contents


def _number(file: BinaryIO, size: int) -> int:
    return int.from_bytes(file.read(size), "little")
