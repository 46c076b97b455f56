"""Finds a Godot 4 binary, and its version."""

import hashlib
import mmap
import os
import re
from contextlib import suppress
from pathlib import Path

from gdsmoke.errors import UsageError
from gdsmoke.godot.records import read_cache, signature, write_cache
from gdsmoke.process.programs import find_program
from gdsmoke.process.tools import run_tool
from gdsmoke.results import Problem

HOW_TO_GET = "install Godot 4 (the editor build) and set GODOT to its binary"

_VERSION = re.compile(r"^(\d+)\.\d+\.\S*", re.MULTILINE)
_VERSION_TIMEOUT = 20
_FIRST_WITH_IMPORT = (4, 2, 2)
_FIRST_FOR_OUR_SCRIPTS = (4, 4, 0)
# The programs of Linux, Windows and macOS begin with these.
_MACHINE_CODE = (b"\x7fELF", b"MZ", b"\xcf\xfa\xed\xfe", b"\xca\xfe\xba\xbe")


def find_engine(target: str, binary: str | None, folder: Path) -> Path | None:
    """Gives None if nothing names an engine and PATH has none. A name that leads nowhere is an error."""
    named = (
        (f'the binary of target "{target}"', binary, folder),
        ("GODOT", os.environ.get("GODOT"), Path.cwd()),
        ("GODOT_BIN", os.environ.get("GODOT_BIN"), Path.cwd()),
    )
    for source, name, base in named:
        if name:
            found = find_program(_inside_bundle(base / Path(name).expanduser())) or find_program(name)
            if not found:
                raise UsageError(f'{source} is "{name}", which is not a program on this machine')
            return with_console(Path(found).absolute())
    found = find_program("godot") or find_program("godot4")
    return with_console(Path(found).absolute()) if found else None


def _inside_bundle(path: Path) -> Path:
    """On macOS the engine is a folder, such as `Godot.app`, with one program in it."""
    programs = sorted(filter(find_program, path.glob("Contents/MacOS/*")))
    return next((each for each in programs if each.name == "Godot"), programs[0]) if programs else path


def with_console(binary: Path) -> Path:
    """On Windows only the `_console.exe` beside the editor writes to pipes."""
    console = binary.with_name(f"{binary.stem}_console.exe")
    return console if binary.suffix.lower() == ".exe" and console.is_file() else binary


def engine_version(binary: Path, scratch: Path, cache: Path) -> str:
    """Asks the engine, unless `cache` remembers what this very file answered."""
    program = Path(re.sub(r"_console(?=\.exe$)", "", str(binary.resolve())))
    file = cache / "engines" / f"{hashlib.sha256(os.fsencode(program)).hexdigest()[:16]}.json"
    identity = signature(program.stat()) if program.is_file() else None
    known = read_cache(file)
    if identity and known.get("identity") == identity and _VERSION.fullmatch(str(known.get("version"))):
        return str(known["version"])
    version = _ask_version(binary, scratch)
    with suppress(OSError, ValueError):
        if _is_engine_itself(program, version):
            file.parent.mkdir(parents=True, exist_ok=True)
            write_cache(file, {"identity": identity, "version": version})
    return version


def version_numbers(version: str) -> tuple[int, int, int]:
    major, minor, patch = [*map(int, re.findall(r"\d+", re.split(r"[^\d.]", version)[0])), 0][:3]
    return major, minor, patch


def require_import_flag(binary: Path, version: str) -> None:
    """An older engine ignores the flag, and would run the game until the import's time ran out."""
    if version_numbers(version) < _FIRST_WITH_IMPORT:
        raise UsageError(
            f"{binary} is Godot {version}, which is too old for --import; use 4.2.2 or later, "
            "or import the project in the editor and give the target: import = false"
        )


def too_old_for_our_scripts(version: str) -> list[Problem]:
    """An older engine would blame the user for the parse errors of the driver and the inspector."""
    if version_numbers(version) < _FIRST_FOR_OUR_SCRIPTS:
        return [Problem(f"checking files or making calls needs Godot 4.4 or newer, and this is {version}")]
    return []


def _ask_version(binary: Path, scratch: Path) -> str:
    ending, output = run_tool([str(binary), "--headless", "--version"], scratch, _VERSION_TIMEOUT)
    version = _VERSION.search(output)
    if not version:
        raise UsageError(
            f"{binary} is not Godot 4: asked for its version, it {ending} and printed {output[:200]!r}"
        )
    if version[1] != "4":
        raise UsageError(f"{binary} is Godot {version[0]}, and gdsmoke needs Godot 4")
    return version[0]


def _is_engine_itself(program: Path, version: str) -> bool:
    """A script or a version manager's shim can start another engine tomorrow and stay the same file.

    The engine is machine code that holds the start of its own version, such as `4.6.3.stable`.
    """
    start = re.match(r"[\d.]+[a-z]+", version)
    with program.open("rb") as file, mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ) as content:
        return bool(start and content[:4].startswith(_MACHINE_CODE) and content.find(start[0].encode()) >= 0)
