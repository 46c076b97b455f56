"""Which files are the game's content, as opposed to what one machine or one run has added to it."""

import re

from gdsmoke.godot.importing.suffixes import BUILT_IN_ASSETS

_SOURCE_SUFFIXES = (
    *(".gd", ".cs", ".tscn", ".tres", ".scn", ".res", ".gdshader", ".gdshaderinc", ".gdextension", ".godot"),
    *(".json", ".csv", ".tsv", ".cfg", ".ini", ".yaml", ".yml", ".po", ".txt"),
    *BUILT_IN_ASSETS,
)
# Tools install or build these, and a log is often kept as a text file at the top.
_LOCAL = re.compile(r"/(?:node_modules|site-packages)/|^res://(?:obj|target)/.*\.json$|^res://[^/]*\.txt$")
_RESULT_FILE = re.compile(rb'\{\s*"format": \d+,\s*"manifest":')


def is_source(name: str) -> bool:
    """Whether such a file is content even if no plugin imports it."""
    return name.lower().endswith(_SOURCE_SUFFIXES)


def is_local(path: str, head: bytes) -> bool:
    """Whether a tool or a run left this file, so that it is not content whatever its name."""
    is_generated = path.endswith((".import", ".uid", ".translation"))
    return is_generated or bool(_LOCAL.search(path) or _RESULT_FILE.match(head))
