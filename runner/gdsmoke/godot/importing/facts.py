"""The little that the import takes from a file that is no asset. An edit that keeps it needs no import."""

import hashlib
from enum import StrEnum
from itertools import takewhile
from pathlib import Path
from typing import NamedTuple

from gdsource.files import read_source
from gdsource.settings import read_config
from gdsource.tokens import tokenize
from gdsource.uids import uid_of

_LFS_POINTER = b"version https://git-lfs.github.com/spec/"
_BINARY_RESOURCE = (b"RSRC", b"RSCC")
_MEMBER_KEYWORDS = ("class", "const", "enum", "func", "signal", "static", "var")
# Only a running game reads these settings. Any other might be read by an importer.
_GAME_SETTINGS = (
    *("application/run/", "application/boot_splash/", "application/config/version", "audio/", "autoload/"),
    *("debug/", "display/", "global_group/", "input/", "input_devices/", "layer_names/", "physics/"),
)


class Role(StrEnum):
    NONE = ""
    # The engine lists such a file in a cache, so it matters when one comes or goes.
    LISTED = "listed"
    # This is a script without a class name, or the project's settings.
    READ = "read"
    LFS_POINTER = "lfs"
    # The rest are `.import` files, by how their asset is imported.
    KEPT = "kept"
    FAILED = "failed"
    BUILT_IN = "built-in"
    SCENE = "scene"
    CUSTOM = "custom"


_IMPORTERS = {
    **dict.fromkeys(("keep", "skip"), Role.KEPT),
    **dict.fromkeys(("scene", "animation_library"), Role.SCENE),
    **dict.fromkeys(
        (
            *("texture", "texture_atlas", "2d_array_texture", "3d_texture", "cubemap_texture", "bitmap"),
            *("cubemap_array_texture", "image", "svg", "font_data_bmfont", "font_data_dynamic"),
            *("font_data_image", "wav", "oggvorbisstr", "mp3", "csv_translation", "glsl", "wavefront_obj"),
        ),
        Role.BUILT_IN,
    ),
}


class ImportFacts(NamedTuple):
    role: str = Role.NONE
    value: str = ""
    script: str = ""  # An `.import` file may name a script that finishes its asset.


def read_facts(file: Path, head: bytes, digest: str) -> ImportFacts:
    suffix = file.suffix.lower()
    if head.startswith(_LFS_POINTER):
        return ImportFacts(Role.LFS_POINTER)
    if suffix == ".gd":
        return _script_header(file)
    if suffix == ".import":
        return _import_file(file)
    if suffix in (".tres", ".tscn") or head.startswith(_BINARY_RESOURCE):
        uid = uid_of(file)
        # The uid of a compressed resource cannot be read, so any edit might have changed it.
        unknown = not uid and head.startswith(_BINARY_RESOURCE)
        return ImportFacts(Role.LISTED, digest if unknown else uid) if uid or unknown else ImportFacts()
    if suffix in (".uid", ".gdextension"):
        return ImportFacts(Role.LISTED, digest)
    if file.name == "project.godot":
        settings = read_config(file).values.items()
        return ImportFacts(
            Role.READ, _digest([each for each in settings if not each[0].startswith(_GAME_SETTINGS)])
        )
    return ImportFacts()


def _script_header(file: Path) -> ImportFacts:
    """Takes the header's tokens and not its meaning, since a slip there can hide a class from the engine."""
    tokens = list(takewhile(lambda token: token.text not in _MEMBER_KEYWORDS, tokenize(read_source(file))))
    last = max((token.line for token in tokens if token.text in ("class_name", "extends")), default=0)
    header = [(token.text, token.indent) for token in tokens if token.line <= last]
    is_named = any(text == "class_name" for text, _ in header)
    return ImportFacts(Role.LISTED if is_named else Role.READ, _digest(header))


def _import_file(file: Path) -> ImportFacts:
    values = read_config(file).values
    script = str(values.get("params/import_script/path", ""))
    role = Role.CUSTOM if script else _IMPORTERS.get(str(values.get("remap/importer")), Role.CUSTOM)
    failed = values.get("remap/valid") is False
    return ImportFacts(Role.FAILED if failed else role, str(values.get("remap/uid", "")), script)


def _digest(value: object) -> str:
    return hashlib.md5(ascii(value).encode(), usedforsecurity=False).hexdigest()
