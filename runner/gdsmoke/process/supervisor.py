"""Runs one process to its end, and leaves nothing of it behind."""

import os
import signal
import subprocess
import sys
import threading
import time
from collections.abc import Callable, Mapping, Sequence
from contextlib import ExitStack
from dataclasses import dataclass
from pathlib import Path

from gdsmoke.process import strays
from gdsmoke.process.ending import MAX_OUTPUT_BYTES, Ending, Stop

Sink = Callable[[bytes], None]

# A process that ends wakes us at once. This only paces the looks at one that goes on.
_LOOK_EVERY = 0.25
_WINDOWS_CRASH = 0xC0000000


@dataclass(frozen=True)
class Launch:
    command: Sequence[str]
    cwd: Path
    env: Mapping[str, str]
    timeout: float
    owner: Path  # Marks the process and all that it starts. See `strays`.


def supervise(launch: Launch, stdout: Sink, stderr: Sink, should_stop: Callable[[], Stop | None]) -> Ending:
    """Feeds all output to the sinks. `should_stop` is asked now and then, and may raise."""
    started = time.monotonic()
    wake = threading.Event()
    with ExitStack() as cleanup:
        pipes = [cleanup.enter_context(_Pipe(sink, wake)) for sink in (stdout, stderr)]
        cleanup.enter_context(strays.ended_afterwards(launch.owner))
        try:
            child = _Child(launch, pipes[0].write_end, pipes[1].write_end, wake)
        except OSError as error:
            return Ending(start_error=f"{launch.command[0]}: {error.strerror}")
        cleanup.callback(child.end)

        stop = None
        while not stop:
            left = started + launch.timeout - time.monotonic()
            wake.wait(max(0, min(left, _LOOK_EVERY)))
            if child.ended.is_set() or _flooded(pipes):
                break
            stop = should_stop() or (Stop.DEADLINE if left <= 0 else None)
        seconds = time.monotonic() - started

    if stop := Stop.FLOOD if _flooded(pipes) else stop:
        return Ending(stop=stop, seconds=seconds, peak_memory=child.peak_memory)
    if death := _signal_name(child.code):
        return Ending(signal=death, seconds=seconds, peak_memory=child.peak_memory)
    return Ending(code=child.code, seconds=seconds, peak_memory=child.peak_memory)


class _Child:
    def __init__(self, launch: Launch, stdout: int, stderr: int, wake: threading.Event) -> None:
        self.code = 0
        self.peak_memory = 0
        self.ended = threading.Event()
        self._wake = wake
        self._process = subprocess.Popen(
            launch.command,
            cwd=launch.cwd,
            env={**launch.env, strays.OWNER_VARIABLE: str(launch.owner)},
            stdin=subprocess.DEVNULL,
            stdout=stdout,
            stderr=stderr,
            start_new_session=True,
        )
        threading.Thread(target=self._wait, daemon=True).start()

    def end(self) -> None:
        if sys.platform == "win32":
            self._process.kill()
        else:
            strays.kill_group(self._process.pid)
        self.ended.wait()

    def _wait(self) -> None:
        try:
            if sys.platform == "win32":
                self.code = self._process.wait()
            else:
                self.code = -signal.SIGKILL  # Stands if someone else collects the status.
                _, status, usage = os.wait4(self._process.pid, 0)
                self.code = self._process.returncode = os.waitstatus_to_exitcode(status)
                self.peak_memory = usage.ru_maxrss * (1 if sys.platform == "darwin" else 1024)
        finally:
            self.ended.set()
            self._wake.set()


class _Pipe:
    """Read up to a mark that we write ourselves: end of file may never come, if a stray holds the pipe."""

    def __init__(self, sink: Sink, wake: threading.Event) -> None:
        self.size = 0
        self._sink = sink
        self._wake = wake
        self._failure: Exception | None = None
        self._end_mark = os.urandom(16)
        self._read_end, self.write_end = os.pipe()
        self._reader = threading.Thread(target=self._read, daemon=True)

    def __enter__(self) -> "_Pipe":
        self._reader.start()
        return self

    def __exit__(self, *_: object) -> None:
        os.write(self.write_end, self._end_mark)
        self._reader.join()
        os.close(self.write_end)
        os.close(self._read_end)
        if self._failure:
            raise self._failure

    def _read(self) -> None:
        # One read empties the pipe, so the mark, written in one piece, is never split.
        at_end = b""
        while not at_end:
            chunk, at_end, _ = os.read(self._read_end, 1 << 20).partition(self._end_mark)
            self.size += len(chunk)
            if self.size > MAX_OUTPUT_BYTES:
                self._wake.set()
                continue
            try:
                self._sink(chunk)
            except Exception as error:  # Keep draining, or the process would block for ever.
                self._failure = error


def _flooded(pipes: list[_Pipe]) -> bool:
    return sum(pipe.size for pipe in pipes) > MAX_OUTPUT_BYTES


def _signal_name(code: int) -> str | None:
    if code < 0:
        return signal.Signals(-code).name if -code in set(signal.Signals) else f"signal {-code}"
    return f"exception 0x{code:08X}" if code >= _WINDOWS_CRASH else None
