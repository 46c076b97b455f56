"""Does for a Godot target what must happen once before any row: its revision, its import and its probes."""

from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, TypeVar

from gdsmoke.errors import BadKeyError, UsageError
from gdsmoke.godot.csharp import check_csharp
from gdsmoke.godot.data_folder import data_folder, take_imported_assets
from gdsmoke.godot.engine import engine_version
from gdsmoke.godot.importing import BrokenProjectError, ImportLock, ensure_imported
from gdsmoke.godot.overrides import start_obstacles
from gdsmoke.godot.project import require_godot_4
from gdsmoke.targets.base import Preparation

if TYPE_CHECKING:
    from gdsmoke.targets.godot import PreparedGodot

_Godot = TypeVar("_Godot", bound="PreparedGodot")


def prepared(godot: _Godot, preparation: Preparation) -> _Godot:
    require_godot_4(godot.source)
    version = engine_version(godot.engine, preparation.scratch, preparation.cache)
    godot = replace(godot, version=version, notes=tuple(check_csharp(godot.source, version)))
    if godot.target.revision:
        godot = _at_revision(godot, godot.target.revision, preparation)
        preparation = replace(preparation, coverage=False)  # Its lines are not those of the user's files.
    if godot.target.imports:
        godot = _with_import(godot, preparation)
    godot = replace(
        godot,
        lock=ImportLock.of(data_folder(godot.run_folder), godot.target.import_timeout),
        start_problems=tuple(start_obstacles(godot.engine, godot.run_folder, preparation.scratch)),
    )
    is_measured = preparation.coverage and (godot.target.cov_source or not preparation.has_reference)
    return _with_probes(godot, preparation) if is_measured and not godot.failure else godot


def _at_revision(godot: _Godot, name: str, preparation: Preparation) -> _Godot:
    from gdsmoke.godot.copies import private_copy
    from gdsmoke.godot.revisions import find_revision

    revision, imports = find_revision(godot.source, name), godot.target.imports
    lease = private_copy(godot.source, preparation.cache, f"revision {godot.version}", own_import=imports)
    copy = preparation.cleanup.enter_context(lease)
    take_imported_assets(godot.source, copy.root)
    notes = revision.lay_over(copy)
    return replace(godot, source=copy.root, run_folder=copy.root, notes=(*godot.notes, *notes))


def _with_probes(godot: _Godot, preparation: Preparation) -> _Godot:
    from gdsmoke.probes.measuring import Measuring
    from gdsmoke.probes.probed_copy import probed_copy
    from gdsmoke.probes.selection import measured_names

    target = godot.target
    try:
        names = measured_names(godot.source, target.folder, target.cov_source, target.cov_omit)
    except BadKeyError as error:
        raise UsageError(f'target "{target.name}", {error}') from None
    lease = probed_copy(godot.run_folder, preparation.cache, f"coverage {target.name}", names)
    with godot.in_use(lambda: None):
        probed = preparation.cleanup.enter_context(lease)
    measuring = Measuring(godot.source, probed, preparation.scratch / "coverage" / target.name)
    return replace(godot, run_folder=probed.copy.root, measuring=measuring)


def _with_import(godot: _Godot, preparation: Preparation) -> _Godot:
    folder = _folder_to_import(godot, preparation)
    try:
        imported = ensure_imported(folder, godot.editor(preparation), source=godot.source)
    except BrokenProjectError as error:
        return replace(godot, failure=str(error))
    return replace(
        godot, run_folder=folder, imported=imported, notes=(*godot.notes, *imported.failures.summary)
    )


def _folder_to_import(godot: _Godot, preparation: Preparation) -> Path:
    """A project holds one engine's import, so each further engine of a run gets a copy."""
    if godot.target.revision or (
        not godot.target.is_copied
        and preparation.importers.setdefault(godot.run_folder, godot.version) == godot.version
    ):
        return godot.run_folder
    from gdsmoke.godot.copies import private_copy

    lease = private_copy(godot.run_folder, preparation.cache, f"engine {godot.version}", own_import=True)
    root = preparation.cleanup.enter_context(lease).root
    if godot.target.is_copied:
        take_imported_assets(godot.run_folder, root)
    return root
