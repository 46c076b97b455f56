"""gdsmoke does not build C#, so it makes sure that nobody takes an old build for the code on disk."""

import re
from pathlib import Path

from gdsmoke.errors import UsageError
from gdsmoke.godot.data_folder import ASSEMBLIES, data_folder
from gdsource.files import walk_project

_NEEDS_DOTNET = (
    "C# needs the .NET build of Godot and a build of the project (dotnet build), "
    "and this engine cannot load C# scripts"
)


def check_csharp(project: Path, version: str) -> list[str]:
    """Gives the notes that every run of a C# project must show, and refuses one that is not built."""
    sources = _sources(project)
    if not sources:
        return []
    if ".mono" not in version:
        return [f"{project} has C# scripts, and none of them was run: {_NEEDS_DOTNET}"]
    assembly, newest = _assembly(project), max(sources, key=_date)
    if assembly is None:
        raise UsageError(
            f"{project} has C# scripts and is not built; gdsmoke does not build C#, so run: dotnet build"
        )
    if _date(newest) > _date(assembly):
        raise UsageError(
            f"{newest} is newer than {assembly}, so the rows would run old code; "
            "gdsmoke does not build C#, so run: dotnet build --no-incremental"
        )
    return [f"gdsmoke does not build C#: the rows ran {assembly}, which is newer than the project's C# files"]


def explain_csharp(errors: str, version: str) -> list[str]:
    """Says why a red process could not load the C# script that it names."""
    return [_NEEDS_DOTNET] if ".mono" not in version and re.search(r"res://.*\.cs\b", errors) else []


def _sources(project: Path) -> list[Path]:
    """Lists the C# files of a project that has a `.csproj`. Others have only an add-on's unused C#."""
    own = list(project.glob("*.csproj"))
    files = (
        [Path(entry) for path, entry in walk_project(project) if path.endswith((".cs", ".csproj"))]
        if own
        else []
    )
    others = [file.parent for file in files if file.suffix == ".csproj" and file not in own]
    scripts = [file for file in files if file.suffix == ".cs" and not any(map(file.is_relative_to, others))]
    return [*scripts, *own] if scripts else []


def _assembly(project: Path) -> Path | None:
    """Gives the newest assembly that a build has left where the engine looks for it."""
    built = data_folder(project).glob(f"{ASSEMBLIES}/*.dll")
    names = {each.stem for each in project.glob("*.csproj")}
    assemblies = sorted(built, key=lambda each: (each.stem in names, each.stat().st_mtime))
    return assemblies[-1] if assemblies else None


def _date(file: Path) -> int:
    return file.stat().st_mtime_ns
