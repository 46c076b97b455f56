"""The life of a run: its scratch folder, its prepared targets, its signals, and the sweep at its end."""

import shutil
import signal
import tempfile
import threading
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, replace
from pathlib import Path
from types import FrameType

from gdsmoke.errors import UsageError
from gdsmoke.process import strays
from gdsmoke.running.context import Context
from gdsmoke.running.history import cache_folder, state_folder
from gdsmoke.running.item_log import make_log_folder
from gdsmoke.running.jobs import Job
from gdsmoke.running.planning import Plan
from gdsmoke.running.removal import finish_removals
from gdsmoke.running.requirements import unmet_requirement
from gdsmoke.targets.base import Preparation, PreparedTarget

_ENDING_SIGNALS = [each for each in signal.Signals if each.name in ("SIGTERM", "SIGHUP", "SIGQUIT")]

# A cancelled run unwinds as an interrupted one does, so only this tells that the process should end.
SIGNALLED = threading.Event()


@dataclass(frozen=True)
class Run:
    """All that a worker needs."""

    context: Context
    jobs: list[Job]


@contextmanager
def open_run(plan: Plan, announce: Callable[[str], None], *, prepare: bool = True) -> Iterator[Run]:
    """Prepares the plan's targets. When the run ends, whatever it started or held is given up."""
    manifest, request = plan.manifest, plan.request
    targets = locate_targets(plan)
    save_folder = (request.save_folder or state_folder(manifest.path) / "shrunk").absolute()
    log_folder = request.log_folder and make_log_folder(request.log_folder)
    scratch = Path(tempfile.mkdtemp(prefix="gdsmoke-")).resolve()
    context = Context(
        manifest.path,
        targets,
        scratch,
        cache_folder(),
        save_folder,
        manifest.baseline,
        request.keep,
        log_folder=log_folder,
        takes_turns=any(job.row.expect.has_shared_junit for job in plan.jobs),
        echo=announce if plan.is_live else None,
    )
    with signals_interrupt(), ExitStack() as cleanup:
        cleanup.callback(_sweep, context)
        if prepare:
            _refuse_absent(targets, require_all=request.require_all)
            if request.require_all:
                _refuse_unmet_requirements(plan, context)
            has_reference = any(each.is_reference for each in manifest.targets.values())
            preparation = Preparation(
                scratch, context.cache, announce, cleanup, request.coverage, has_reference
            )
            targets = {
                name: each if each.absence else each.prepare(preparation) for name, each in targets.items()
            }
            _refuse_absent(targets, require_all=request.require_all)
        yield Run(replace(context, targets=targets), plan.jobs)


def locate_targets(plan: Plan) -> dict[str, PreparedTarget]:
    names = dict.fromkeys(name for job in plan.items for name in job.column.targets)
    return {name: plan.manifest.targets[name].locate() for name in names}


def _refuse_absent(targets: dict[str, PreparedTarget], *, require_all: bool) -> None:
    for name, located in targets.items():
        if located.absence_is_mistake:
            raise UsageError(located.absence)
        if located.absence and (require_all or not located.target.optional):
            raise UsageError(f'target "{name}" is absent: {located.absence}')


def _refuse_unmet_requirements(plan: Plan, context: Context) -> None:
    for job in plan.items:
        if unmet := unmet_requirement(job, context):
            raise UsageError(f'row "{job.row.name}" cannot run: {unmet}')


def _sweep(context: Context) -> None:
    finish_removals()
    if context.stop_file.exists():
        strays.end_owned_by(context.scratch)
    if not context.keep:
        shutil.rmtree(context.scratch, ignore_errors=True)


@contextmanager
def signals_interrupt() -> Iterator[None]:
    """Makes SIGTERM unwind as Ctrl-C does. Only the first signal counts, so the clean-up can finish."""
    if threading.current_thread() is not threading.main_thread():
        yield
        return
    signals = [
        each for each in (signal.SIGINT, *_ENDING_SIGNALS) if signal.getsignal(each) is not signal.SIG_IGN
    ]

    def interrupt(_number: int, _frame: FrameType | None) -> None:
        for each in signals:
            signal.signal(each, lambda *_: None)
        SIGNALLED.set()
        raise KeyboardInterrupt

    previous = {each: signal.signal(each, interrupt) for each in signals}
    try:
        yield
    finally:
        for each, handler in previous.items():
            signal.signal(each, handler)
