"""Holds what the commands share: the reading of a root, and the exit codes."""

import sys
from argparse import Namespace
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from gdrules.config import Catalog, Diagnostic
from gdrules.config.table_set import TableSet

VALID, INVALID, UNUSABLE = 0, 1, 2


class CommandError(Exception):
    """The command cannot run as it was given."""


def read_tables(arguments: Namespace, only: Sequence[str]) -> TableSet:
    if arguments.project and not (arguments.project / "project.godot").is_file():
        raise CommandError(f"there is no project.godot in {arguments.project}")
    if ":" in arguments.catalog:
        # An installed command does not look for modules in the current folder, as `python -m` does.
        sys.path.insert(0, str(Path.cwd()))
    root, catalog = arguments.root, Catalog(arguments.catalog, only)
    if not root.exists():
        raise CommandError(f"there is no folder {root}")
    if not root.is_dir():
        if len(only) != 1:
            raise CommandError(f"{root} is a file; give its folder, or name its table with --table")
        # Another game may keep the table under any name.
        catalog.wanted = [replace(catalog.wanted[0], file=root.name)]
        root = root.parent
    return TableSet.read(catalog, root, arguments.project)


def error_line(error: Diagnostic) -> str:
    return f"{error.location()}: {error.category}: {error.describe()}"
