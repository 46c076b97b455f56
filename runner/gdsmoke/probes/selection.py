"""Chooses the files of a project that are measured."""

import os
from collections.abc import Sequence
from fnmatch import fnmatchcase
from pathlib import Path

from gdsmoke.errors import BadKeyError
from gdsmoke.probes.scripts import BINARY_HOLDERS, SCRIPT_HOLDERS
from gdsource.files import ROOT, walk_project


def measured_names(
    project: Path, manifest_folder: Path, sources: Sequence[str], omit: Sequence[str]
) -> set[str]:
    """A path may begin at the project, with or without `res://`, or at the manifest."""
    names = {name for source in sources or ["."] for name in _files_in(project, manifest_folder, source)}
    from_manifest = Path(os.path.relpath(project, manifest_folder.resolve())).as_posix()
    patterns = [form for each in omit for form in (each.removeprefix("./"), each.rstrip("/") + "/*")]
    return {
        name
        for name in names
        if name.endswith((*SCRIPT_HOLDERS, *BINARY_HOLDERS))
        and not any(
            fnmatchcase(spelling, pattern)
            for pattern in patterns
            for spelling in (name, ROOT + name, f"{from_manifest}/{name}")
        )
    }


def _files_in(project: Path, manifest_folder: Path, source: str) -> list[str]:
    written = (project / source.removeprefix(ROOT), manifest_folder.resolve() / source)
    places = (Path(os.path.normpath(place)) for place in written)
    place = next((place for place in places if place.is_relative_to(project) and place.exists()), None)
    if place is None:
        raise BadKeyError("cov_source", f'there is no "{source}" in {project}')
    files = [place] if place.is_file() else [Path(entry.path) for _, entry in walk_project(place)]
    names = [file.relative_to(project).as_posix() for file in files]
    return [name for name in names if place != project or not name.startswith("addons/")]
