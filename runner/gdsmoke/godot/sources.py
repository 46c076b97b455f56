"""A project's scripts and scenes as text, and which of them a script can reach."""

import posixpath
import re
from functools import cached_property
from pathlib import Path

from gdsmoke.godot.project import project_files, read_settings, read_source

SCENE_SUFFIXES = (".tscn", ".scn")

_CLASS_NAME = re.compile(r"^(?:@\w+\s+|extends \w+\s+)*class_name\s+(\w+)", re.MULTILINE)
_QUOTED_FILE = re.compile(r"""["']([^"'\n]+\.(?:gd|tscn)|uid://\w+)["']""")
_SCENE_UID = re.compile(r'\[gd_scene[^\]]*uid="(uid://\w+)"')
_STRING_OR_COMMENT = re.compile(r'''("""[\s\S]*?"""|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*')|#.*''')


class Sources:
    def __init__(self, project: Path) -> None:
        self.project = project
        self.settings = read_settings(project)
        self._references: dict[str, set[str]] = {}
        self._texts: dict[str, str] = {}

    @cached_property
    def paths(self) -> dict[str, Path]:
        """By res:// path."""
        files = [file for file in project_files(self.project) if file.suffix in (".gd", ".tscn")]
        return {f"res://{file.relative_to(self.project).as_posix()}": file for file in files}

    def text(self, path: str) -> str:
        """A script comes without its comments, and keeps its line numbers."""
        if path not in self._texts:
            text = read_source(self.paths[path])
            self._texts[path] = _STRING_OR_COMMENT.sub(r"\1", text) if path.endswith(".gd") else text
        return self._texts[path]

    def resolve(self, name: str, beside: str = "res://") -> str | None:
        """The file that a path, a uid or a class name stands for."""
        relative = posixpath.join(posixpath.dirname(beside.removeprefix("res://")), name)
        for path in (name, f"res://{posixpath.normpath(relative)}"):
            if path in self.paths:
                return path
        return (self._uids if name.startswith("uid://") else self._classes).get(name)

    def place_of_function(self, script: str, name: str) -> str:
        """As `res://wallet.gd:12`, or empty if this script does not define it."""
        text = self.text(script) if script in self.paths else ""
        found = re.search(rf"^(?:static )?func {re.escape(name)}\(", text, re.MULTILINE)
        return f"{script}:{len(text[: found.end()].splitlines())}" if found else ""

    def reachable_from(self, start: str) -> list[str]:
        """The start, the autoloads, and whatever they name."""
        autoloads = [value.lstrip("*") for key, value in self.settings.items() if key.startswith("autoload/")]
        found = [path for name in (start, *autoloads) if (path := self.resolve(name))]
        seen = set(found)
        for path in found:
            found += sorted(self._references_of(path) - seen)
            seen |= self._references_of(path)
        return list(dict.fromkeys(found))

    def _references_of(self, path: str) -> set[str]:
        if path not in self._references:
            names = set(_QUOTED_FILE.findall(self.text(path)))
            if path.endswith(".gd"):
                names |= self._classes.keys() & re.findall(r"\w+", self.text(path))
            self._references[path] = {found for name in names if (found := self.resolve(name, path))}
        return self._references[path]

    @cached_property
    def _classes(self) -> dict[str, str]:
        scripts = [path for path in self.paths if path.endswith(".gd")]
        return {
            found[1]: path for path in scripts if (found := _CLASS_NAME.search(read_source(self.paths[path])))
        }

    @cached_property
    def _uids(self) -> dict[str, str]:
        uids = {}
        for path, file in self.paths.items():
            sidecar = file.with_name(file.name + ".uid")
            if sidecar.is_file():
                uids[read_source(sidecar).strip()] = path
            elif path.endswith(".tscn") and (found := _SCENE_UID.match(self.text(path))):
                uids[found[1]] = path
        return uids
