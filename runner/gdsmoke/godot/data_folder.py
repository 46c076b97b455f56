"""Where the engine keeps what it makes of a project."""

from pathlib import Path

from gdsource.settings import read_config

# A C# build puts its assemblies in this part of the data folder.
ASSEMBLIES = "mono/temp/bin/Debug"


def data_folder(project: Path) -> Path:
    settings = read_config(project / "project.godot").values
    hidden = settings.get("application/config/use_hidden_project_data_directory", True)
    return project / (".godot" if hidden else "godot")
