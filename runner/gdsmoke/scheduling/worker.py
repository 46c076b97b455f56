"""A worker is a process that takes one job at a time. It is sent pickled requests, and answers each.

The first request is the run's context, and the answer says that it is ready. Each later one is a job.
"""

import gc
import os
import pickle
import signal
import subprocess
import sys
import threading
from contextlib import suppress
from pathlib import Path
from queue import SimpleQueue
from typing import IO, NoReturn

from gdsmoke.execute import execute
from gdsmoke.results import Result
from gdsmoke.running.context import Context
from gdsmoke.running.jobs import Job
from gdsmoke.running.run import signals_interrupt

# A Ctrl-C during these imports must print no traceback.
_SERVE = (
    "import gc, sys; gc.disable(); sys.excepthook = lambda *_: None; sys.path[:] = sys.argv[1:]; "
    "from gdsmoke.scheduling.worker import serve; serve()"
)


class WorkerDiedError(Exception):
    pass


class Worker:
    """This is the first process's view of a worker."""

    def __init__(self, context: Context, siblings: list["Worker"]) -> None:
        self.context = context
        self._process: _Fork | subprocess.Popen[bytes]
        if _can_fork():
            self._process = _Fork([pipe for each in siblings for pipe in each._pipes])
        else:
            command = [sys.executable, "-P", "-c", _SERVE, *sys.path]
            self._process = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE)
        assert self._process.stdin
        assert self._process.stdout
        self._pipes: tuple[IO[bytes], IO[bytes]] = self._process.stdin, self._process.stdout

    def wait_until_ready(self) -> None:
        self._ask(self.context)

    def run(self, job: Job) -> Result | None:
        """Gives None if the job was interrupted."""
        return self._ask(job)

    def kill(self) -> None:
        self._process.kill()

    def close(self) -> None:
        self._process.kill()
        self._process.wait()
        for pipe in self._pipes:
            with suppress(OSError):
                pipe.close()

    def _ask(self, request: Context | Job) -> Result | None:
        requests, answers = self._pipes
        try:
            _send(request, requests)
            answer: Result | None = pickle.load(answers)
        except (OSError, EOFError, pickle.UnpicklingError):
            raise WorkerDiedError from None
        return answer


class _Fork:
    """A forked worker is spared all imports. This offers what is needed of `subprocess.Popen`."""

    def __init__(self, other_pipes: list[IO[bytes]]) -> None:
        (its_input, to_it), (from_it, its_output) = os.pipe(), os.pipe()
        self._has_ended = False
        self._pid = os.fork()
        if self._pid == 0:
            try:
                os.dup2(its_input, 0)
                os.dup2(its_output, 1)
                # A pipe that a sibling held open would hide the death of its other end.
                others = [pipe.fileno() for pipe in other_pipes if not pipe.closed]
                for descriptor in (its_input, to_it, from_it, its_output, *others):
                    os.close(descriptor)
                serve()
            finally:
                os._exit(1)
        os.close(its_input)
        os.close(its_output)
        self.stdin: IO[bytes] = os.fdopen(to_it, "wb")
        self.stdout: IO[bytes] = os.fdopen(from_it, "rb")

    def wait(self) -> None:
        if not self._has_ended:
            self._has_ended = True
            with suppress(ChildProcessError):
                os.waitpid(self._pid, 0)

    def kill(self) -> None:
        if not self._has_ended:
            with suppress(ProcessLookupError):
                os.kill(self._pid, signal.SIGKILL)


def serve() -> NoReturn:
    """Runs in the worker. It skips the interpreter's slow teardown, having nothing to save."""
    try:
        gc.freeze()
        gc.enable()
        # The standard streams are replaced, so that nothing else can read or write the pipes.
        requests, answers = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
        for descriptor in (0, 1):
            os.dup2(os.open(os.devnull, os.O_RDWR), descriptor)
        context, jobs = pickle.load(requests), SimpleQueue[Job | None]()
        threading.Thread(target=_read_jobs, args=(requests, jobs, context), daemon=True).start()
        try:
            with signals_interrupt():
                _send(None, answers)
                while job := jobs.get():
                    _send(execute(job, context), answers)
        except KeyboardInterrupt:
            _send(None, answers)
    finally:
        os._exit(0)


def _read_jobs(requests: IO[bytes], jobs: SimpleQueue[Job | None], context: Context) -> None:
    """The pipe ends only if the first process was killed. The job that is under way must then end too."""
    try:
        while True:
            jobs.put(pickle.load(requests))
    except (OSError, EOFError, pickle.UnpicklingError):
        context.stop()
    finally:
        jobs.put(None)


def _send(message: object, pipe: IO[bytes]) -> None:
    pipe.write(pickle.dumps(message))
    pipe.flush()


def _can_fork() -> bool:
    """A fork keeps the locks of other threads without the threads, and macOS's libraries start their own."""
    threads = Path("/proc/self/task")
    return sys.platform == "linux" and threads.is_dir() and len(list(threads.iterdir())) == 1
