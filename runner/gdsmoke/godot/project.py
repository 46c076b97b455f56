"""A Godot project's files and settings."""

import os
import re
from collections.abc import Iterator
from pathlib import Path

from gdsmoke.errors import UsageError

_GODOT_4_CONFIG_VERSION = 5
_SECTION_OR_SETTING = re.compile(
    r"^\[(?P<section>\w+)\]|^[ \t]*(?P<key>[\w/.]+)\s*=\s*(?P<value>.*)", re.MULTILINE
)
_SILENCING = re.compile(
    r"application/run/disable_std(err|out)(\.(?!release|template|web|mobile|android|ios).*)?"
)


def project_files(project: Path) -> Iterator[Path]:
    """The files that the engine sees: not hidden ones, nor those under a `.gdignore` or another project."""
    visited = set()
    for folder, subfolders, names in os.walk(project, followlinks=True):
        here = Path(folder)
        ignored = here != project and (".gdignore" in names or "project.godot" in names)
        if ignored or here.resolve() in visited:
            subfolders.clear()
            continue
        visited.add(here.resolve())
        subfolders[:] = sorted(name for name in subfolders if not name.startswith("."))
        yield from (here / name for name in sorted(names) if name[0] != "." and (here / name).is_file())


def read_source(path: Path) -> str:
    """Whether the bytes are valid is for the engine to say."""
    return path.read_text(encoding="utf-8-sig", errors="replace")


def read_settings(project: Path) -> dict[str, str]:
    """One-line settings by their full names, such as `application/run/main_scene`, without quotes."""
    settings = {}
    for file in filter(Path.is_file, (project / "project.godot", project / "override.cfg")):
        section = ""
        for found in _SECTION_OR_SETTING.finditer(read_source(file)):
            if found["section"]:
                section = found["section"] + "/"
            else:
                settings[section + found["key"]] = found["value"].partition(";")[0].strip().strip('"')
    return settings


def silencing_settings(settings: dict[str, str]) -> list[str]:
    """The settings that would hide errors or markers from us."""
    return [
        name for name, value in settings.items() if _SILENCING.fullmatch(name) and value not in ("false", "0")
    ]


def require_godot_4(project: Path) -> None:
    version = read_settings(project).get("config_version", "")
    if version.isdecimal() and int(version) < _GODOT_4_CONFIG_VERSION:
        raise UsageError(f"{project / 'project.godot'} is a Godot 3 project, and gdsmoke needs Godot 4")
