"""What a row adds to the pack: the test scripts that the preset left out, and the files of a mount."""

from collections.abc import Iterable
from pathlib import PurePosixPath

from gdsmoke.godot.exporting.packs import Pack
from gdsmoke.godot.mounts import Changes
from gdsource.files import ROOT
from gdsource.project import Project

_TEST_FILES = (".gd", ".tscn")
_CONVERTED = (".tres", ".tscn")


def left_out_tests(project: Project, pack: Pack, starts: Iterable[str]) -> list[str]:
    """Gives the scripts and scenes that a row begins in, their bases, and those that were left out with them.

    Whatever else they name is not supplied, since the game may need it too and would then lack it.
    """
    named = [path.removeprefix(ROOT).rstrip("/") for start in starts for path in project.lineage(start)]
    lacking = [name for name in named if name and not pack.has(name)]
    if not lacking:
        return []
    packed_folders = {folder for name in pack.names for folder in PurePosixPath(name).parents}
    folders = {_left_out_folder(name, packed_folders) for name in lacking}

    def belongs(name: str) -> bool:
        if any(PurePosixPath(name).is_relative_to(folder) for folder in folders):
            return True
        return any(pack.preset.shares_an_exclusion(name, start) for start in lacking)

    names = (path.removeprefix(ROOT) for path in project.files if path.endswith(_TEST_FILES))
    return [name for name in names if not pack.has(name) and belongs(name)]


def as_packed(changes: Changes, pack: Pack) -> Changes:
    """Gives the changes as an export would have made them, so what the preset leaves out stays out."""
    packed: Changes = {}
    for name, content in changes.items():
        if content is None:
            packed |= {each: None for each in (name, f"{name}.remap") if each in pack.names}
        elif not _would_be_packed(name, pack):
            continue
        elif name.endswith(_CONVERTED) and name not in pack.names:
            # A listing of the folder must still show the .remap that a player's build has.
            hidden = f".godot/mounted/{name}"
            packed |= {hidden: content, f"{name}.remap": f'[remap]\npath="{ROOT}{hidden}"\n'.encode()}
        else:
            packed |= {name: content} | ({f"{name}.remap": None} if f"{name}.remap" in pack.names else {})
    return packed


def _would_be_packed(name: str, pack: Pack) -> bool:
    is_wanted = name.endswith((*_CONVERTED, ".json")) or pack.preset.includes(name)
    return pack.has(name) or (is_wanted and not pack.preset.excludes(name))


def _left_out_folder(name: str, packed_folders: set[PurePosixPath]) -> PurePosixPath:
    """Gives the outermost folder around the path of which the pack has nothing, or else the path itself."""
    path = PurePosixPath(name)
    shared = {PurePosixPath("addons"), *packed_folders}
    return min((each for each in path.parents if each not in shared), default=path)
