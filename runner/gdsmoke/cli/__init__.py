"""The `gdsmoke` command. Each subcommand has a module with `main(options)`, imported only when it runs."""

import atexit
import gc
import importlib
import io
import os
import sys
from collections.abc import Sequence
from contextlib import suppress
from types import ModuleType

from gdsmoke.cli.parser import build_parser
from gdsmoke.cli.stale_reports import remove_stale_reports
from gdsmoke.errors import ExitCode, UsageError
from gdsmoke.reports.text import for_log

_OBJECTS_BETWEEN_COLLECTIONS = 50_000


def main(arguments: Sequence[str] | None = None) -> int:
    arguments = sys.argv[1:] if arguments is None else arguments
    if not arguments:
        build_parser().print_help(sys.stderr)
        return ExitCode.NOT_RUN
    remove_stale_reports(arguments)
    options = build_parser().parse_args(arguments)
    # On Windows a pipe would get the ANSI code page, which lacks most scripts.
    encoding = "utf-8" if sys.platform == "win32" and "PYTHONIOENCODING" not in os.environ else None
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding=encoding, errors="backslashreplace")
    try:
        code = int(_load(options.command).main(options))
        print(end="", flush=True)
        return code
    except BrokenPipeError:  # The reader has left, as in `gdsmoke list | head`.
        pass
    except (UsageError, OSError) as error:
        _complain(str(error))
    except KeyboardInterrupt:
        _complain("interrupted")
    for stream in filter(None, (sys.stdout, sys.stderr)):
        try:
            stream.flush()
        except OSError:  # Python would fail again at exit, with a message and a code of its own.
            os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())
    return ExitCode.NOT_RUN


def _complain(text: str) -> None:
    with suppress(OSError):
        print(for_log(f"gdsmoke: {text}"), file=sys.stderr)


def _load(command: str) -> ModuleType:
    """What imports create lives to the end, and walking it for garbage only slows start and exit."""
    gc.disable()
    try:
        return importlib.import_module(f"gdsmoke.cli.{command}")
    finally:
        gc.freeze()
        # A run imports more later, so collections stay rare, and the one at exit is spared too.
        gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
        atexit.register(gc.freeze)
        gc.enable()
