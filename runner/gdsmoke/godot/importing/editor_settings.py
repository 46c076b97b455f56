"""The import's own editor settings, which take from the user's only the paths to Blender and FBX2glTF."""

import json
import os
import sys
from collections.abc import Collection, Mapping
from pathlib import Path

from gdsmoke.godot.engine import version_numbers

_CONVERTED_SUFFIXES = (".blend", ".fbx")
_PATH_SETTINGS = (
    "filesystem/import/blender/blender_path",
    "filesystem/import/blender/blender3_path",
    "filesystem/import/fbx/fbx2gltf_path",
)
_OWN_SETTINGS = (
    # With no port, Blender is started for each file, and the one that serves an open editor is left alone.
    "filesystem/import/blender/rpc_port = 0",
    # Each asset logs three lines, and once the log is full, at 10,000 by default, the editor all but stops.
    "run/output/max_lines = 100000000",
)


def describe_tools(suffixes: Collection[str], version: str) -> str:
    """Names the programs on which the import of a project with files of these suffixes depends."""
    paths = converters_for(suffixes, version).values()
    return " ".join([version, *(path for path in paths if os.access(path, os.F_OK))])


def converters_for(suffixes: Collection[str], version: str) -> dict[str, str]:
    """Reads the settings that this engine would: its own, or else those of the latest version before it."""
    if not any(suffix in suffixes for suffix in _CONVERTED_SUFFIXES):
        return {}
    from gdsource.resources.syntax import read_document_file

    for name in _file_names(version):
        file = _settings_folder(os.environ) / name
        if file.is_file():
            resource = read_document_file(file).resource
            values = resource.properties if resource else {}
            return {key: path for key in _PATH_SETTINGS if isinstance(path := values.get(key), str) and path}
    return {}


def write_settings(converters: dict[str, str], version: str, environment: Mapping[str, str]) -> None:
    """Writes the editor settings of an engine that has this private environment."""
    lines = [f"{key} = {json.dumps(path, ensure_ascii=False)}" for key, path in converters.items()]
    file = _settings_folder(environment) / _file_names(version)[0]
    file.parent.mkdir(parents=True, exist_ok=True)
    head = '[gd_resource type="EditorSettings" format=3]\n\n[resource]'
    file.write_text("\n".join([head, *lines, *_OWN_SETTINGS, ""]), encoding="utf-8")


def _file_names(version: str) -> list[str]:
    """Each version since 4.3 has a file of its own."""
    own = [f"editor_settings-4.{minor}.tres" for minor in range(version_numbers(version)[1], 2, -1)]
    return [*own, "editor_settings-4.tres"]


def _settings_folder(environment: Mapping[str, str]) -> Path:
    home = Path(environment.get("HOME", "."))
    if sys.platform == "win32":
        return Path(environment.get("APPDATA", "."), "Godot")
    if sys.platform == "darwin":
        return home / "Library/Application Support/Godot"
    config = Path(environment.get("XDG_CONFIG_HOME", ""))
    return (config if config.is_absolute() else home / ".config") / "godot"
