"""What the import's check and the private copy cost in a large project.

Run `python benchmarks/importing.py [PART...]` on a quiet machine, with GODOT set. Exits 1 if a limit is
missed.
"""

import statistics
import time
from collections.abc import Iterator
from pathlib import Path

from gdsmoke.godot.copies import private_copy
from measuring import Figure, report

FILES = 20_000
REPEATS = 5


def unchanged_copy(folder: Path) -> Iterator[Figure]:
    for number in range(FILES):
        file = folder / f"game/art/{number // 100}/{number}.png"
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_bytes(bytes(1000))
    times = []
    for _ in range(1 + REPEATS):
        started = time.perf_counter()
        with private_copy(folder / "game", folder / "cache", "benchmark"):
            times.append(time.perf_counter() - started)
    detail = f"against {times[0]:.2f} s for the first copy"
    yield Figure(
        "seconds to update 20,000 unchanged files",
        statistics.median(times[1:]),
        detail,
        at_most=0.5,
    )


if __name__ == "__main__":
    report([unchanged_copy])
