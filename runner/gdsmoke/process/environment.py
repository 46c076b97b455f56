"""The environment that keeps one process's files apart from the user's and from other processes'."""

import sys
from collections.abc import Iterator, Mapping
from pathlib import Path

# With a display, the engine may open a dialog and wait. The rest would mislead a pytest in the process.
_DROPPED = ("DISPLAY", "WAYLAND_DISPLAY", "PYTEST_CURRENT_TEST", "PYTEST_XDIST_WORKER")

# Each of these is where a base folder lies when its variable is not set, from the user's home.
_BASE_FOLDERS = {
    "XDG_DATA_HOME": ".local/share",
    "XDG_CONFIG_HOME": ".config",
    "XDG_STATE_HOME": ".local/state",
}
# Launchers look for the programs that they start in the very folders that become private. Each has a
# variable of its own for that place, which is given here with its base folder and its name in there.
_LAUNCHER_FOLDERS = {
    "MISE_DATA_DIR": ("XDG_DATA_HOME", "mise"),
    "MISE_CONFIG_DIR": ("XDG_CONFIG_HOME", "mise"),
    "MISE_STATE_DIR": ("XDG_STATE_HOME", "mise"),
    "FLATPAK_USER_DIR": ("XDG_DATA_HOME", "flatpak"),
    "UV_PYTHON_INSTALL_DIR": ("XDG_DATA_HOME", "uv/python"),
}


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
    return dict(_launcher_folders(users, platform)) | inherited | python | dict.fromkeys(private, str(home))


def _launcher_folders(users: Mapping[str, str], platform: str) -> Iterator[tuple[str, str]]:
    home = users.get("USERPROFILE" if platform == "win32" else "HOME")
    bases = {variable: home and f"{home}/{place}" for variable, place in _BASE_FOLDERS.items()}
    if platform == "win32":
        bases["XDG_DATA_HOME"] = users.get("LOCALAPPDATA")
    for variable, (base_variable, name) in _LAUNCHER_FOLDERS.items():
        if (base := users.get(base_variable) or bases[base_variable]) and Path(base, name).is_dir():
            yield variable, str(Path(base, name))
