"""Where the engine keeps what it makes of a project."""

import shutil
from contextlib import suppress
from pathlib import Path

from gdsource.settings import read_config

# A C# build puts its assemblies in this part of the data folder.
ASSEMBLIES = "mono/temp/bin/Debug"


def data_folder(project: Path) -> Path:
    settings = read_config(project / "project.godot").values
    hidden = settings.get("application/config/use_hidden_project_data_directory", True)
    return project / (".godot" if hidden else "godot")


def take_imported_assets(project: Path, copy: Path) -> None:
    """Spares a new copy the import of each asset. The engine keeps only those whose checksums still hold."""
    if not data_folder(copy).exists():
        with suppress(OSError):
            shutil.copytree(data_folder(project) / "imported", data_folder(copy) / "imported")
