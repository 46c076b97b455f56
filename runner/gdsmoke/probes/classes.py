"""Adds global classes to a private copy.

A probe calls a class, because a class's name compiles everywhere and an autoload's name does not.
"""

import json
import re
from pathlib import Path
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
        copy.write(class_file(each.name), each.source)
        fields = {"class": each.name, "base": each.base, "path": f"res://{class_file(each.name)}"}
        rest = {"language": "GDScript", "icon": "", "is_abstract": False, "is_tool": False}
        entries.append(json.dumps(fields | rest, ensure_ascii=False).encode())
    cache = _class_cache(copy.root)
    # The engine writes the list as `[...]`, or as `Array[Dictionary]([...])` before version 4.4.
    own = re.search(rb"\{.*\}", cache.read_bytes(), re.DOTALL) if cache.is_file() else None
    listed = b", ".join([own[0], *entries] if own else entries)
    copy.write(cache.relative_to(copy.root).as_posix(), b"list=[" + listed + b"]\n")


def class_file(name: str) -> str:
    return f"{FOLDER}/{name}.gd"


def added_files(root: Path) -> dict[str, bytes]:
    """Gives all that `add_classes` wrote into the copy, for a pack to be patched with."""
    files = [_class_cache(root), *(root / FOLDER).iterdir()]
    return {file.relative_to(root).as_posix(): file.read_bytes() for file in files}


def _class_cache(root: Path) -> Path:
    return data_folder(root) / "global_script_class_cache.cfg"
