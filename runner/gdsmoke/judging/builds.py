"""Judges a row in an export by its runs in the other builds of the same game."""

from dataclasses import replace

from gdsmoke.process.ending import tells_of_a_stop
from gdsmoke.results import Outcome, Problem, Result

_HIDDEN = "a release build hides script errors, so the row also ran on the debug template"
_TEMPLATE_ERROR = "Attempt to disconnect a nonexistent connection"
_TEMPLATE_HINT = (
    "a release template can log this by itself, for the controls in a container;"
    f' to tolerate it, set: also_allow_errors = "{_TEMPLATE_ERROR}"'
)


def with_debug_run(release: Result, debug: Result) -> Result:
    """The builds may rightly differ in their checks, so only a script error or a broken-off run counts."""
    errors = [each for each in debug.problems if "SCRIPT ERROR" in each.text]
    is_cut_short = debug.outcome in (Outcome.CRASHED, Outcome.TIMED_OUT) or tells_of_a_stop(debug.ending)
    if not errors and release.outcome.green and is_cut_short:
        errors = debug.problems
    logged = {each.text for each in release.problems}
    hidden = [
        replace(each, text=f"in the debug build: {each.text}") for each in errors if each.text not in logged
    ]
    judged = replace(release, notes=[*release.notes, _HIDDEN], tolerated=debug.tolerated or release.tolerated)
    if not hidden:
        return judged
    outcome = release.outcome if release.outcome.red else Outcome.FAILED
    return replace(
        judged, outcome=outcome, problems=[*hidden, *release.problems], log=release.log or debug.log
    )


def with_editor_run(
    export: Result, editor: Result, reasons: list[Problem], *, debug_is_green: bool
) -> Result:
    if not editor.outcome.green:
        return export
    also = " and on the debug template" if debug_is_green else ""
    note = f"green in the editor{also}, and red only in this export"
    problems = [
        replace(each, hint=_TEMPLATE_HINT) if debug_is_green and _TEMPLATE_ERROR in each.text else each
        for each in export.problems
    ]
    # A report shows only so many problems, and the reasons must be among them.
    return replace(export, problems=[*problems[:1], *reasons, *problems[1:]], notes=[*export.notes, note])
