"""The engine's import: whether a project needs one, running it, and what its errors explain.

`survey` finds what changed and `needs` decides whether that matters. `passes` runs the editor, after `stale`
has cleared what the engine would wrongly keep. Nothing is remembered in the process between calls.
"""

from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import cache
from pathlib import Path

from gdsmoke.errors import UsageError
from gdsmoke.godot.data_folder import data_folder
from gdsmoke.godot.engine import require_import_flag
from gdsmoke.godot.importing.editor import BrokenProjectError, Editor
from gdsmoke.godot.importing.editor_settings import describe_tools
from gdsmoke.godot.importing.failures import Failures
from gdsmoke.godot.importing.lock import ImportLock
from gdsmoke.godot.importing.needs import needs_import
from gdsmoke.godot.importing.state import State, read_state, write_state
from gdsmoke.godot.importing.survey import Survey, take_survey

__all__ = ["BrokenProjectError", "Editor", "ImportLock", "Imported", "content_digest", "ensure_imported"]


@dataclass(frozen=True)
class Imported:
    failures: Failures = field(default_factory=Failures)
    content_digest: str = ""


def ensure_imported(project: Path, editor: Editor, *, source: Path | None = None) -> Imported:
    """Imports the project if a verdict could depend on it. With nothing to do, it reads no unchanged file.

    `source` is the user's folder, of which `project` may be a copy.
    """
    version, announce = editor.version, editor.announce
    require_import_flag(editor.binary, version)
    data = data_folder(project)
    lock = ImportLock.of(data, editor.timeout)
    waiting = cache(lambda: announce(f"Waiting for another run in {project} ..."))
    try:
        with lock.shared(waiting):
            state, survey, is_current = _check(project, data, version, None)
        if not is_current:
            with lock.exclusive(waiting):
                state, survey, is_current = _check(project, data, version, survey)
                if not is_current:
                    from gdsmoke.godot.importing.passes import run_import

                    name = project if source in (None, project) else f"a private copy of {source}"
                    announce(f"Importing {name} ...")
                    state = run_import(project, data, editor, state, survey)
    except OSError as error:
        place = error.filename or data
        raise UsageError(f"{place}: {error.strerror}, so the project cannot be imported") from None
    return Imported(state.failures, state.survey.content_digest)


def content_digest(project: Path) -> str:
    """Gives the digest of `Imported` without an import. It reads every file that no import has recorded."""
    data = data_folder(project)
    return take_survey(project, data, read_state(data).survey).content_digest


def _check(project: Path, data: Path, version: str, recent: Survey | None) -> tuple[State, Survey, bool]:
    state = read_state(data)
    survey = take_survey(project, data, recent or state.survey)
    is_current = (
        state.tools == describe_tools(state.suffixes, version)
        and survey.output_digests == state.survey.output_digests
        and not any(needs_import(change, state, survey) for change in survey.changes_since(state.survey))
    )
    if is_current and survey != state.survey:
        state = replace(state, survey=survey)
        with suppress(OSError):  # The record only spares the next run from reading the same files.
            write_state(data, state)
    return state, survey, is_current
