"""Reads a `.tres` or `.tscn` file into a `Document`, with no schema and no engine."""

import codecs
import os
import stat
from pathlib import Path

from gdsource.resources.collector import collector_paused
from gdsource.resources.file_parser import FileParser
from gdsource.resources.problems import FILE_MISSING, PARSE_ERROR, Problem, TresError
from gdsource.resources.values import Document

MAX_FILE_BYTES = 64 * 1024 * 1024

StrPath = str | os.PathLike[str]


def parse(source: str | bytes, file: str = "<string>") -> Document:
    """Parse the contents of a .tres file, or raise TresError with everything that is wrong in it."""
    return _require_sound(_scan(source, file))


def parse_file(path: StrPath) -> Document:
    """Like `parse`, from a file. No other file is opened."""
    return _require_sound(scan_file(path))


def scan_file(path: StrPath) -> Document:
    """Parse what can be parsed and list the rest in `problems`. Raise if there is no resource to be had."""
    return _scan(_read_bytes(os.fspath(path)), os.fspath(path))


@collector_paused()
def read_document(text: str, file: str) -> Document:
    """Read a scene if the file's name ends in `.tscn`, and otherwise a resource. This never raises.

    The document holds whatever could be read. Its `problems` are what the engine would refuse or lose.
    """
    document = Document(file, text)
    try:
        FileParser(document, strict=False).run(
            "gd_scene" if file.lower().endswith(".tscn") else "gd_resource"
        )
    except TresError as error:
        document.problems = list(error.problems)
    return document


def read_document_file(path: StrPath) -> Document:
    """Like `read_document`, from a file. Bytes that are not UTF-8 are replaced, as the engine does."""
    file = os.fspath(path)
    try:
        source = _read_bytes(file)
    except TresError as error:
        return Document(file, "", problems=list(error.problems))
    try:
        return read_document(_decode(source, file), file)
    except TresError as error:
        document = read_document(source.decode(errors="replace"), file)
        document.problems[:0] = error.problems
        return document


def _read_bytes(file: str) -> bytes:
    try:
        status = Path(file).stat()
        if not stat.S_ISREG(status.st_mode):
            raise TresError(Problem(FILE_MISSING, file, 0, "this is not a regular file"))
        _check_size(status.st_size, file)
        return Path(file).read_bytes()
    except (OSError, ValueError) as error:
        cause = error.strerror if isinstance(error, OSError) else error
        raise TresError(Problem(FILE_MISSING, file, 0, f"cannot read the file: {cause}")) from None


def _require_sound(document: Document) -> Document:
    if document.problems:
        raise TresError(*document.problems)
    return document


def _check_size(size: int, file: str) -> None:
    if size > MAX_FILE_BYTES:
        raise TresError(
            Problem(PARSE_ERROR, file, 1, f"the file is over the limit of {MAX_FILE_BYTES >> 20} MB")
        )


@collector_paused()
def _scan(source: str | bytes, file: str) -> Document:
    _check_size(len(source), file)
    document = Document(file, source if isinstance(source, str) else _decode(source, file))
    FileParser(document, strict=True).run("gd_resource")
    return document


def _decode(source: bytes, file: str) -> str:
    try:
        return source.decode()
    except UnicodeDecodeError as error:
        line = source.count(b"\n", 0, error.start) + 1
        is_utf16 = source.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
        cause = "the file has a UTF-16 BOM" if is_utf16 else f"byte 0x{source[error.start]:02X} is not UTF-8"
        raise TresError(Problem(PARSE_ERROR, file, line, f"{cause}; save the file as UTF-8")) from None
