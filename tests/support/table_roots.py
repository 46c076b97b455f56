"""Private copies of the shipped tables, for tests that edit them."""

import shutil
from pathlib import Path

SHIPPED = Path(__file__).parents[2] / "game/data/tables"


def copy_of_shipped(folder):
    return Path(shutil.copytree(SHIPPED, folder / "tables"))


def edit(path, old, new):
    """Replaces the first `old` in a file, and returns the number of the line that it was on."""
    text = path.read_text(encoding="utf-8")
    path.write_text(text.replace(old, new, 1), encoding="utf-8", newline="")
    return text[: text.index(old)].count("\n") + 1
