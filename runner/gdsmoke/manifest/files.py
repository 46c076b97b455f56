"""The files and folders that a row names."""

import glob
from collections.abc import Sequence
from dataclasses import replace
from fnmatch import fnmatchcase
from pathlib import Path, PurePath, PurePosixPath

from gdsmoke.errors import BadKeyError
from gdsmoke.godot.mounts import Mount, to_remove
from gdsmoke.manifest.model import ROOT_PLACEHOLDER, ProcessSettings
from gdsource.files import SIDECAR_SUFFIXES


def is_glob(pattern: str) -> bool:
    return any(character in pattern for character in "*?[")


def match_files(folder: Path, pattern: str, exclude: Sequence[str], key: str) -> list[PurePosixPath]:
    """Gives paths relative to the folder, in the same order on every machine."""
    if (folder / pattern).is_file():
        return [PurePosixPath(pattern)]
    found = [
        PurePosixPath(Path(path).as_posix())
        for path in glob.glob(pattern, root_dir=folder, recursive=True)  # noqa: PTH207 (skips hidden folders)
        if (folder / path).is_file() and not path.endswith(SIDECAR_SUFFIXES)
    ]
    kept = [path for path in found if not any(excludes(each, path) for each in exclude)]
    if not kept:
        cause = "exclude removes every match of" if found else f"no file in {folder} matches"
        raise BadKeyError(key, f'{cause} "{pattern}"')
    return sorted(kept)


def with_mount(process: ProcessSettings, mount: str, projects: list[Path]) -> ProcessSettings:
    """The mounted folder is also the base of the data root, so that a reference sees the same files."""
    name = PurePosixPath(mount.removeprefix("res://"))
    if not projects:
        raise BadKeyError("mount", "it needs a target with a Godot project")
    if name.is_absolute() or ".." in name.parts or not (projects[0] / name).is_dir():
        raise BadKeyError("mount", f"there is no folder {mount} inside {projects[0]}")
    data = replace(process.data, base=projects[0] / name)
    return replace(process, data=data, mount=Mount(name.as_posix(), data.root, data.remove))


def check_data_root(process: ProcessSettings, folder: Path) -> None:
    for key, path in (("base", process.data.base), ("root", process.data.root)):
        if path and not path.is_dir():
            raise BadKeyError(key, f"there is no folder {path}")
    layers = process.data.layers
    _check_removals(process.data.remove, layers)
    for key, words in (
        ("args", process.args),
        ("engine_args", process.engine_args),
        ("env", process.env.values()),
    ):
        for other in (found[1] for word in words for found in ROOT_PLACEHOLDER.finditer(word)):
            if other and not (folder / other).is_dir():
                raise BadKeyError(key, f"there is no folder {folder / other}")
            if not other and not layers:
                raise BadKeyError(key, "{root} needs a root or a base")


def _check_removals(patterns: Sequence[str], layers: list[Path]) -> None:
    for pattern in patterns:
        if PurePath(pattern).is_absolute() or ".." in PurePath(pattern).parts or not PurePath(pattern).parts:
            raise BadKeyError("remove", f'"{pattern}" must be a path inside the data root')
        if any("**" in part and part != "**" for part in PurePath(pattern).parts):
            raise BadKeyError("remove", f'in "{pattern}", ** must stand alone between slashes')
        if not any(to_remove(layer, pattern) for layer in layers):
            raise BadKeyError("remove", f'nothing in base or root matches "{pattern}"')


def excludes(pattern: str, path: PurePosixPath) -> bool:
    spellings = (pattern, pattern.replace("**/", ""), pattern.rstrip("/") + "/*")
    return fnmatchcase(path.name, pattern) or any(fnmatchcase(str(path), each) for each in spellings)
