"""Imports a project, in as many passes as make progress."""

from dataclasses import dataclass, replace
from pathlib import Path

from gdsmoke.errors import UsageError
from gdsmoke.godot.importing import stale
from gdsmoke.godot.importing.diagnosis import diagnose, leftovers
from gdsmoke.godot.importing.editor import BrokenProjectError, Editor
from gdsmoke.godot.importing.editor_code import find_editor_code
from gdsmoke.godot.importing.editor_settings import converters_for, describe_tools
from gdsmoke.godot.importing.facts import Role
from gdsmoke.godot.importing.log import ImportLog
from gdsmoke.godot.importing.needs import changes_caches, is_asset, made_by, seen_suffixes
from gdsmoke.godot.importing.outputs import CACHES, Products
from gdsmoke.godot.importing.state import State, write_state
from gdsmoke.godot.importing.suffixes import suffix_of
from gdsmoke.godot.importing.survey import Change, Survey, take_survey
from gdsmoke.process.ending import Ending
from gdsource.files import GENERATED_SUFFIXES
from gdsource.settings import read_project_config

MOST_PASSES = 4


@dataclass(frozen=True)
class _Pass:
    ending: Ending
    log: ImportLog
    state: State
    # A plugin or the user made these changes while it ran, and it did not take them in.
    late: list[Change]
    progressed: bool

    @property
    def had_plugin_errors(self) -> bool:
        return bool(self.log.errors) and not self.log.scripts.isdisjoint(self.state.code.files)

    @property
    def reason_to_repeat(self) -> str:
        if self.ending.stop:
            return ""
        if self.late:
            return f"{self.late[0].path} changed meanwhile"
        if not self.progressed:
            return ""
        if self.ending.code != 0:
            return f"the editor {self.ending}"
        files = self.state.survey.files
        failed = any(files[path].role != Role.LFS_POINTER for path in self.log.failed if path in files)
        return "its errors may come of what was not imported yet" if failed or self.had_plugin_errors else ""


def run_import(project: Path, data: Path, editor: Editor, state: State, survey: Survey) -> State:
    """Takes the project from the recorded `state` to what the `survey` found, and records the outcome."""
    write_state(data, replace(state, tools=""))
    changes = list(survey.changes_since(state.survey))
    if state.tools:
        for sentence in leftovers(changes, survey):
            editor.announce(f"  {sentence}")
    settings = read_project_config(project).values
    if not state.tools or not settings.get("editor/import/reimport_missing_imported_files", True):
        stale.discard_scan_indexes(data)

    last = _run_pass(project, data, editor, survey, changes, state.code.importers)
    for _ in range(MOST_PASSES - 1):
        if not last.reason_to_repeat:
            break
        editor.announce(f"  another pass, since {last.reason_to_repeat}")
        # A plugin that failed to load had no hand in the assets that were imported meanwhile.
        importers = "" if last.had_plugin_errors else last.state.code.importers
        last = _run_pass(project, data, editor, last.state.survey, last.late, importers)
    _require_success(project, last)

    # If changes still came too late, the import stays unfinished, and the next run takes it up.
    state = replace(
        last.state, tools="" if last.late else describe_tools(last.state.suffixes, editor.version)
    )
    write_state(data, state)
    return state


def _run_pass(
    project: Path, data: Path, editor: Editor, before: Survey, changes: list[Change], importers: str
) -> _Pass:
    """`importers` is the digest of the importers that made the present products."""
    code, earlier_products = find_editor_code(project, before), Products(data).names()
    stale.discard_products(
        project, data, before, changes, set() if code.importers == importers else made_by(code)
    )
    if stale.would_be_overlooked(project, data, before, changes):
        stale.discard_scan_indexes(data)

    ending, log = editor.run(project, converters_for(seen_suffixes(before), editor.version))

    after, products = take_survey(project, data, before), Products(data)
    state = State("", after, code, seen_suffixes(after), diagnose(after, products, log))
    meanwhile, handled = list(after.changes_since(before)), {change.path for change in changes}
    late = [change for change in meanwhile if _is_late(change, state, products, handled)]
    progressed = (
        not products.names() <= earlier_products
        or any(after.output_digests.get(name) != before.output_digests.get(name) for name in CACHES)
        or any(not change.old and not change.path.endswith(".uid") for change in meanwhile)
    )
    return _Pass(ending, log, state, late, progressed)


def _is_late(change: Change, state: State, products: Products, handled: set[str]) -> bool:
    path, old, new = change
    if path.endswith(GENERATED_SUFFIXES):
        return False
    if is_asset(path, state.survey) or (not old and state.suffixes.get(suffix_of(path))):
        return not (new and products.are_made_from(path, new.digest))
    # A plugin that writes one of its own scripts anew at every start would never be done.
    is_code = path.endswith(".gd") and path in state.code.files and path not in handled
    return is_code or changes_caches(change, state.survey)


def _require_success(project: Path, last: _Pass) -> None:
    if last.ending.code != 0:
        advice = "; raise the target's import_timeout if it is only slow" if last.ending.stop else ""
        step = [f"its last step: {last.log.step}"] if last.log.step else []
        lines = [f"{project}: the engine's import {last.ending}{advice}", *step, *last.log.last_lines]
        raise (UsageError if last.ending.stop else BrokenProjectError)("\n".join(lines))
