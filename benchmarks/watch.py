"""How soon `gdsmoke watch` shows a red after a save, against the bare engine's boot in the same run.

Run `python benchmarks/watch.py` on a quiet machine, with GODOT set. Exits 1 if the limit is missed.
"""

import os
import statistics
import subprocess
import time
from collections.abc import Iterator
from pathlib import Path

from harness import SCRIPT, trivial_project
from measuring import GDSMOKE, Figure, report, seconds

SAVES = 7


def first_red(folder: Path) -> Iterator[Figure]:
    trivial_project(folder, 20)
    bare = [os.environ["GODOT"], "--headless", "--path", ".", "--script", "res://smoke/s0.gd"]
    waits, boots = [], []
    with subprocess.Popen(
        [*GDSMOKE, "watch"], cwd=folder, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True
    ) as watch:

        def read_until(text: str) -> None:
            next(line for line in watch.stdout if text in line)

        read_until("Watching")
        for number in range(1, SAVES + 1):
            boots.append(seconds(bare, folder))
            file, saved = folder / f"smoke/s{number}.gd", time.perf_counter()
            file.write_text(SCRIPT.replace("PASS", "FAIL"))
            read_until("FAIL a")
            waits.append(time.perf_counter() - saved)
            read_until("Watching")
            file.write_text(SCRIPT)
            read_until("Watching")
        watch.terminate()
    wait, boot = statistics.median(waits), statistics.median(boots)
    yield Figure(
        "save to first red, times the bare boot", wait / boot, f"{wait:.2f} s against {boot:.2f} s", at_most=2
    )


if __name__ == "__main__":
    report([first_red])
