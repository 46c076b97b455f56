"""The environment that keeps one process's files apart from the user's and from other processes'."""

import sys
from collections.abc import Mapping
from pathlib import Path

# With a display, the engine may open a dialog and wait. The rest would mislead a pytest in the process.
_DROPPED = ("DISPLAY", "WAYLAND_DISPLAY", "PYTEST_CURRENT_TEST", "PYTEST_XDIST_WORKER")


def isolated_environment(
    users: Mapping[str, str], home: Path, *, engine: bool, platform: str = sys.platform
) -> dict[str, str]:
    """A command keeps the user's settings and caches, which its tools may need. The engine gets its own."""
    private = ["TMPDIR", "TEMP", "TMP", "XDG_DATA_HOME"]
    if engine:
        private += {"win32": ["APPDATA", "LOCALAPPDATA"], "darwin": ["HOME"]}.get(platform, [])
        private += ["XDG_CONFIG_HOME", "XDG_CACHE_HOME"]
    inherited = {name: value for name, value in users.items() if name not in _DROPPED}
    python = {"PYTHONDONTWRITEBYTECODE": "1", "PYTHONUNBUFFERED": "1", "PYTHONIOENCODING": "utf-8"}
    return inherited | python | dict.fromkeys(private, str(home))
