"""Keeps what gdsmoke knows of files between runs, so that it need not read them again."""

import json
import os
import sys
import time
from contextlib import suppress
from pathlib import Path
from typing import Any

# No file has this signature, so a file that is recorded with it is read again.
UNSETTLED = ""

_SECOND = 10**9
_MOST_WAITS = 200 if sys.platform == "win32" else 0


def signature(status: os.stat_result) -> str:
    """Gives text that changes whenever the file does. The change time shows an edit that kept the date."""
    return f"{status.st_size} {status.st_mtime_ns} {status.st_ctime_ns}"


def settled_signature(status: os.stat_result, now_ns: int) -> str:
    """Gives the signature, unless the file is so new that a second edit could fall in the same clock tick."""
    tick = _SECOND // 50 if status.st_mtime_ns % _SECOND else 2 * _SECOND
    recent = abs(now_ns - status.st_ctime_ns) < tick or abs(now_ns - status.st_mtime_ns) < tick
    return UNSETTLED if recent else signature(status)


def read_cache(file: Path) -> dict[str, Any]:
    """A record that is missing or damaged is empty, since all that it held can be found out again."""
    with suppress(OSError, ValueError):
        record = json.loads(file.read_bytes())
        if isinstance(record, dict):
            return record
    return {}


def write_cache(file: Path, record: dict[str, Any]) -> None:
    replace_text(file, json.dumps(record))


def replace_text(file: Path, text: str) -> None:
    """Replaces the file in one step, so that a reader never sees half of it."""
    draft = file.with_name(f".{file.name}.{os.urandom(4).hex()}")
    try:
        draft.write_text(text, encoding="utf-8", errors="replace", newline="\n")
        _replace(draft, file)
    finally:
        draft.unlink(missing_ok=True)


def _replace(draft: Path, file: Path) -> None:
    """Windows refuses to replace a file while another run, or a virus scanner, is reading it."""
    for _ in range(_MOST_WAITS):
        with suppress(PermissionError):
            draft.replace(file)
            return
        time.sleep(0.01)
    draft.replace(file)
