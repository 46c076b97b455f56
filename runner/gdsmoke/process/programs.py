"""Finds the program that a user named, as their shell would."""

import os
import shutil
import sys
from pathlib import Path


def names_a_path(name: str) -> bool:
    return "/" in name or os.sep in name


def find_program(name: str | Path) -> str | None:
    """Looks on PATH for a bare name. On Windows the extension may be left out, of a path too."""
    if sys.platform != "win32":
        return shutil.which(name)
    # Before Python 3.12, `which` adds no extension to a path.
    extensions = list(filter(None, os.environ.get("PATHEXT", ".COM;.EXE;.BAT;.CMD").lower().split(";")))
    name = str(name)
    if name.lower().endswith(tuple(extensions)) or not names_a_path(name):
        return shutil.which(name)
    return next(filter(None, (shutil.which(name + extension) for extension in extensions)), None)
