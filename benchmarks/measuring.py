"""What the benchmarks share: timing a command, watching its memory, and holding figures against limits."""

import math
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

import psutil

GDSMOKE = [sys.executable, "-m", "gdsmoke"]


@dataclass(frozen=True)
class Figure:
    title: str
    value: float
    detail: str = ""
    at_least: float = -math.inf
    at_most: float = math.inf

    @property
    def holds(self) -> bool:
        return self.at_least <= self.value <= self.at_most


def seconds(command: Sequence[str], folder: Path) -> float:
    started = time.perf_counter()
    done = subprocess.run(command, cwd=folder, stdin=subprocess.DEVNULL, capture_output=True, text=True)
    if done.returncode:
        sys.exit(f"{command} exited {done.returncode}:\n{done.stdout}{done.stderr}")
    return time.perf_counter() - started


def largest_harness_process(command: Sequence[str], folder: Path) -> tuple[float, float]:
    """The seconds that it took, and the most MB that it or any Python under it was seen to hold."""
    started, peak = time.perf_counter(), 0
    with psutil.Popen(command, cwd=folder, stdout=subprocess.DEVNULL) as run:
        while run.poll() is None:
            with suppress(psutil.NoSuchProcess):
                pythons = [each for each in [run, *run.children(recursive=True)] if "python" in each.name()]
                peak = max([peak, *(each.memory_info().rss for each in pythons)])
            time.sleep(0.2)
    if run.returncode:
        sys.exit(f"{command} exited {run.returncode}")
    return time.perf_counter() - started, peak / 2**20


def report(parts: list[Callable[[Path], Iterator[Figure]]]) -> None:
    """Runs the parts that the command line names, or all, each in an empty folder."""
    missed = False
    for part in parts:
        if part.__name__ in (sys.argv[1:] or [part.__name__]):
            with tempfile.TemporaryDirectory() as folder:
                for figure in part(Path(folder)):
                    missed |= not figure.holds
                    verdict = "" if figure.holds else "  MISSED"
                    print(f"{figure.title}: {figure.value:,.2f}  {figure.detail}{verdict}", flush=True)
    sys.exit(missed)
