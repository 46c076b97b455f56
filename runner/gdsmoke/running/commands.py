"""The command line of a row on a target."""

import sys
from collections.abc import Sequence
from pathlib import Path

from gdsmoke.godot.sources import SCENE_SUFFIXES
from gdsmoke.manifest.model import CommandTarget, GodotTarget, Row
from gdsmoke.running.context import Context

_DRIVER = Path(__file__).parent.parent / "godot" / "driver.gd"


def program_of(target: CommandTarget, manifest_folder: Path) -> str:
    program = target.command[0].replace("{python}", sys.executable)
    return str(manifest_folder / program) if "/" in program else program


def command_line(
    context: Context, row: Row, target_name: str, start: Sequence[str] | None = None
) -> list[str]:
    """Roots stay as placeholders. `start` tells the engine what to run in place of the row's script."""
    target = context.targets[target_name]
    own = [*row.args, *(["--data-root={root}"] if row.root or row.base else [])]
    if isinstance(target, CommandTarget):
        rest = [word.replace("{python}", sys.executable) for word in target.command[1:]]
        return [program_of(target, context.folder), *rest, *own]
    engine = [str(context.programs.get(target_name, "godot")), "--headless", "--path", str(target.project)]
    frames = ["--quit-after", str(row.expect.frames)] if row.expect.frames else []
    start = starting(script_of(row, target)) if start is None else start
    # Some test tools, such as gdUnit4, read their own options from the words after the script.
    return [*engine, *frames, *start, *row.engine_args, *(["--", *own] if own else [])]


def driver_command(context: Context, row: Row, target_name: str, batch: str) -> list[str]:
    """The engine's driver finds the batch in its environment, so the game sees only the row's arguments."""
    if isinstance(context.targets[target_name], GodotTarget):
        return command_line(context, row, target_name, starting(_DRIVER.as_posix()))
    return [*command_line(context, row, target_name), f"--replay={batch}"]


def script_of(row: Row, target: GodotTarget) -> str | None:
    """None stands for the main scene."""
    return row.script if row.expect.frames else row.script or target.script


def starting(script: str | None) -> list[str]:
    if script is None:
        return []
    return [script] if script.endswith(SCENE_SUFFIXES) else ["--script", script]
