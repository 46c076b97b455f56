"""The `gdsmoke` command. Each subcommand has a module with `main(options)`, imported only when it runs."""

import gc
import importlib
import io
import os
import sys
from collections.abc import Sequence
from types import ModuleType

from gdsmoke.cli.parser import build_parser
from gdsmoke.cli.stale_reports import remove_stale_reports
from gdsmoke.errors import ExitCode, UsageError
from gdsmoke.reports.text import for_log


def main(arguments: Sequence[str] | None = None) -> int:
    remove_stale_reports(sys.argv[1:] if arguments is None else arguments)
    options = build_parser().parse_args(arguments)
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")
    try:
        return int(_load(options.command).main(options))
    except BrokenPipeError:  # As in `gdsmoke list | head`. Python would complain again when it flushes.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    except (UsageError, OSError) as error:
        print(for_log(f"gdsmoke: {error}"), file=sys.stderr)
    except KeyboardInterrupt:
        print("gdsmoke: interrupted", file=sys.stderr)
    return ExitCode.NOT_RUN


def _load(command: str) -> ModuleType:
    """What imports create lives to the end, and walking it for garbage only slows start and exit."""
    gc.disable()
    try:
        return importlib.import_module(f"gdsmoke.cli.{command}")
    finally:
        gc.freeze()
        gc.enable()
