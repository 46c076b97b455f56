"""The processes that xdist uses as its workers in a session of our own.

Left to itself, xdist starts one Python after another, and each imports all that this one already has.
Here they are forked where that is safe, and are otherwise started together. xdist has no hook for this,
so it is the one module that reaches into execnet, whose version is bounded for that reason.
"""

import gc
import os
import signal
import subprocess
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import IO, Any, NoReturn

import pytest
from execnet import gateway_base, gateway_io

# A Ctrl-C during these imports must print no traceback.
_SERVE = (
    "import gc, sys; gc.disable(); sys.excepthook = lambda *_: None; sys.path[:] = sys.argv[1:]; "
    "from gdsmoke.plugin.workers import serve; serve()"
)


class _Worker(gateway_base.Popen2IO):
    """This is execnet's view of a process: two pipes, and the means to await and to kill it."""

    def __init__(self, process: "subprocess.Popen[bytes] | _Fork") -> None:
        super().__init__(process.stdin, process.stdout, gateway_base.get_execmodel("main_thread_only"))
        self.wait, self.kill = process.wait, process.kill

    def end(self) -> None:
        self.kill()
        self.wait()
        for pipe in (self.outfile, self.infile):
            with suppress(OSError):
                pipe.close()


class _Fork:
    def __init__(self, siblings: list[_Worker]) -> None:
        (its_input, to_it), (from_it, its_output) = os.pipe(), os.pipe()
        self._ended = False
        self._pid = os.fork()
        if self._pid == 0:
            try:
                os.dup2(its_input, 0)
                os.dup2(its_output, 1)
                # A pipe that a sibling held open would hide the death of its other end.
                theirs = [
                    pipe.fileno()
                    for each in siblings
                    for pipe in (each.outfile, each.infile)
                    if not pipe.closed
                ]
                for descriptor in (its_input, to_it, from_it, its_output, *theirs):
                    os.close(descriptor)
                serve()
            finally:
                os._exit(1)
        os.close(its_input)
        os.close(its_output)
        self.stdin: IO[bytes] = os.fdopen(to_it, "wb")
        self.stdout: IO[bytes] = os.fdopen(from_it, "rb")

    def wait(self) -> None:
        if not self._ended:
            with suppress(ChildProcessError):
                os.waitpid(self._pid, 0)
            self._ended = True

    def kill(self) -> None:
        if not self._ended:
            with suppress(ProcessLookupError):
                os.kill(self._pid, signal.SIGKILL)


@contextmanager
def own_workers(count: int, *, start_now: bool) -> Iterator[None]:
    """Starts so many together, now or when xdist asks for the first. None outlives the context."""
    started: list[_Worker] = []
    waiting: list[_Worker] = []

    def start(how_many: int) -> None:
        for _ in range(how_many):
            worker = _Worker(_Fork(started) if _can_fork() else _spawn())
            cleanup.callback(worker.end)
            started.append(worker)
            waiting.append(worker)

    def hand_over(*_: object, **__: object) -> _Worker:
        if not waiting:
            start(1 if started else count)
        return waiting.pop(0)

    _import_what_workers_need()
    with ExitStack() as cleanup, pytest.MonkeyPatch.context() as patch:
        _carry_any_text(patch)
        patch.setattr(gateway_io, "create_io", hand_over)
        start(count if start_now else 0)
        yield


def serve() -> NoReturn:
    """Runs in the worker. It skips the interpreter's slow teardown, having nothing to save."""
    try:
        _import_what_workers_need()
        _carry_any_text(pytest.MonkeyPatch())
        gc.freeze()
        gc.enable()
        sys.stdin, sys.stdout = open(0, closefd=False), open(1, "w", closefd=False)  # noqa: SIM115
        exec(gateway_io.popen_bootstrapline, {})
    finally:
        os._exit(0)


def _spawn() -> "subprocess.Popen[bytes]":
    command = [sys.executable, "-P", "-c", _SERVE, *sys.path]
    return subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE)


def _can_fork() -> bool:
    """A fork keeps the locks of other threads without the threads, and macOS's libraries start their own."""
    threads = Path("/proc/self/task")
    return sys.platform == "linux" and threads.is_dir() and len(list(threads.iterdir())) == 1


def _import_what_workers_need() -> None:
    for module in ("xdist.plugin", "xdist.newhooks", "xdist.remote", "gdsmoke.plugin.items"):
        __import__(module)


def _carry_any_text(patch: pytest.MonkeyPatch) -> None:
    """execnet refuses lone surrogates, which is how Python holds a path that is not UTF-8."""

    def write(serializer: Any, text: str) -> None:
        serializer._write_byte_sequence(text.encode(errors="surrogatepass"))

    def read(unserializer: Any) -> None:
        unserializer.stack.append(unserializer._read_byte_string().decode(errors="surrogatepass"))

    patch.setattr(gateway_base._Serializer, "_write_unicode_string", write)
    patch.setitem(gateway_base.Unserializer.num2func, gateway_base.opcode.PY3STRING, read)
