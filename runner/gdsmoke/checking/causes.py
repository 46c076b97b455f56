"""Decides which files are broken themselves, and which fail only because they need one of those."""

from collections.abc import Callable, Iterator
from dataclasses import replace

from gdsmoke.checking.answers import Answers, Question
from gdsmoke.checking.compiling import ScriptError, own_errors, script_errors, spoils_names
from gdsmoke.checking.dependencies import DOCUMENT_SUFFIXES, Dependencies
from gdsmoke.checking.findings import Category, Finding, Note
from gdsmoke.phrases import some_of
from gdsmoke.process.ending import Stop
from gdsource.project import Project

# A finding of these kinds can keep its file from loading.
_FATAL = (
    Category.PARSE_ERROR,
    Category.FILE_MISSING,
    Category.WRONG_CASE,
    Category.UNKNOWN_CLASS,
    Category.DUPLICATE_CLASS,
)
_CSHARP = "this needs C#, which the engine cannot load, so it was not checked in full"
_MOST_NAMED = 3


class Causes:
    """`found_in` gives what is wrong in the text of any file, also of one that is not checked for itself."""

    def __init__(
        self,
        project: Project,
        dependencies: Dependencies,
        answers: Answers,
        found_in: Callable[[str], list[Finding]],
    ) -> None:
        self._project = project
        self._dependencies = dependencies
        self._answers = answers
        self._found_in = found_in
        self._errors = script_errors(project, answers)
        self._fatal = {question.file: ending for question, ending in answers.fatal.items() if question.file}

    def findings(self, checked: list[str]) -> Iterator[Finding | Note]:
        """Gives the findings of the files that do not load, each with the files that it takes with it."""
        failed = [path for path in checked if self._has_failed(path) or self._lacks_a_part(path)]
        involved = self._dependencies.needed_by(failed)
        damaged = {path for path in involved if self._is_damaged(path)}
        own = {path: found for path in involved if (found := self._own_findings(path, damaged))}
        # Scripts that blame each other, and files that fail for a reason of their own, speak for themselves.
        for is_next in (self._blames_no_other, self._has_errors, self._has_failed):
            explained = self._dependencies.needing({*own, *self._csharp(involved)})
            for path in involved:
                if path not in explained and is_next(path):
                    own[path] = self._as_logged(path)
                    explained |= self._dependencies.needing({path})
        for path, findings in own.items():
            dependents = sorted(self._dependencies.needing({path}).intersection(failed) - own.keys())
            yield from (replace(findings[0], hint=_taken_with_it(dependents)), *findings[1:])
        for path in sorted(self._dependencies.needing(self._csharp(involved)).intersection(failed)):
            yield Note(_CSHARP, path)

    def _has_failed(self, path: str) -> bool:
        """A file that the engine was not asked about, because it needs one that hangs, has failed too."""
        answer = self._answers.given.get(Question("load", path))
        return (
            path in self._errors
            or path in self._fatal
            or (answer is not None and not answer.value)
            or path in self._answers.unasked
        )

    def _lacks_a_part(self, path: str) -> bool:
        """The engine loads a scene without the script or the texture that it could not load."""
        return path.endswith(DOCUMENT_SUFFIXES) and any(
            map(self._has_failed, self._dependencies.direct(path))
        )

    def _has_errors(self, path: str) -> bool:
        return spoils_names(self._errors.get(path, []))

    def _blames_no_other(self, path: str) -> bool:
        return path in self._errors and not any(error.is_about_another for error in self._errors[path])

    def _is_damaged(self, path: str) -> bool:
        if path.endswith(".gd") and path in self._project.files:
            return self._has_errors(path)
        return self._has_failed(path) or not self._dependencies.exists(path) or bool(self._csharp([path]))

    def _csharp(self, paths: list[str]) -> set[str]:
        can_load = self._answers.ancestry("CSharpScript")
        return {path for path in paths if path.endswith(".cs") and not can_load}

    def _own_findings(self, path: str, damaged: set[str]) -> list[Finding]:
        if ending := self._fatal.get(path):
            category = Category.HANG if ending.stop is Stop.STALLED else Category.CRASH
            return [Finding(path, 1, category, f"the engine {ending} while it loaded this file")]
        errors = self._errors.get(path, [])
        if not (errors if path.endswith(".gd") else self._has_failed(path)):
            return []
        in_text = [each for each in self._found_in(path) if each.category in _FATAL]
        errors = [
            each
            for each in own_errors(errors, damaged, self._dependencies)
            if not self._is_said(each, in_text)
        ]
        return sorted({*in_text, *(error.finding for error in errors)})

    def _is_said(self, error: ScriptError, findings: list[Finding]) -> bool:
        """A missing file and a repeated name are reported in our words, and not again in the engine's."""
        line = error.code.file_line(error.line)
        header = self._project.header(error.code.file)
        is_repeated_name = (
            line == header.class_name_line and len(self._project.classes.get(header.class_name, ())) > 1
        )
        return is_repeated_name or any(each.line == line for each in findings)

    def _as_logged(self, path: str) -> list[Finding]:
        if errors := self._errors.get(path):
            return sorted(error.finding for error in errors)
        answer = self._answers.given.get(Question("load", path))
        reason = f": {answer.errors[0].text}" if answer and answer.errors else ""
        return [Finding(path, 1, Category.LOAD_ERROR, f"the engine cannot load it{reason}")]


def _taken_with_it(paths: list[str]) -> str:
    return f"this also breaks {some_of(paths, _MOST_NAMED)}" if paths else ""
