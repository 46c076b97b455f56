"""Finds the scripts in a project and in a file, and inserts text into them without moving any line."""

import os
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

from gdsource.files import VERSION_CONTROL_FOLDERS
from gdsource.listings import listing_of
from gdsource.parser import parse_script
from gdsource.resources.embedded import builtin_scripts, write_string
from gdsource.resources.syntax import read_document
from gdsource.statements import Statement

SCRIPT_HOLDERS = (".gd", ".tscn", ".tres")
BINARY_HOLDERS = (".scn", ".res")

_NO_PART_OF_THE_GAME = {*VERSION_CONTROL_FOLDERS, ".godot"}


class ParsedScript(NamedTuple):
    """The script of a `.gd` file, or one that is built into a scene or a resource."""

    root: Statement
    # This turns a line of the script into the line of its file.
    file_line: Callable[[int], int]
    # These offsets enclose the string of a built-in script in its file.
    span: tuple[int, int] | None = None


class Insertion(NamedTuple):
    offset: int
    text: str


def loadable_files(project: Path) -> Iterator[str]:
    """Yields every file's name. The editor leaves out hidden and ignored folders, but `load` does not."""
    visited = set()
    waiting = [("", os.fspath(project))]
    while waiting:
        prefix, folder = waiting.pop()
        names, subfolders = listing_of(folder)
        if "pyvenv.cfg" not in names and (identity := os.path.realpath(folder)) not in visited:
            visited.add(identity)
            yield from [prefix + name for name in names]
            inside = [name for name in reversed(subfolders) if name not in _NO_PART_OF_THE_GAME]
            waiting += [(f"{prefix}{name}/", folder + os.sep + name) for name in inside]


def decode(content: bytes) -> str:
    """Keeps every byte, so that an edited file differs from its original by the insertions alone."""
    return content.decode(errors="surrogateescape")


def scripts_in(name: str, text: str) -> list[ParsedScript]:
    if name.endswith(".gd"):
        return [ParsedScript(parse_script(text), lambda line: line)]
    if "script/source" not in text:
        return []
    return [
        ParsedScript(parse_script(each.source), each.file_line, (each.start, each.end))
        for each in builtin_scripts(read_document(text, name))
    ]


def edit_scripts(name: str, content: bytes, edit: Callable[[ParsedScript], Iterable[Insertion]]) -> bytes:
    """Insertions at one offset keep the order in which `edit` gives them."""
    text = decode(content)
    for script in reversed(scripts_in(name, text)):
        edited = _insert(script.root.source, edit(script))
        if script.span:
            edited = text[: script.span[0]] + write_string(edited) + text[script.span[1] :]
        text = edited
    return text.encode(errors="surrogateescape")


def _insert(source: str, insertions: Iterable[Insertion]) -> str:
    pieces, done = [], 0
    for offset, text in sorted(insertions, key=lambda insertion: insertion.offset):
        pieces += [source[done:offset], text]
        done = offset
    return "".join([*pieces, source[done:]])
