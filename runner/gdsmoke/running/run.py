"""The life of a run: its scratch folder, its signals, and the sweep at its end."""

import shutil
import signal
import tempfile
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from types import FrameType

from gdsmoke.manifest.model import Manifest
from gdsmoke.process import strays
from gdsmoke.running.context import Context
from gdsmoke.running.history import cache_folder, state_folder

_ENDING_SIGNALS = [each for each in signal.Signals if each.name in ("SIGTERM", "SIGHUP", "SIGQUIT")]


@contextmanager
def open_run(manifest: Manifest, *, keep: bool = False) -> Iterator[Context]:
    scratch = Path(tempfile.mkdtemp(prefix="gdsmoke-")).resolve()
    shrunk = state_folder(manifest.path) / "shrunk"
    context = Context(manifest.path, manifest.targets, scratch, cache_folder(), shrunk, keep)
    try:
        with signals_interrupt():
            yield context
    finally:
        if context.stop_file.exists():
            strays.end_owned_by(scratch)
        if not keep:
            shutil.rmtree(scratch, ignore_errors=True)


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
        raise KeyboardInterrupt

    previous = {each: signal.signal(each, interrupt) for each in signals}
    try:
        yield
    finally:
        for each, handler in previous.items():
            signal.signal(each, handler)
