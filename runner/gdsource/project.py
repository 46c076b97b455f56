"""The files of a project by their `res://` paths, each read at most once, and the names that lead to them."""

from collections.abc import Iterator
from functools import cached_property
from pathlib import Path

from gdsource.files import ROOT, Files, absolute_path, project_paths, read_source
from gdsource.outline import Header, Outline, read_header, read_outline
from gdsource.resources.embedded import builtin_scripts
from gdsource.resources.syntax import read_document_file
from gdsource.resources.values import Document
from gdsource.settings import Config, read_project_config
from gdsource.tokens import string_value, tokenize
from gdsource.uids import PREFIX, UidIndex


class Project:
    """Everything is read when it is first asked for, so make a new one after the files have changed."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self._texts: dict[str, str] = {}
        self._headers: dict[str, Header] = {}
        self._outlines: dict[str, Outline] = {}
        self._documents: dict[str, Document] = {}
        self._references: dict[str, list[str]] = {}

    @cached_property
    def files(self) -> Files:
        """The files that the engine sees."""
        return Files(self.folder, project_paths(self.folder))

    @cached_property
    def config(self) -> Config:
        return read_project_config(self.folder)

    @cached_property
    def settings(self) -> dict[str, object]:
        return self.config.values

    def setting(self, name: str) -> str:
        """Return a setting that is text, or nothing if it is absent or of another type."""
        value = self.settings.get(name)
        return str(value) if isinstance(value, str) else ""

    @property
    def minor_version(self) -> int | None:
        """The 6 of Godot 4.6, if the project says which version last saved it."""
        features = getattr(self.settings.get("application/config/features"), "parts", ())
        minors = [feature.removeprefix("4.") for feature in features if str(feature).startswith("4.")]
        return next((int(minor) for minor in minors if minor.isdecimal()), None)

    @cached_property
    def autoloads(self) -> dict[str, str]:
        """The path or uid of each autoload, by its name."""
        names = [name for name in self.settings if name.startswith("autoload/") and self.setting(name)]
        return {name.removeprefix("autoload/"): self.setting(name).removeprefix("*") for name in names}

    @cached_property
    def uids(self) -> UidIndex:
        return UidIndex(self.files.items())

    @cached_property
    def classes(self) -> dict[str, list[str]]:
        """The scripts that have each `class_name`. More than one is a fault of the project."""
        classes: dict[str, list[str]] = {}
        for path in self.files:
            if path.endswith(".gd") and (name := self.header(path).class_name):
                classes.setdefault(name, []).append(path)
        return classes

    def file(self, path: str) -> Path:
        """Return the place on disk of a `res://` path, which need not exist."""
        return self.folder / path.removeprefix(ROOT)

    def text(self, path: str) -> str:
        """Return a file's text, or nothing if it cannot be read."""
        if path not in self._texts:
            try:
                self._texts[path] = read_source(self.file(path)) if self.file(path).is_file() else ""
            except (OSError, ValueError):
                self._texts[path] = ""
        return self._texts[path]

    def header(self, script: str) -> Header:
        if script not in self._headers:
            self._headers[script] = read_header(self.text(script))
        return self._headers[script]

    def outline(self, script: str) -> Outline:
        if script not in self._outlines:
            self._outlines[script] = read_outline(self.text(script))
        return self._outlines[script]

    def document(self, path: str) -> Document:
        if path not in self._documents:
            self._documents[path] = read_document_file(self.file(path))
        return self._documents[path]

    def resolve(self, name: str, beside: str = ROOT) -> str | None:
        """Return the file that a path, a uid or a class name stands for in the file `beside`."""
        if name.startswith(PREFIX):
            return next(iter(self.uids.paths_of(name)), None)
        if (path := absolute_path(name, beside)) in self.files:
            return path
        return self.classes[name][0] if name in self.classes else None

    def base_script(self, script: str) -> str | None:
        """Return the file of the script's base, or None if that is a class of the engine or is missing."""
        header = self.header(script)
        return self.resolve(header.base_path or header.base_name.partition(".")[0], script)

    def lineage(self, script: str) -> Iterator[str]:
        """Yield the script and then its bases, each once. A base is looked for only when it is asked for."""
        seen = set()
        path: str | None = script
        while path and path not in seen:
            seen.add(path)
            yield path
            path = self.base_script(path) if path.endswith(".gd") else None

    def references(self, path: str) -> list[str]:
        """Return the files that a script, a scene or a resource names by path, uid or class name."""
        if path not in self._references:
            names: set[str] = set()
            if path.endswith(".gd"):
                names = self._names_in(self.text(path))
            elif path.endswith((".tscn", ".tres")):
                document = self.document(path)
                names = {
                    reference.uid if self.uids.paths_of(reference.uid) else reference.path
                    for reference in document.ext_resources.values()
                }.union(*(self._names_in(script.source) for script in builtin_scripts(document)))
            self._references[path] = sorted({found for name in names if (found := self.resolve(name, path))})
        return self._references[path]

    def reachable_from(self, start: str) -> list[str]:
        """Return the start, the autoloads, and whatever they name, directly or not."""
        found = list(dict.fromkeys(filter(None, map(self.resolve, (start, *self.autoloads.values())))))
        seen = set(found)
        for path in found:
            found += [reference for reference in self.references(path) if reference not in seen]
            seen.update(self.references(path))
        return found

    def _names_in(self, source: str) -> set[str]:
        return {
            string_value(token) if token.kind == "string" else token.text
            for token in tokenize(source)
            if token.kind == "string" or token.text in self.classes
        }
