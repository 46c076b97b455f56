"""The uids by which the engine finds a file wherever it has been moved."""

import os
import re
import struct
from collections.abc import Iterable
from pathlib import Path

PREFIX = "uid://"

_DIGITS = "abcdefghijklmnopqrstuvwxy012345678"
# The engine never writes `z` or `9`, but it reads them, so two spellings can mean one uid.
_DIGIT_VALUES = {digit: value for value, digit in enumerate(_DIGITS)} | {"z": 25, "9": 34}
_LARGEST = 2**63 - 1
_HEAD_BYTES = 1024
_IN_HEADER = re.compile(rb'\[gd_(?:scene|resource)\b[^\]]*?\buid\s*=\s*"([^"]*)"')
_IN_IMPORT = re.compile(rb'^uid\s*=\s*"([^"]*)"', re.MULTILINE)
_BINARY_HEADER = struct.Struct("<4s5II")
_BINARY_UID = struct.Struct("<QIq")
_HAS_UID = 2
_OWN_UID_SUFFIXES = (
    ".tres",
    ".tscn",
    ".res",
    ".scn",
    ".material",
    ".mesh",
    ".theme",
    ".anim",
    ".translation",
)


def uid_number(text: str) -> int | None:
    """Return the number that the engine reads in `uid://...`, or None if it reads none."""
    if not text.startswith(PREFIX):
        return None
    number = 0
    for digit in text.removeprefix(PREFIX):
        if digit not in _DIGIT_VALUES:
            return None
        number = (number * len(_DIGITS) + _DIGIT_VALUES[digit]) & _LARGEST
    return number


def uid_text(number: int) -> str:
    digits = ""
    while number or not digits:
        number, digit = divmod(number, len(_DIGITS))
        digits = _DIGITS[digit] + digits
    return PREFIX + digits


def uid_of(file: str | os.PathLike[str]) -> str:
    """Return a file's uid as it is written, or nothing if it has none or is a compressed resource.

    A resource holds its own uid. Any other file has it in a `.uid` or `.import` file beside it.
    """
    name = os.fspath(file)
    if name.endswith((".tres", ".tscn")):
        found = _IN_HEADER.search(_head(name))
        return found[1].decode(errors="replace") if found else ""
    if name.endswith(_OWN_UID_SUFFIXES):
        return _uid_in_binary(_head(name))
    if found := _IN_IMPORT.search(_head(f"{name}.import")):
        return found[1].decode(errors="replace")
    return _head(f"{name}.uid").decode("utf-8-sig", errors="replace").partition("\n")[0].strip()


class UidIndex:
    """The files that have each uid, read from the files themselves and not from the engine's cache."""

    def __init__(self, files: Iterable[tuple[str, str | os.PathLike[str]]]) -> None:
        """Take each file of a project as its `res://` path and its place on disk."""
        places = dict(files)
        self.owners: dict[int, list[str]] = {}
        for path, file in places.items():
            has_uid = (
                path.endswith(_OWN_UID_SUFFIXES) or f"{path}.uid" in places or f"{path}.import" in places
            )
            if has_uid and (number := uid_number(uid_of(file))) is not None:
                self.owners.setdefault(number, []).append(path)

    def paths_of(self, uid: str) -> list[str]:
        """Return the files that have this uid. More than one is a fault of the project."""
        number = uid_number(uid)
        return [] if number is None else self.owners.get(number, [])


def _head(file: str) -> bytes:
    path = Path(file)
    try:
        # Opening a named pipe would wait for ever.
        if not path.is_file():
            return b""
        with path.open("rb") as stream:
            return stream.read(_HEAD_BYTES)
    except (OSError, ValueError):
        return b""


def _uid_in_binary(head: bytes) -> str:
    try:
        magic, is_big_endian, *_, type_length = _BINARY_HEADER.unpack_from(head)
        _, flags, number = _BINARY_UID.unpack_from(head, _BINARY_HEADER.size + type_length)
    except struct.error:
        return ""
    return (
        uid_text(number)
        if magic == b"RSRC" and not is_big_endian and flags & _HAS_UID and number >= 0
        else ""
    )
