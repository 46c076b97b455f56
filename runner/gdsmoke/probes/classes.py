"""Adds global classes to a private copy.

A probe calls a class, because a class's name compiles everywhere and an autoload's name does not.
"""

import json
import re
from typing import NamedTuple

from gdsmoke.godot.copies import Copy
from gdsmoke.godot.data_folder import data_folder

# The engine's listings leave out a hidden folder.
FOLDER = ".godot/probes"


class GlobalClass(NamedTuple):
    name: str
    base: str
    source: bytes


def add_classes(copy: Copy, *classes: GlobalClass) -> None:
    """The classes last until the copy's next lease."""
    entries = []
    for each in classes:
        copy.write(f"{FOLDER}/{each.name}.gd", each.source)
        fields = {"class": each.name, "base": each.base, "path": f"res://{FOLDER}/{each.name}.gd"}
        rest = {"language": "GDScript", "icon": "", "is_abstract": False, "is_tool": False}
        entries.append(json.dumps(fields | rest, ensure_ascii=False).encode())
    cache = data_folder(copy.root) / "global_script_class_cache.cfg"
    # The engine writes the list as `[...]`, or as `Array[Dictionary]([...])` before version 4.4.
    own = re.search(rb"\{.*\}", cache.read_bytes(), re.DOTALL) if cache.is_file() else None
    listed = b", ".join([own[0], *entries] if own else entries)
    copy.write(cache.relative_to(copy.root).as_posix(), b"list=[" + listed + b"]\n")
