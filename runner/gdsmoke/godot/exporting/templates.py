"""Finds the export templates that belong to an engine."""

import os
import platform
import re
import sys
from pathlib import Path

from gdsmoke.godot.exporting import Build
from gdsmoke.process.tools import run_tool

_HOW_TO_GET = (
    "install the templates in the editor, under Editor > Manage Export Templates, "
    "or on Debian the packages godot-template-debug and godot-template-release, or set the target's template"
)
_TIMEOUT = 20


class NoTemplateError(Exception):
    """The message says what is missing, and how to get it."""


def find_template(build: Build, named: Path | None, engine: Path, version: str, scratch: Path) -> Path:
    """`named` is a template, or a folder that holds both."""
    candidates = _candidates(build, named, engine, version)
    template = next((file for file in candidates if file.is_file()), None)
    if template is None:
        folders = " or ".join(dict.fromkeys(str(file.parent) for file in candidates))
        raise NoTemplateError(f"there is no {build} export template in {folders}; {_HOW_TO_GET}")
    ending, output = run_tool([str(template), "--headless", "--version"], scratch, _TIMEOUT)
    found = re.search(r"(?m)^\d+\.\d+\.\S+", output)
    if not found or _release_name(found[0]) != _release_name(version):
        what = f"is of Godot {found[0]}" if found else f"{ending} when it was asked for its version"
        raise NoTemplateError(f"the template {template} {what}, and the engine is {version}; {_HOW_TO_GET}")
    return template


def _candidates(build: Build, named: Path | None, engine: Path, version: str) -> list[Path]:
    if named and not named.is_dir():
        return [named]
    processor = "arm64" if platform.machine().lower() in ("aarch64", "arm64") else "x86_64"
    official = f"windows_{build}_{processor}.exe" if sys.platform == "win32" else f"linux_{build}.{processor}"
    beside = engine.resolve().parent
    installed = [
        data / "export_templates" / _release_name(version)
        for data in (beside / "editor_data", _editor_data())
    ]
    folders = [named] if named else [*installed, engine.parent, beside]
    return [folder / name for folder in folders for name in (official, f"godot-template-{build}")]


def _editor_data() -> Path:
    if sys.platform == "win32":
        return Path(os.environ.get("APPDATA", ""), "Godot")
    return Path(os.environ.get("XDG_DATA_HOME") or Path.home() / ".local/share", "godot")


def _release_name(version: str) -> str:
    """Turns `4.6.3.stable.mono.official.abc` into `4.6.3.stable.mono`, as the editor names its folders."""
    found = re.match(r"[\d.]+[a-z]+\d*(?:\.mono)?", version)
    return found[0] if found else version
