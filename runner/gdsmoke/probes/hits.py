"""Reads which probes a process reached. `hits.gd` writes them."""

import struct
from pathlib import Path

# This names a folder that exists. Each process, and each engine that it starts, adds a file of its own.
HITS_VARIABLE = "GDSMOKE_HITS"

_ENTRY = struct.Struct("<I")
_MARK = 1 << 31


def read_sections(folder: Path) -> dict[int | None, set[int]]:
    """Gives the probes that were first reached after each `GdsmokeHits.mark`, and under None before any."""
    sections: dict[int | None, set[int]] = {}
    for file in folder.glob("*"):
        content, section = file.read_bytes(), sections.setdefault(None, set())
        for (entry,) in _ENTRY.iter_unpack(content[: len(content) - len(content) % _ENTRY.size]):
            if entry >= _MARK:
                section = sections.setdefault(entry - _MARK, set())
            else:
                section.add(entry)
    return sections


def read_hits(folder: Path) -> set[int]:
    return set().union(*read_sections(folder).values())
