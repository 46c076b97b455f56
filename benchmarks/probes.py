"""What probes cost: `--cov` on the sample, and the witness run.

Run `python benchmarks/probes.py [PART...]` on a quiet machine, with GODOT set. Exits 1 if a limit is missed.
"""

import json
import statistics
from collections.abc import Iterator
from pathlib import Path

from gdsmoke.probes.probed_copy import probed_copy
from gdsmoke.probes.selection import measured_names
from measuring import GDSMOKE, Figure, report, seconds

PAIRS = 7
ROW = """[targets.godot]
project = "game"

[[smoke]]
name = "default"
script = "res://smoke/smoke_all.gd"
args = ["--suite=status_effects"]
may_skip = ["AC-4.2", "AC-8", "AC-17.merge"]
tripwires = {tripwires}
"""


def sample(folder: Path) -> Path:
    """Copies out the sample, with a manifest of its first row that has a witness and one that has none."""
    seconds([*GDSMOKE, "example", "sample"], folder)
    for name, tripwires in (("once", "false"), ("twice", "true")):
        (folder / f"sample/{name}.toml").write_text(ROW.format(tripwires=tripwires))
    return folder / "sample"


def row_seconds(arguments: list[str], folder: Path) -> float:
    seconds([*GDSMOKE, "run", *arguments, "--json=run.json"], folder)
    return float(json.loads((folder / "run.json").read_bytes())["results"][0]["seconds"])


def ratio(title: str, arguments: list[str], folder: Path, at_most: float) -> Figure:
    """The first pair imports the project and fills the copy, and is left out."""
    pairs = [(row_seconds(arguments, folder), row_seconds(["once.toml"], folder)) for _ in range(PAIRS + 1)][
        1:
    ]
    detail = " against ".join(f"{statistics.median(times):.2f} s" for times in zip(*pairs, strict=True))
    return Figure(title, statistics.median(ours / plain for ours, plain in pairs), detail, at_most=at_most)


def measured_row(folder: Path) -> Iterator[Figure]:
    yield ratio("a row with all scripts probed, times without", ["once.toml", "--cov"], sample(folder), 1.5)


def witnessed_row(folder: Path) -> Iterator[Figure]:
    yield ratio("a row with its witness, times without", ["twice.toml"], sample(folder), 2.5)


def second_run(folder: Path) -> Iterator[Figure]:
    game = sample(folder) / "game"
    names, probed = measured_names(game, folder, [], []), []
    for edit in ("", "", "\n"):
        with (game / "core/fatal.gd").open("a") as file:
            file.write(edit)
        with probed_copy(game, folder / "cache", "coverage", names) as copy:
            probed.append(copy.probed_now)
    yield Figure("files probed by a second run", probed[1], f"of {probed[0]}", at_most=0)
    yield Figure("files probed after one edit", probed[2], at_least=1, at_most=1)


if __name__ == "__main__":
    report([measured_row, witnessed_row, second_run])
