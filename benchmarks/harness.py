"""What the harness costs, against bare commands in the same run.

Run `python benchmarks/harness.py [PART...]` on a quiet machine, with GODOT set. Exits 1 if a limit is missed.
The part `rival` needs GD_TOOLS, the path of the `gd-tools` command (from the package gd-tools-cli).
"""

import os
import shlex
import statistics
from collections.abc import Iterator
from pathlib import Path

from measuring import GDSMOKE, Figure, largest_harness_process, report, seconds

PAIRS = 5
SCRIPT = 'extends SceneTree\n\nfunc _initialize() -> void:\n\tprint("PASS a")\n\tquit(0)\n'
RIVAL_SCRIPT = "extends GdToolsTest\n\nfunc test_a() -> void:\n\tassert_true(true)\n"
MANIFEST = '[targets.godot]\nproject = "."\n\n[[smoke]]\nscript = "res://smoke/*.gd"\n'


def trivial_project(folder: Path, scripts: int) -> list[str]:
    """Returns the command that runs all its scripts, two at a time."""
    (folder / "smoke").mkdir()
    (folder / "project.godot").write_text("config_version=5\n")
    (folder / "manifest.toml").write_text(MANIFEST)
    for number in range(scripts):
        (folder / f"smoke/s{number}.gd").write_text(SCRIPT)
    seconds([*GDSMOKE, "run"], folder)
    engine = shlex.quote(os.environ["GODOT"])
    return ["sh", "-c", f"ls smoke/*.gd | xargs -P2 -I@ {engine} --headless --path . --script res://@"]


def alternate(one: list[str], other: list[str], folder: Path) -> list[tuple[float, float]]:
    return [(seconds(one, folder), seconds(other, folder)) for _ in range(PAIRS)]


def medians(pairs: list[tuple[float, float]]) -> str:
    return " against ".join(f"{statistics.median(times):.2f} s" for times in zip(*pairs, strict=True))


def hundred_rows(folder: Path) -> Iterator[Figure]:
    pairs = alternate([*GDSMOKE, "run", "-j2"], trivial_project(folder, 100), folder)
    ratio = statistics.median(ours / floor for ours, floor in pairs)
    yield Figure("100 rows, times xargs -P2", ratio, medians(pairs), at_most=1.08)


def one_row(folder: Path) -> Iterator[Figure]:
    pairs = alternate([*GDSMOKE, "run"], trivial_project(folder, 1), folder)
    extra = statistics.median(ours - floor for ours, floor in pairs)
    yield Figure("one row, seconds more than the engine", extra, medians(pairs), at_most=0.6)


def rival(folder: Path) -> Iterator[Figure]:
    if "GD_TOOLS" not in os.environ:
        print("rival: not measured, as GD_TOOLS is not set")
        return
    ours, theirs = folder / "ours", folder / "theirs"
    ours.mkdir()
    trivial_project(ours, 20)
    (theirs / "test").mkdir(parents=True)
    (theirs / "project.godot").write_text("config_version=5\n")
    for number in range(20):
        (theirs / f"test/test_{number}.gd").write_text(RIVAL_SCRIPT)
    gd_tools = [
        "env",
        "GD_TOOLS_NO_UPDATE_CHECK=1",
        "GODOT_BIN=" + os.environ["GODOT"],
        os.environ["GD_TOOLS"],
    ]
    seconds([*gd_tools, "init", "--non-interactive"], theirs)
    command = [*gd_tools, "test", "--parallel", "2"]
    seconds(command, theirs)
    pairs = [(seconds([*GDSMOKE, "run", "-j2"], ours), seconds(command, theirs)) for _ in range(PAIRS)]
    yield Figure(
        "20 rows, times gd-tools", statistics.median(a / b for a, b in pairs), medians(pairs), at_most=1
    )


def many_rows(folder: Path) -> Iterator[Figure]:
    per_row = []
    for count in (1_000, 10_000):
        rows = "".join(f'[[smoke]]\nname = "r{number}"\n' for number in range(count))
        (folder / "manifest.toml").write_text(f'[targets.t]\ncommand = ["echo", "PASS a"]\n{rows}')
        per_row.append(seconds([*GDSMOKE, "run", "-j2"], folder) / count * 1000)
    detail = f"{per_row[1]:.2f} ms against {per_row[0]:.2f} ms"
    yield Figure(
        "cost per row at 10,000 rows, times that at 1,000", per_row[1] / per_row[0], detail, at_most=1.15
    )


def large_output(folder: Path) -> Iterator[Figure]:
    """Every line is a marker with an id of its own, which is the most work that a line can be."""
    per_megabyte = []
    for megabytes in (10, 99):
        lines = megabytes * 2**20 // 40
        command = f'["seq", "-f", "PASS check %028.0f", "{lines}"]'
        manifest = f'[targets.t]\ncommand = {command}\n[[smoke]]\nname = "a"\ntimeout = 600\n'
        (folder / "manifest.toml").write_text(manifest)
        took, peak = largest_harness_process([*GDSMOKE, "run"], folder)
        per_megabyte.append(took / megabytes)
    detail = f"{per_megabyte[1]:.2f} s against {per_megabyte[0]:.2f} s"
    yield Figure(
        "time per MB at 99 MB of output, times that at 10",
        per_megabyte[1] / per_megabyte[0],
        detail,
        at_most=1.25,
    )
    yield Figure("MB of memory at 99 MB of output", peak, at_most=200)


if __name__ == "__main__":
    report([hundred_rows, one_row, rival, many_rows, large_output])
