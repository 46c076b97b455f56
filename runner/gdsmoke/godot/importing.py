"""Runs the engine's import when, and only when, the project changed since the last one."""

import hashlib
import json
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from gdsmoke.errors import UsageError
from gdsmoke.godot.project import project_files
from gdsmoke.process.tools import run_tool

_CLASS_CACHE = "global_script_class_cache.cfg"
# The import has no use for these. Reports and manifests among them often change between runs.
_UNIMPORTED = {
    ".toml",
    ".json",
    ".jsonl",
    ".xml",
    ".html",
    ".md",
    ".txt",
    ".log",
    ".py",
    ".pyc",
    ".sh",
    ".yml",
}
_WRITTEN_BY_IMPORT = (".uid", ".import", ".translation", _CLASS_CACHE)
_LOG_LINES_SHOWN = 10


class BrokenProjectError(UsageError):
    """The engine gave up on the project, which is the project's failure and not the run's."""


@dataclass(frozen=True)
class _Stamp:
    engine: str
    digests: dict[str, str]
    # A file whose size and times are unchanged is not read again.
    stats: dict[str, list[int]]


def ensure_imported(
    project: Path, timeout: float, binary: Path, version: str, scratch: Path, announce: Callable[[str], None]
) -> None:
    cache = project / ".godot"
    stamp_file = cache / "gdsmoke-import.json"
    try:
        if _is_current(stamp_file, project, version):
            return
        from filelock import FileLock

        cache.mkdir(exist_ok=True)
        with FileLock(cache / "gdsmoke-import.lock", timeout=2 * timeout):
            if not _is_current(stamp_file, project, version):
                announce(f"Importing {project} ...")
                _import(project, timeout, binary, version, scratch, stamp_file)
    except TimeoutError:
        raise UsageError(f"{project}: another run has held the import's lock for too long") from None
    except OSError as error:
        raise UsageError(f"{error.filename}: {error.strerror}, so the project cannot be imported") from None


def _is_current(stamp_file: Path, project: Path, version: str) -> bool:
    stamp = _read_stamp(stamp_file)
    return (
        stamp is not None
        and stamp.engine == version
        and _survey(project, version, stamp).digests == stamp.digests
    )


def _import(
    project: Path, timeout: float, binary: Path, version: str, scratch: Path, stamp_file: Path
) -> None:
    before = _survey(project, version, _read_stamp(stamp_file))
    # The engine trusts these by file times, to the second, and so can keep a renamed class alive.
    for stale in (
        stamp_file,
        stamp_file.with_name(_CLASS_CACHE),
        *stamp_file.parent.glob("editor/filesystem_cache*"),
    ):
        stale.unlink(missing_ok=True)

    command = [str(binary), "--headless", "--path", str(project), "--import"]
    ending, output = run_tool(command, scratch, timeout)
    if ending.code != 0:
        advice = "; raise the target's import_timeout if it is only slow" if ending.stop else ""
        last_lines = "\n".join(output.splitlines()[-_LOG_LINES_SHOWN:])
        kind = UsageError if ending.stop else BrokenProjectError
        raise kind(f"{project}: the engine's import {ending}{advice}\n{last_lines}".strip())

    # Sources count as they were before, so an edit made during the import leads to another.
    after = _survey(project, version, before)
    written = {
        name for name in after.digests if name.endswith(_WRITTEN_BY_IMPORT) or name.startswith(".godot")
    }
    sources = {
        name for name in before.digests if not name.endswith(_WRITTEN_BY_IMPORT) and name not in written
    }
    digests = {name: before.digests[name] for name in sources} | {
        name: after.digests[name] for name in written
    }
    stats = {name: before.stats[name] for name in sources}
    stamp_file.write_text(json.dumps(vars(_Stamp(version, digests, stats))), encoding="utf-8")


def _survey(project: Path, version: str, earlier: _Stamp | None) -> _Stamp:
    stamp = _Stamp(version, {}, {})
    files = [file for file in project_files(project) if file.suffix not in _UNIMPORTED]
    for file in [*files, *project.glob(f".godot/{_CLASS_CACHE}")]:
        name, status = file.relative_to(project).as_posix(), file.stat()
        stamp.stats[name] = [status.st_size, status.st_mtime_ns, status.st_ctime_ns]
        if earlier and earlier.stats.get(name) == stamp.stats[name]:
            stamp.digests[name] = earlier.digests[name]
        else:
            with file.open("rb") as content:
                stamp.digests[name] = hashlib.file_digest(content, "sha1").hexdigest()
    imported = sorted(file.name for file in project.glob(".godot/imported/*"))
    stamp.digests[".godot/imported"] = hashlib.sha1(json.dumps(imported).encode()).hexdigest()
    return stamp


def _read_stamp(file: Path) -> _Stamp | None:
    with suppress(FileNotFoundError, ValueError, TypeError):
        return _Stamp(**json.loads(file.read_bytes()))
    return None
