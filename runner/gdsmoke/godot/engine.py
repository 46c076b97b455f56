"""Finds a Godot 4 binary."""

import os
import re
import shutil
from pathlib import Path

from gdsmoke.errors import UsageError
from gdsmoke.process.tools import run_tool

HOW_TO_GET = "install Godot 4 (the editor build) and set GODOT to its binary"

_VERSION = re.compile(r"^(\d+)\.\d+\.\S*", re.MULTILINE)
_VERSION_TIMEOUT = 20


def find_engine(target: str, binary: str | None, folder: Path) -> Path | None:
    """None if nothing names one and PATH has none. A name that leads nowhere is an error."""
    named = (
        (f'the binary of target "{target}"', binary, folder),
        ("GODOT", os.environ.get("GODOT"), Path.cwd()),
        ("GODOT_BIN", os.environ.get("GODOT_BIN"), Path.cwd()),
    )
    for source, name, base in named:
        if name:
            found = shutil.which(base / Path(name).expanduser()) or shutil.which(name)
            if not found:
                raise UsageError(f'{source} is "{name}", which is not a program on this machine')
            return with_console(Path(found).absolute())
    found = shutil.which("godot") or shutil.which("godot4")
    return with_console(Path(found).absolute()) if found else None


def with_console(binary: Path) -> Path:
    """On Windows only the `_console.exe` beside the editor writes to pipes."""
    console = binary.with_name(f"{binary.stem}_console.exe")
    return console if binary.suffix.lower() == ".exe" and console.is_file() else binary


def engine_version(binary: Path, scratch: Path) -> str:
    ending, output = run_tool([str(binary), "--headless", "--version"], scratch, _VERSION_TIMEOUT)
    version = _VERSION.search(output)
    if not version:
        raise UsageError(
            f"{binary} is not Godot 4: asked for its version, it {ending} and printed {output[:200]!r}"
        )
    if version[1] != "4":
        raise UsageError(f"{binary} is Godot {version[0]}, and gdsmoke needs Godot 4")
    return version[0]
