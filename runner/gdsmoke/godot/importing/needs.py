"""Decides which changes need an import, and which assets it must make afresh. It touches no file."""

from gdsmoke.godot.importing.facts import Role
from gdsmoke.godot.importing.state import EditorCode, State
from gdsmoke.godot.importing.suffixes import (
    BUILT_IN_ASSETS,
    LIBRARY_SUFFIXES,
    NEVER_ASSETS,
    suffix_of,
    wholes_of,
)
from gdsmoke.godot.importing.survey import Change, Survey


def seen_suffixes(survey: Survey) -> dict[str, bool]:
    imported = {suffix_of(path) for path in assets_of(survey)}
    return {suffix: suffix in imported for suffix in map(suffix_of, survey.files)}


def assets_of(survey: Survey) -> dict[str, str]:
    """Gives the role of each asset's `.import` file, or none for an asset that still lacks one."""
    files = survey.files
    roles = {
        path: sidecar.role if (sidecar := files.get(f"{path}.import")) else Role.NONE
        for path in files
        if f"{path}.import" in files or suffix_of(path) in BUILT_IN_ASSETS
    }
    return {path: role for path, role in roles.items() if role != Role.KEPT}


def is_asset(path: str, survey: Survey) -> bool:
    if sidecar := survey.get(f"{path}.import"):
        return sidecar.role != Role.KEPT
    return suffix_of(path) in BUILT_IN_ASSETS


def needs_import(change: Change, state: State, survey: Survey) -> bool:
    path, old, new = change
    return (
        path in state.code.files
        or suffix_of(path) == ".import"
        or is_asset(path, survey)
        or any(map(state.suffixes.get, wholes_of(path)))
        or changes_caches(change, survey)
        or path in state.failures.files
        or (new is not None and new.role == Role.LFS_POINTER)
        or (old is None and _may_be_wanted(path, state))
        or (new is None and suffix_of(path) in LIBRARY_SUFFIXES)
    )


def changes_caches(change: Change, survey: Survey) -> bool:
    """Says whether the engine's lists of classes, uids and extensions may be different after this change."""
    path, old, new = change
    if old and new:
        return old.fact != new.fact
    file = old or new
    return bool(file and file.role == Role.LISTED) or survey.get(f"{path}.uid") is not None


def _may_be_wanted(path: str, state: State) -> bool:
    """Says whether a plugin may import a new file, or the last import missed it."""
    suffix = suffix_of(path)
    # What the engine did with other files of this suffix outranks any guess.
    may_be_asset = state.suffixes.get(suffix, suffix not in NEVER_ASSETS or suffix in state.code.suffixes)
    is_missed = any(path.rpartition("/")[2] in error for error in state.failures.errors)
    return may_be_asset or is_missed or suffix in LIBRARY_SUFFIXES


def made_by(code: EditorCode) -> set[str]:
    """Gives the roles of the assets that the project's own importers have a hand in."""
    return {Role.CUSTOM, Role.SCENE} if code.changes_scenes else {Role.CUSTOM}
