"""Which files are the game's content, as opposed to what one machine or one run has added to it."""

import re

from gdsmoke.godot.importing.suffixes import BUILT_IN_ASSETS
from gdsource.files import GENERATED_SUFFIXES

_SOURCE_SUFFIXES = (
    *(".gd", ".cs", ".tscn", ".tres", ".scn", ".res", ".gdshader", ".gdshaderinc", ".gdextension", ".godot"),
    *(".json", ".csv", ".tsv", ".cfg", ".ini", ".yaml", ".yml", ".po", ".txt"),
    *BUILT_IN_ASSETS,
)
# npm, pip, dotnet and cargo make these, and a log is often kept as a text file at the top.
_LOCAL = re.compile(
    r"/(?:node_modules|site-packages)/|^res://[^/]*\.txt$"
    r"|^res://obj/.*\.(?:assets|dgspec|sourcelink)\.json$|^res://target/(?:.*/)?(?:debug|release|doc)/.*\.json$"
)


def is_source(name: str) -> bool:
    """Says whether such a file is content even if no plugin imports it."""
    return name.lower().endswith(_SOURCE_SUFFIXES)


def is_local(path: str) -> bool:
    """Guesses that a tool left this file on one machine. A guess may excuse a shard, but never a cache."""
    return path.endswith(GENERATED_SUFFIXES) or bool(_LOCAL.search(path))
