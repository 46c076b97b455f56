"""Checks the targets, and imports the projects, before any row runs."""

import shutil
from collections.abc import Callable, Iterable
from functools import cache

from gdsmoke.errors import UsageError
from gdsmoke.godot.engine import HOW_TO_GET, engine_version, find_engine
from gdsmoke.godot.importing import BrokenProjectError, ensure_imported
from gdsmoke.godot.project import require_godot_4
from gdsmoke.manifest.model import CommandTarget, GodotTarget
from gdsmoke.running.commands import program_of
from gdsmoke.running.context import Context
from gdsmoke.running.jobs import Job


def locate_targets(context: Context, jobs: Iterable[Job], *, require_all: bool) -> None:
    """Fills in the context's programs and absent targets."""
    for name in dict.fromkeys(name for job in jobs for name in job.targets):
        target = context.targets[name]
        absence = (
            _locate_engine(context, target) if isinstance(target, GodotTarget) else _locate(context, target)
        )
        if absence and (require_all or not target.optional):
            raise UsageError(f'target "{name}" is absent: {absence}')
        if absence:
            context.absent[name] = absence


def prepare_engines(context: Context, announce: Callable[[str], None]) -> None:
    version_of = cache(lambda program: engine_version(program, context.scratch))
    for name, program in context.programs.items():
        target = context.targets[name]
        assert isinstance(target, GodotTarget)
        require_godot_4(target.project)
        version = context.versions[name] = version_of(program)
        try:
            if target.imports:
                ensure_imported(target, program, version, context.scratch, announce)
        except BrokenProjectError as error:
            context.broken[name] = str(error)


def _locate_engine(context: Context, target: GodotTarget) -> str | None:
    binary = find_engine(target, context.folder)
    if binary is None:
        return f"no Godot was found; {HOW_TO_GET}"
    context.programs[target.name] = binary
    return None


def _locate(context: Context, target: CommandTarget) -> str | None:
    program = program_of(target, context.folder)
    return (
        None
        if shutil.which(program)
        else f'the program "{program}" was not found; install it or put it on PATH'
    )
