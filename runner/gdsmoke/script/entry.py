"""This module has the main function of a reference process."""

import sys
from collections.abc import Callable, Mapping
from contextlib import nullcontext
from pathlib import Path
from random import Random
from typing import NoReturn

from gdsmoke.errors import ExitCode
from gdsmoke.script.case import Process
from gdsmoke.script.command_line import Arguments, arguments
from gdsmoke.script.objects import Game
from gdsmoke.script.recording import Recording
from gdsmoke.script.suites import Generator, Suite

_CALLS_BY_HAND = "1000"
_BUFFER_BYTES = 1 << 18


def main(
    suites: Mapping[str, Suite | Generator],
    adapter: Callable[[], object],
    boot: Callable[[Arguments], None] | None = None,
    default: str | None = None,
    ticks_per_second: int = 60,
) -> NoReturn:
    """Runs the suite that `--suite=NAME` picks, or answers the calls of `--replay=FILE`, and exits.

    `adapter` is called for each case. `boot` runs before all else, as a game's autoloads do.
    `ticks_per_second` is the project's physics rate, which sets the length of a frame.
    """
    given = arguments()
    game = Game(adapter, given.data_root, ticks_per_second)
    if boot:
        boot(given)
    if batch := given.option("replay"):
        from gdsmoke.script.driver import answer_batch  # Most processes only run checks.

        answer_batch(batch, game)
        sys.exit(ExitCode.GREEN)

    name = given.option("suite", default or "")
    suite = suites.get(name)
    if suite is None:
        _refuse(f'there is no suite "{name}": give --suite= one of {", ".join(suites)}')
    calls = given.option("fuzz", _CALLS_BY_HAND)
    if not calls.isdecimal():
        _refuse(f"--fuzz={calls} is not a number of calls")
    if given.option("fuzz") and not isinstance(suite, Generator):
        _refuse(f'the suite "{name}" is not a Generator, so it cannot fuzz')

    path = given.option("record")
    with Path(path).open("wb", _BUFFER_BYTES) if path else nullcontext() as file:
        recording = Recording(file, int(calls) if isinstance(suite, Generator) else None)
        sound = suite.run(name, Process(game, given, recording, Random(given.option("seed", "0"))))
    sys.exit(ExitCode.GREEN if sound else ExitCode.RED)


def _refuse(message: str) -> NoReturn:
    print(f"FAIL usage: {message}", file=sys.stderr)
    sys.exit(ExitCode.NOT_RUN)
