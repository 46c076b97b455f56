"""The paths and uids that a project's files name, and whether each leads to the right file."""

from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from gdsmoke.checking.answers import Answers
from gdsmoke.checking.dependencies import DOCUMENT_SUFFIXES
from gdsmoke.checking.findings import Category, Finding, Note
from gdsource.files import ROOT, absolute_path, spelling_on_disk
from gdsource.project import Project
from gdsource.resources.embedded import builtin_scripts
from gdsource.tokens import Token, string_value, tokenize
from gdsource.uids import PREFIX, uid_text

_MAIN_SCENE = "application/run/main_scene"
# Each function that loads a file by its first argument is here, with what may stand before its dot.
_LOADERS = {
    "load": ("", "ResourceLoader"),
    "load_threaded_request": ("ResourceLoader",),
    "change_scene_to_file": None,
}
_STALE_PATH = "the path is out of date, and only the uid finds the file"


class Reference(NamedTuple):
    file: str
    line: int
    what: str
    path: str
    uid: str = ""


def find_references(project: Project, file: str) -> list[Reference]:
    if file.endswith(".gd"):
        return list(_in_script(project.text(file), file))
    if not file.endswith(DOCUMENT_SUFFIXES):
        return []
    document = project.document(file)
    references = [
        Reference(
            file, document.line_at(each.offset), "the ext_resource", absolute_path(each.path, file), each.uid
        )
        for each in document.ext_resources.values()
    ]
    for script in builtin_scripts(document):
        references += [
            each._replace(line=script.file_line(each.line)) for each in _in_script(script.source, file)
        ]
    return references


def references_in_settings(project: Project) -> Iterator[Reference]:
    for name, entry in {entry.name: entry for entry in project.config.entries}.items():
        if (written := project.setting(name).removeprefix("*")) and (
            name == _MAIN_SCENE or entry.section == "autoload"
        ):
            what = "the main scene" if name == _MAIN_SCENE else f"the autoload {entry.key} at"
            yield _reference(ROOT + Path(entry.file).name, entry.line, what, written)


def _reference(file: str, line: int, what: str, written: str) -> Reference:
    if written.startswith(PREFIX):
        return Reference(file, line, what, "", written)
    return Reference(file, line, what, absolute_path(written.partition("::")[0], file))


def _in_script(source: str, file: str) -> Iterator[Reference]:
    if "load" not in source and "change_scene" not in source and ".gd" not in source:
        return
    tokens = list(tokenize(source))
    uses = {index: _use_of(tokens, index) for index, token in enumerate(tokens) if token.kind == "string"}
    # A script that also names the path elsewhere may test for the file, or write it, before it loads it.
    named_otherwise = {tokens[index].text for index, use in uses.items() if not use}
    for index, use in uses.items():
        written = string_value(tokens[index]) if use else ""
        is_loaded = written.startswith((ROOT, PREFIX)) and tokens[index].text not in named_otherwise
        if written and (use in ("preload", "extends") or is_loaded):
            yield _reference(
                file,
                tokens[index].line,
                "the base script" if use == "extends" else f"the {use}() of",
                written,
            )


def _use_of(tokens: Sequence[Token], index: int) -> str:
    """Gives `extends`, or the loading function whose whole first argument this string is, or nothing."""
    receiver, dot, name, opener = (tokens[at].text if at >= 0 else "" for at in range(index - 4, index))
    if opener == "extends":
        return opener
    if opener != "(" or [each.text for each in tokens[index + 1 : index + 2]] not in ([")"], [","]):
        return ""
    receivers = _LOADERS.get(name, ())
    is_loader = receivers is None or (receiver if dot == "." else "") in receivers
    return name if is_loader or name == "preload" else ""


class Disk:
    """Tells whether a file exists in exactly that spelling, also where the file system ignores case."""

    def __init__(self, project: Project, imported: Path) -> None:
        """`imported` is where the import ran, which makes files that others name, such as translations."""
        self._project = project
        self._imported = imported

    def spelling(self, path: str) -> str | None:
        """Gives the path as it is on disk, which may differ in case, or None if there is no such file."""
        if path in self._project.files or not path.startswith(ROOT):
            return path
        return spelling_on_disk(self._imported, path)


def judge_reference(
    reference: Reference, project: Project, disk: Disk, answers: Answers
) -> Iterator[Finding | Note]:
    file, line, what, path, uid = reference
    owners = project.uids.paths_of(uid) or [*filter(None, [answers.value("uid", uid)])]
    owners = [owner for owner in owners if disk.spelling(owner) == owner]
    on_disk = disk.spelling(path) if path else None
    if owners:
        if path in owners or not path:
            return
        if on_disk == path:
            message = f"{uid} is {owners[0]}, which the engine loads instead of {path}"
            yield Finding(file, line, Category.UID_MISMATCH, message)
        else:
            yield Note(_STALE_PATH, f"{file}:{line} ({path} is now {owners[0]})")
    elif on_disk is None:
        yield Finding(file, line, Category.FILE_MISSING, f"{what} {path or uid} does not exist")
    elif on_disk != path:
        message = f"{what} {path} is spelt {on_disk} on disk, so it fails on Linux and in an export"
        yield Finding(file, line, Category.WRONG_CASE, message)


def find_duplicates(project: Project, chosen: Callable[[str], bool]) -> Iterator[Finding]:
    """Each of the files is named but one, and that one is a file that is left out if there is any."""
    for number, paths in project.uids.owners.items():
        first, *others = sorted(paths, key=chosen) if len(paths) > 1 else paths
        for path in filter(chosen, others):
            message = (
                f"{first} has the same uid, {uid_text(number)}, so a reference to either may load the other"
            )
            yield Finding(path, 1, Category.DUPLICATE_UID, message)
    for name, paths in project.classes.items():
        first, *others = sorted(paths, key=chosen) if len(paths) > 1 else paths
        for path in filter(chosen, others):
            line = project.header(path).class_name_line
            yield Finding(path, line, Category.DUPLICATE_CLASS, f"{first} is also named {name}")
