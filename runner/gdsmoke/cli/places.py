"""Finds the project that a command was given, as a folder or as its project.godot."""

from pathlib import Path

from gdsmoke.errors import UsageError
from gdsmoke.process.quoting import shell_line


def project_at(path: Path, *command: str) -> Path:
    """The words of the command go into the hint."""
    folder = path.parent if path.name == "project.godot" else path
    if not (folder / "project.godot").is_file():
        nearby = next((file.parent for file in sorted(folder.glob("*/project.godot"))), None)
        hint = f"; try `{shell_line(['gdsmoke', *command, str(nearby)])}`" if nearby else ""
        raise UsageError(f"there is no project.godot in {folder.absolute()}{hint}")
    return folder
