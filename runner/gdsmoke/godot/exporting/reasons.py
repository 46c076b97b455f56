"""Finds the likely reasons why a row that is green in the editor is red in an export."""

from collections.abc import Iterator

from gdsmoke.godot.exporting.packs import Pack
from gdsmoke.results import Problem
from gdsource.files import ROOT
from gdsource.project import Project
from gdsource.statements import Statement
from gdsource.tokens import string_value

_LISTINGS = ("get_files", "get_files_at", "list_dir_begin")
_RAW_READERS = ("FileAccess", "Image")
_FRAMEWORKS = ("res://addons/gut/", "res://addons/gdUnit4/")
_MOST_REASONS = 5


def export_reasons(project: Project, pack: Pack, starts: list[str], supplied: list[str]) -> list[Problem]:
    """Gives the lines, in what the row can reach, that behave differently in any export."""
    if any(start.startswith(_FRAMEWORKS) for start in starts):
        return [_reason("", "GUT and gdUnit4 need the editor build; leave this one out of the row's targets")]
    reasons = [
        *_lacking_files(project, pack, starts, supplied),
        *(
            _reason(place, text)
            for place, each in _statements(project, starts)
            for text in _differences(each, project, pack)
        ),
    ]
    return reasons[:_MOST_REASONS]


def release_reasons(project: Project, starts: list[str]) -> list[Problem]:
    """Gives the lines that behave differently in a release build alone."""
    reasons = []
    for place, statement in _statements(project, starts):
        names = [call.name.text for call in statement.calls]
        if statement.tokens[0].text == "assert" and len(names) > 1:
            reasons.append(
                _reason(
                    place, "a release build leaves out an assert, with any call in it; make the call outside"
                )
            )
        elif "is_debug_build" in names:
            reasons.append(_reason(place, "this line asks whether the build is a debug one"))
    return reasons[:_MOST_REASONS]


def _lacking_files(project: Project, pack: Pack, starts: list[str], supplied: list[str]) -> Iterator[Problem]:
    for path in _reached(project, starts):
        name = path.removeprefix(ROOT)
        if not pack.has(name) and name not in supplied and not name.startswith("project.godot"):
            key = (
                "take it out of the exclude_filter"
                if pack.preset.excludes(name)
                else "add it to the include_filter"
            )
            yield _reason("", f"the pack lacks {path}; {key} of the export preset")


def _differences(statement: Statement, project: Project, pack: Pack) -> Iterator[str]:
    for token in statement.tokens:
        if (
            token.kind == "name"
            and token.text.startswith("Editor")
            and token.text[6:7].isupper()
            and token.text not in project.classes
        ):
            yield f"an export has no editor classes, so a script that names {token.text} does not compile"
    if any(call.name.text in _LISTINGS for call in statement.calls):
        yield "in an export a folder lists .remap and .import names; use ResourceLoader.list_directory"
    if any(token.text in _RAW_READERS for token in statement.tokens):
        for name in (
            string_value(token).removeprefix(ROOT) for token in statement.tokens if token.kind == "string"
        ):
            if pack.has(name) and name not in pack.names:
                yield f"the pack holds {ROOT}{name} only in converted form; use load or ResourceLoader.exists"


def _reached(project: Project, starts: list[str]) -> list[str]:
    return list(dict.fromkeys(path for start in starts for path in project.reachable_from(start)))


def _statements(project: Project, starts: list[str]) -> Iterator[tuple[str, Statement]]:
    for path in _reached(project, starts):
        if path.endswith(".gd"):
            yield from (
                (f"{path}:{each.line}", each) for each in project.outline(path).script.walk() if each.tokens
            )


def _reason(place: str, text: str) -> Problem:
    return Problem(f"likely reason: {text}", place)
