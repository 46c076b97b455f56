"""The files that a .tres refers to: where they lie, and whether their uids agree with their paths."""

import os
from functools import cached_property
from pathlib import Path

from gdsource.files import walk_project
from gdsource.resources.problems import FILE_MISSING, PARSE_ERROR, Problem, TresError, quote
from gdsource.resources.syntax import StrPath, scan_file
from gdsource.resources.value_parser import MAX_NESTING
from gdsource.resources.values import Broken, Document, ExtResource
from gdsource.uids import UidIndex, uid_number, uid_of


class Files:
    """One file and every .tres that it reaches, each parsed once.

    Given a project folder, every ext_resource must exist, and its uid must not name another file.
    """

    def __init__(self, project: StrPath | None) -> None:
        self._project = None if project is None else Path(project)
        if self._project and not self._project.is_dir():
            raise TresError(Problem(FILE_MISSING, str(project), 0, "the project folder does not exist"))
        self._documents: dict[str, Document] = {}
        self._opening: list[str] = []
        self._targets: dict[ExtResource, Document | Broken] = {}

    @property
    def documents(self) -> list[Document]:
        return list(self._documents.values())

    def open(self, path: StrPath) -> Document:
        document = scan_file(path)
        identity = os.path.realpath(path)
        self._documents[identity] = document
        self._opening.append(identity)
        for reference in document.ext_resources.values():
            self._link(document, reference)
        self._opening.pop()
        return document

    def target(self, reference: ExtResource) -> Document | Broken | None:
        """Return None for a file that is no .tres, or that cannot be found for want of a project folder."""
        return self._targets.get(reference)

    def _link(self, document: Document, reference: ExtResource) -> None:
        is_tres = reference.path.endswith(".tres")
        path = self._locate(document, reference.path) if is_tres or self._project else None
        if path is None:
            return
        if fault := self._fault(reference, path):
            self._fail(document, reference, document.problem_at(reference.offset, PARSE_ERROR, fault))
        elif is_tres:
            try:
                self._targets[reference] = self._documents.get(os.path.realpath(path)) or self.open(path)
            except TresError as error:
                self._fail(document, reference, *error.problems)

    def _fail(self, document: Document, reference: ExtResource, *problems: Problem) -> None:
        document.problems += problems
        self._targets[reference] = Broken(problems[0])

    def _locate(self, document: Document, written: str) -> str | None:
        folder = Path(document.file).parent
        if not written.startswith("res://"):
            return os.path.normpath(folder / written)
        above = (folder.resolve() / "_").parents
        root = self._project or next((up for up in above if (up / "project.godot").is_file()), None)
        return os.path.normpath(root / written.removeprefix("res://")) if root else None

    def _fault(self, reference: ExtResource, path: str) -> str | None:
        if self._project and reference.uid and uid_number(uid_of(path)) != uid_number(reference.uid):
            for owner in self._uids.paths_of(reference.uid):
                return f"{reference.uid} is {owner}, which the engine would load instead of {reference.path}"
        # Path.is_file raises for a name that is too long.
        if not os.path.isfile(path):  # noqa: PTH113
            return f"the ext_resource {quote(reference.path)} does not exist"
        identity = os.path.realpath(path)
        if identity in self._opening:
            cycle = [*self._opening[self._opening.index(identity) :], identity]
            return "reference cycle: " + " -> ".join(Path(file).name for file in cycle)
        if len(self._opening) > MAX_NESTING:
            return f"files refer to files more than {MAX_NESTING} deep"
        return None

    @cached_property
    def _uids(self) -> UidIndex:
        """The project is searched only when a uid is not that of the file beside it."""
        assert self._project
        return UidIndex(walk_project(self._project))
