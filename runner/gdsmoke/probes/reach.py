"""Finds the files whose scripts a process can run, erring on the side of too many."""

from functools import cached_property
from pathlib import Path

from gdsmoke.probes.scripts import BINARY_HOLDERS, SCRIPT_HOLDERS, loadable_files, scripts_in
from gdsource.files import ROOT, Files, project_paths
from gdsource.project import Project
from gdsource.statements import Statement
from gdsource.tokens import Token, literal_string, string_value

# Each of these can bring in a script that no text names.
_LOADERS = {
    "load",
    "load_threaded_request",
    "change_scene_to_file",
    "create_instance",
    "load_resource_pack",
    "str_to_var",
    "bytes_to_var_with_objects",
    "dict_to_inst",
    "source_code",
    "set_source_code",
}
# What a binary or an imported scene refers to cannot be read here.
_UNREADABLE = (*BINARY_HOLDERS, ".glb", ".gltf", ".blend", ".fbx", ".dae", ".escn")


class Reach(Project):
    def __init__(self, folder: Path) -> None:
        super().__init__(folder)
        self._loaded: dict[str, list[str] | None] = {}

    @cached_property
    def names(self) -> list[str]:
        return list(loadable_files(self.folder))

    @cached_property
    def files(self) -> Files:
        """The files that the editor sees come first, since a class name or a uid means one of them."""
        return Files(self.folder, [*project_paths(self.folder), *(ROOT + name for name in self.names)])

    def files_from(self, entry: str) -> set[str] | None:
        """Gives the entry, the files that the settings name, and all that they name. None means any file."""
        named = [self.setting(name) for name in self.settings if name != "application/run/main_scene"]
        found = list(filter(None, (self.resolve(name.removeprefix("*")) for name in (entry, *named))))
        seen = set(found)
        for path in found:
            if path not in self._loaded:
                self._loaded[path] = self._loaded_by(path)
            if (loaded := self._loaded[path]) is None:
                return None
            fresh = {*loaded, *self.references(path)} - seen
            found += fresh
            seen |= fresh
        return seen if self.resolve(entry) else None

    def _loaded_by(self, path: str) -> list[str] | None:
        """Gives the files that this one loads as it runs, or None if it may load any."""
        if not path.endswith(SCRIPT_HOLDERS):
            return None if path.endswith(_UNREADABLE) else []
        loaded = [
            self.resolve(_path_given(statement, token) or "")
            for script in scripts_in(path, self.text(path))
            for statement in script.root.walk()
            for index, token in enumerate(statement.tokens)
            if _is_loader(statement, index)
        ]
        return list(filter(None, loaded)) if all(loaded) else None


def _is_loader(statement: Statement, index: int) -> bool:
    token = statement.tokens[index]
    if token.kind == "string":
        return string_value(token) in _LOADERS
    if token.text == "ResourceLoader":
        return [each.text for each in statement.tokens[index + 1 : index + 2]] != ["."]
    if token.text == "load" and index > 1 and statement.tokens[index - 1].text == ".":
        # A ConfigFile and an Image have a `load` too.
        return statement.tokens[index - 2].text == "ResourceLoader"
    return token.text in _LOADERS and not (statement.kind == "func" and statement.name == token.text)


def _path_given(statement: Statement, loader: Token) -> str | None:
    """Gives the loader's first argument, if it is a string or the name of a constant that is one."""
    call = next((call for call in statement.calls if call.name is loader), None)
    if not call or not call.arguments or len(argument := call.arguments[0]) > 1:
        return None
    if argument[0].kind == "string":
        return string_value(argument[0])
    declared = [each for each in statement.enclosing[-1].walk() if each.name == argument[0].text]
    if len(declared) == 1 and declared[0].kind == "const" and declared[0].tokens[-2].text in ("=", ":="):
        return literal_string(declared[0].tokens[-1:])
    return None
