"""What the commands share: reading a root, and how they end."""

from argparse import Namespace
from collections.abc import Sequence

from gdrules.config import Catalog, Diagnostic
from gdrules.config.table_set import TableSet

VALID, INVALID, UNUSABLE = 0, 1, 2


class UsageError(Exception):
    """The command cannot run as it was given."""


def read_tables(arguments: Namespace, only: Sequence[str]) -> TableSet:
    if arguments.project and not (arguments.project / "project.godot").is_file():
        raise UsageError(f"there is no project.godot in {arguments.project}")
    return TableSet.read(Catalog(arguments.catalog, only), arguments.root, arguments.project)


def error_line(error: Diagnostic) -> str:
    return f"{error.location()}: {error.category}: {error.describe()}"
