"""Runs one process to its end, and leaves nothing of it behind."""

import math
import os
import threading
import time
from collections.abc import Callable, Mapping, Sequence
from contextlib import ExitStack
from dataclasses import dataclass, replace
from pathlib import Path

from gdsmoke.process.child import Child, inherited_peak
from gdsmoke.process.ending import MAX_OUTPUT_BYTES, Ending, Stop
from gdsmoke.process.memory import memory_stop
from gdsmoke.process.usage import Usage

Sink = Callable[[bytes], None]

# A process that ends wakes us at once. This only paces the looks at one that goes on.
_LOOK_EVERY = 0.25
# Most rows have ended by then, and are spared the cost of being measured.
_MEASURE_AFTER = 0.5


@dataclass(frozen=True)
class Launch:
    command: Sequence[str]
    cwd: Path
    env: Mapping[str, str]
    timeout: float
    owner: Path  # This marks the process and all that it starts. See `strays`.
    memory: float | None = math.inf  # The limit is in bytes. With None, it follows from the machine.


def supervise(
    launch: Launch,
    stdout: Sink,
    stderr: Sink,
    should_stop: Callable[[], Stop | None],
    usage: Usage | None = None,
) -> Ending:
    """Feeds all output to the sinks. `should_stop` is asked now and then, and may raise or use `usage`."""
    started = time.monotonic()
    wake, usage = threading.Event(), usage or Usage()
    with ExitStack() as cleanup:
        pipes = [cleanup.enter_context(_Pipe(sink, wake)) for sink in (stdout, stderr)]
        try:
            child = Child(
                launch.command, launch.cwd, launch.env, [each.write_end for each in pipes], launch.owner
            )
        except OSError as error:
            return Ending(start_error=f"{launch.command[0]}: {error.strerror}")
        cleanup.enter_context(child.cleanup)
        waiter = cleanup.enter_context(_Waiter(child, wake))
        usage.follow(child.pid)

        stop, held, most_held = None, 0, 0
        while not stop:
            left = started + launch.timeout - time.monotonic()
            wake.wait(max(0, min(left, _LOOK_EVERY)))
            if waiter.ending or _flooded(pipes):
                break
            if launch.memory != math.inf and time.monotonic() - started >= _MEASURE_AFTER:
                held_before, held = held, usage.memory()
                most_held = max(most_held, held)
                stop = memory_stop(held, held_before, launch.memory)
            stop = stop or should_stop() or (Stop.DEADLINE if left <= 0 else None)
        seconds = time.monotonic() - started

    assert waiter.ending
    peak = max(most_held, waiter.ending.peak_memory)
    if _flooded(pipes):
        stop = Stop.FLOOD
    elif launch.memory and peak > max(launch.memory, inherited_peak()):  # It did so between two looks.
        stop = Stop.OVER_MEMORY_LIMIT
    return replace(Ending(stop=stop) if stop else waiter.ending, seconds=seconds, peak_memory=peak)


class _Waiter:
    """Wakes the supervisor when the process ends, and ends the process when the supervisor leaves."""

    def __init__(self, child: Child, wake: threading.Event) -> None:
        self.ending: Ending | None = None
        self._child = child
        self._wake = wake
        self._thread = threading.Thread(target=self._wait, daemon=True)

    def __enter__(self) -> "_Waiter":
        self._thread.start()
        return self

    def __exit__(self, *_: object) -> None:
        self._child.kill()
        self._thread.join()

    def _wait(self) -> None:
        self.ending = self._child.wait()
        self._wake.set()


class _Pipe:
    """A pipe is read up to a mark that we write, since a stray that holds it would put off its end."""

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
