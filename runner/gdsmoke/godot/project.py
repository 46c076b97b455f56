"""The settings with which gdsmoke cannot run a project."""

import re
from pathlib import Path

from gdsmoke.errors import UsageError
from gdsource.settings import read_project_config

_GODOT_4_CONFIG_VERSION = 5
_SILENCING = re.compile(
    r"application/run/disable_std(err|out)(\.(?!release|template|web|mobile|android|ios).*)?"
)


def silencing_settings(settings: dict[str, object]) -> list[str]:
    """Gives the names of the settings that would hide errors or markers from us."""
    return [name for name, value in settings.items() if _SILENCING.fullmatch(name) and value]


def require_godot_4(project: Path) -> None:
    version = read_project_config(project).values.get("config_version")
    if isinstance(version, int) and version < _GODOT_4_CONFIG_VERSION:
        raise UsageError(f"{project / 'project.godot'} is a Godot 3 project, and gdsmoke needs Godot 4")
