"""Implements the `gdrules` command, for the people who edit tables. It never needs the engine."""

import argparse
import sys
from collections.abc import Sequence
from io import TextIOWrapper
from pathlib import Path

from gdrules.cli.convert import convert_supports
from gdrules.cli.curve import curve
from gdrules.cli.shared import UNUSABLE, CommandError
from gdrules.cli.validate import validate
from gdrules.config import CATALOGS
from gdrules.fatal import Fatal

VERSION = "0.1.0"  # The rules import nothing from the harness, so they repeat its version.
EXIT_CODES = "exit codes: 0 the tables are valid, 1 they have errors, 2 the command could not run"
VALIDATE_EXAMPLES = """\
  gdrules validate game/data/tables
  gdrules validate game/data/inn --catalog inn --json
  gdrules validate my_game/data --catalog my_tables:CATALOG
  gdrules validate my_game/data --table StatusEffectTable"""
CURVE_EXAMPLES = """\
  gdrules curve game/data/tables BoardGenTable > boards.csv
  gdrules curve game/data/tables EnemyTable --entity slime --levels 5 --max-depth 8"""
CONVERT_EXAMPLE = (
    "  gdrules convert-supports sentinel.json routines.json --base game/data/supports --out next"
)


def main(argv: Sequence[str] | None = None) -> int:
    arguments = _parser().parse_args(argv)
    if isinstance(sys.stdout, TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")
    try:
        return int(arguments.run(arguments))
    except Fatal as fatal:
        print(f"gdrules: {str(fatal).partition(': ')[2]}", file=sys.stderr)
    except (CommandError, OSError) as error:
        print(f"gdrules: {error}", file=sys.stderr)
    return UNUSABLE


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="gdrules",
        description="Check and inspect a game's .tres tables, with no engine.",
        epilog=f"examples:\n{VALIDATE_EXAMPLES}\n{CURVE_EXAMPLES}\n{CONVERT_EXAMPLE}\n\n{EXIT_CODES}",
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    parser.add_argument("--version", action="version", version=f"gdrules {VERSION}")
    commands = parser.add_subparsers(title="commands", required=True, metavar="COMMAND")

    def add_command(name: str, summary: str, examples: str) -> argparse.ArgumentParser:
        command = commands.add_parser(
            name,
            help=summary,
            description=summary,
            epilog=f"examples:\n{examples}\n\n{EXIT_CODES}",
            formatter_class=argparse.RawDescriptionHelpFormatter,
        )
        command.add_argument(
            "root",
            metavar="ROOT",
            type=Path,
            help="the folder that holds the tables, or the file of one named table",
        )
        command.add_argument(
            "--catalog",
            metavar="NAME",
            default="tables",
            help=f"which game's tables: {', '.join(CATALOGS)}, or your own as module:NAME (default: tables)",
        )
        command.add_argument(
            "--project",
            metavar="DIR",
            type=Path,
            help="also check scripts and uids against this Godot project",
        )
        command.add_argument("--json", action="store_true", help="print JSON")
        return command

    command = add_command("validate", "list every error in a folder of tables", VALIDATE_EXAMPLES)
    command.add_argument(
        "--table",
        metavar="NAME",
        action="append",
        default=[],
        help="check only this table and ignore all other files; may be repeated",
    )
    command.set_defaults(run=validate)

    command = add_command(
        "curve", "print as CSV the row that each level and depth resolves to", CURVE_EXAMPLES
    )
    command.add_argument("table", metavar="TABLE", help="a progress table, such as BoardGenTable")
    command.add_argument("--entity", metavar="ID", help="only this entity (default: each in turn)")
    command.add_argument("--levels", metavar="N", type=int, help="the last level (default: the table's)")
    command.add_argument("--max-depth", metavar="N", type=int, help="the last depth (default: the table's)")
    command.set_defaults(run=curve)

    summary = "write the tables of the catalog `supports` from definitions in JSON"
    command = commands.add_parser(
        "convert-supports",
        help=summary,
        description=summary,
        epilog=f"example:\n{CONVERT_EXAMPLE}\n\n{EXIT_CODES}",
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    command.add_argument(
        "files", metavar="FILE", nargs="+", type=Path, help="a definition, or a list of them"
    )
    command.add_argument("--out", metavar="DIR", required=True, type=Path, help="a new or empty folder")
    command.add_argument("--base", metavar="ROOT", type=Path, help="take all other rows from these tables")
    command.add_argument(
        "--schemas",
        metavar="PATH",
        default="res://data/schemas/supports",
        help="where the game has the scripts of the rows and tables (default: %(default)s)",
    )
    command.set_defaults(run=convert_supports)
    return parser
