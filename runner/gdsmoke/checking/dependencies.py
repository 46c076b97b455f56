"""The files that the engine must read in order to load a file. A `load()` at run time is not among them."""

import os
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property

from gdsource.files import ROOT, absolute_path
from gdsource.project import Project
from gdsource.resources.embedded import builtin_scripts
from gdsource.resources.values import ExtResource
from gdsource.tokens import Token, string_value, tokenize

DOCUMENT_SUFFIXES = (".tscn", ".tres")


class Dependencies:
    def __init__(self, project: Project) -> None:
        self._project = project
        self._direct: dict[str, list[str]] = {}
        self._users: dict[str, set[str]] = defaultdict(set)

    def target(self, reference: ExtResource, beside: str) -> str:
        """Gives the file that the engine loads for a reference. A uid that it knows beats the path."""
        path = absolute_path(reference.path, beside)
        owners = self._project.uids.paths_of(reference.uid)
        return owners[0] if owners and path not in owners else path

    def exists(self, path: str) -> bool:
        return path.startswith(ROOT) and os.path.isfile(self._project.file(path))  # noqa: PTH113 (it never raises)

    def direct(self, path: str) -> list[str]:
        if path not in self._direct:
            named: list[str] = []
            if path.endswith(".gd"):
                named += self.named_in(list(tokenize(self._project.text(path))), path)
            elif path.endswith(DOCUMENT_SUFFIXES):
                document = self._project.document(path)
                named += [self.target(reference, path) for reference in document.ext_resources.values()]
                for script in builtin_scripts(document):
                    named += self.named_in(list(tokenize(script.source)), path)
            self._direct[path] = [each for each in dict.fromkeys(named) if each != path]
            for each in self._direct[path]:
                self._users[each].add(path)
        return self._direct[path]

    def needed_by(self, paths: Iterable[str]) -> list[str]:
        """Gives the files with all that they need, each after its own dependencies."""
        order, seen = [], {""}
        open_files = [("", iter(paths))]
        while open_files:
            if inner := next((each for each in open_files[-1][1] if each not in seen), None):
                seen.add(inner)
                open_files.append((inner, iter(self.direct(inner))))
            else:
                order.append(open_files.pop()[0])
        return order[:-1]

    def needing(self, paths: set[str]) -> set[str]:
        """Gives the files with all that need them, among those whose dependencies have been asked for."""
        found, waiting = set(paths), list(paths)
        while waiting:
            newly = self._users[waiting.pop()] - found
            found |= newly
            waiting += newly
        return found

    def named_in(self, tokens: Sequence[Token], beside: str) -> Iterator[str]:
        """Gives the files that code names as a class, an autoload, a base or a `preload`."""
        for index, token in enumerate(tokens):
            before = (
                [each.text for each in tokens[max(index - 2, 0) : index]] if token.kind == "string" else []
            )
            if token.kind == "name" and token.text in self._globals:
                yield self._globals[token.text]
            elif before == ["preload", "("] or before[-1:] == ["extends"]:
                written = string_value(token)
                yield self._project.resolve(written, beside) or absolute_path(written, beside)

    @cached_property
    def _globals(self) -> dict[str, str]:
        project = self._project
        # A C# class has the name of its file.
        in_csharp = {file.stem: path for path, file in project.files.items() if path.endswith(".cs")}
        classes = {name: paths[0] for name, paths in project.classes.items()}
        autoloads = {name: project.resolve(path) or path for name, path in project.autoloads.items()}
        return in_csharp | classes | autoloads
