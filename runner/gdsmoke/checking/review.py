"""Gathers all the findings about a project."""

from collections.abc import Iterator
from functools import cached_property
from pathlib import Path

from gdsmoke.checking.answers import Answers
from gdsmoke.checking.causes import Causes
from gdsmoke.checking.compiling import shader_findings
from gdsmoke.checking.dependencies import DOCUMENT_SUFFIXES, Dependencies
from gdsmoke.checking.findings import Category, Finding, Note, Place
from gdsmoke.checking.properties import Properties
from gdsmoke.checking.questions import is_chosen
from gdsmoke.checking.references import (
    Disk,
    Reference,
    find_duplicates,
    find_references,
    judge_reference,
    references_in_settings,
)
from gdsmoke.checking.scenes import Scenes
from gdsmoke.checking.values import ValueChecker
from gdsmoke.checking.wiring import Wiring
from gdsmoke.manifest.model import Check
from gdsource.files import ROOT
from gdsource.project import Project
from gdsource.resources.problems import quote
from gdsource.resources.syntax import MAX_FILE_BYTES

_TOO_LARGE = f"the file is over {MAX_FILE_BYTES >> 20} MB, so it was only loaded"
_NO_EXTENSION = "the engine has not loaded this extension, so its classes count as unknown"
_CYCLE = "a script that this file uses preloads it, and compiles only if the file is loaded first"
_REPEATED = "the engine died here once, and not when it was asked again"
_NOT_DESCRIBED = "the engine died when it was asked about this, so what uses it was not checked in full"


class Review:
    """Turns the project's files and the engine's answers into findings."""

    def __init__(
        self,
        project: Project,
        dependencies: Dependencies,
        disk: Disk,
        answers: Answers,
        references: dict[str, list[Reference]],
        kind: Check,
    ) -> None:
        self._project = project
        self._dependencies = dependencies
        self._answers = answers
        self._references = references
        self._kind = kind
        self._scenes = Scenes(project, dependencies, answers)
        self._disk = disk
        self._in_text: dict[str, list[Finding | Note]] = {}

    def of(self, files: list[str]) -> tuple[list[Finding], list[Note]]:
        autoloads = filter(None, map(self._project.resolve, self._project.autoloads.values()))
        causes = Causes(self._project, self._dependencies, self._answers, self._findings_in)
        # Of two equal findings the set keeps the first, which is the one that names what else it breaks.
        found = {
            *causes.findings([*files, *(path for path in autoloads if path not in files)]),
            *(each for path in files for each in self._all_in(path)),
            *self._in_settings(),
            *self._duplicates,
            *shader_findings(self._project, self._answers),
            *self._about_engine(),
        }
        findings = sorted(each for each in found if isinstance(each, Finding))
        return findings, sorted(each for each in found if isinstance(each, Note))

    @cached_property
    def _duplicates(self) -> list[Finding]:
        return list(find_duplicates(self._project, lambda path: is_chosen(path, self._kind)))

    def _findings_in(self, path: str) -> list[Finding]:
        name = self._project.header(path).class_name if path.endswith(".gd") else ""
        namesakes = self._project.classes.get(name, [])
        repeated = [
            each
            for each in self._duplicates
            if each.file in namesakes and each.category is Category.DUPLICATE_CLASS
        ]
        return [*repeated, *(each for each in self._all_in(path) if isinstance(each, Finding))]

    def _all_in(self, path: str) -> list[Finding | Note]:
        if path not in self._in_text:
            found: list[Finding | Note] = []
            if self._dependencies.exists(path):
                references = (
                    self._references[path]
                    if path in self._references
                    else find_references(self._project, path)
                )
                in_binary = self._answers.value("references", path) or ()
                references = [
                    *references,
                    *(Reference(path, 1, "the dependency", each) for each in in_binary),
                ]
                found += [each for reference in references for each in self._judge(reference)]
                found += self._in_document(path) if path.endswith(DOCUMENT_SUFFIXES) else ()
            self._in_text[path] = found
        return self._in_text[path]

    def _judge(self, reference: Reference) -> Iterator[Finding | Note]:
        return judge_reference(reference, self._project, self._disk, self._answers)

    def _in_settings(self) -> Iterator[Finding | Note]:
        for problem in self._project.config.problems:
            yield Finding(ROOT + Path(problem.file).name, problem.line, Category.PARSE_ERROR, problem.message)
        for reference in references_in_settings(self._project):
            yield from self._judge(reference)

    def _in_document(self, path: str) -> Iterator[Finding | Note]:
        document = self._project.document(path)
        if not document.text and self._project.file(path).stat().st_size > MAX_FILE_BYTES:
            yield Note(_TOO_LARGE, path)
            return
        for problem in document.problems:
            yield Finding(path, max(problem.line, 1), Category(problem.category), problem.message)
        values = ValueChecker(self._project, self._dependencies, self._scenes, self._answers, path)
        for section in document.sections:
            place = Place(path, document, section)
            yield from Properties(
                place, self._scenes, values, self._answers, is_newer=self._is_newer
            ).findings()
        yield from Wiring(self._project, self._scenes, self._answers, path).findings()
        # A value that could not be read may have been the one that uses a resource.
        for section in () if document.problems else document.sub_resources.values():
            if not section.referenced and "script" in section.properties and path.endswith(".tres"):
                message = f"nothing lists the sub_resource {quote(section.id)}, so the engine drops it"
                yield Place(path, document, section).finding(Category.UNUSED_RESOURCE, message)

    @cached_property
    def _is_newer(self) -> bool:
        made_with = self._project.minor_version
        return made_with is not None and made_with > self._answers.about_engine("minor", made_with)

    def _about_engine(self) -> Iterator[Note]:
        loaded = self._answers.about_engine("extensions", None)
        for path in self._project.files if loaded is not None else ():
            if path.endswith(".gdextension") and path not in loaded:
                yield Note(_NO_EXTENSION, path)
        yield from (Note(_CYCLE, path) for path in self._answers.loaded_first)
        yield from (Note(_REPEATED, question.subject) for question in self._answers.repeated)
        yield from (
            Note(_NOT_DESCRIBED, question.subject) for question in self._answers.fatal if not question.file
        )
