"""What an edit, the import's check and the private copy cost in a large project.

Run `python benchmarks/importing.py [PART...]` on a quiet machine, with GODOT set. Exits 1 if a limit is
missed.
"""

import os
import statistics
import struct
import time
import zlib
from collections.abc import Callable, Iterator
from pathlib import Path

from gdsmoke.godot.copies import private_copy
from measuring import GDSMOKE, Figure, report, seconds

FILES = 20_000
SCRIPTS = 300
REPEATS = 7
RUN = [*GDSMOKE, "run"]
MANIFEST = '[targets.godot]\nproject = "."\nimport_timeout = 3600\n\n[[smoke]]\nscript = "res://smoke.gd"\n'
SMOKE = (
    'extends SceneTree\n\nfunc _initialize() -> void:\n\tprint("PASS ", Part0.new().step0(1))\n\tquit(0)\n'
)
RESOURCE = (
    '[gd_resource type="Resource" format=3 uid="uid://c4cp0al3ljsjv"]\n\n[resource]\nresource_name = "{}"\n'
)


def part(number: int, factor: int = 1) -> str:
    """Gives a class of about 120 lines."""
    steps = (
        f"\nfunc step{step}(x: int) -> int:\n\tvar y := x * {factor}\n\treturn y + {step}\n"
        for step in range(30)
    )
    return f"class_name Part{number}\nextends RefCounted\n{''.join(steps)}"


def picture(number: int) -> bytes:
    """Gives a PNG of one pixel."""
    chunks = [
        b"IHDR" + struct.pack(">IIBBBBB", 1, 1, 8, 2, 0, 0, 0),
        b"IDAT" + zlib.compress(number.to_bytes(4)),
        b"IEND",
    ]
    framed = (
        struct.pack(">I", len(each) - 4) + each + struct.pack(">I", zlib.crc32(each)) for each in chunks
    )
    return b"\x89PNG\r\n\x1a\n" + b"".join(framed)


def write_pictures(folder: Path, count: int) -> None:
    for number in range(count):
        file = folder / f"art/{number // 100}/{number}.png"
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_bytes(picture(number))


def imported_project(folder: Path, scripts: int, pictures: int) -> Path:
    (folder / "parts").mkdir(parents=True)
    (folder / "project.godot").write_text("config_version=5\n")
    (folder / "manifest.toml").write_text(MANIFEST)
    (folder / "smoke.gd").write_text(SMOKE)
    (folder / "item.tres").write_text(RESOURCE.format("first"))
    for number in range(scripts):
        (folder / f"parts/part{number}.gd").write_text(part(number))
    write_pictures(folder, pictures)
    seconds(RUN, folder)
    return folder


def timed_pairs(project: Path, change: Callable[[int], object]) -> list[tuple[float, float]]:
    """Times a run after each change, and then the bare engine on the same row."""
    bare = [os.environ["GODOT"], "--headless", "--path", ".", "--script", "res://smoke.gd"]
    pairs = []
    for number in range(REPEATS):
        change(number)
        pairs.append((seconds(RUN, project), seconds(bare, project)))
    return pairs


def edit_to_verdict(folder: Path) -> Iterator[Figure]:
    project = imported_project(folder, SCRIPTS, 0)
    edits: dict[str, Callable[[int], object]] = {
        "a script's body": lambda number: (project / "parts/part0.gd").write_text(part(0, number + 2)),
        "a resource's value": lambda number: (project / "item.tres").write_text(RESOURCE.format(number)),
    }
    for name, edit in edits.items():
        pairs = timed_pairs(project, edit)
        ratio = statistics.median(ours / bare for ours, bare in pairs)
        detail = " against ".join(f"{statistics.median(times):.2f} s" for times in zip(*pairs, strict=True))
        yield Figure(f"from an edit of {name} to the verdict, times the bare boot", ratio, detail, at_most=3)


def many_assets(folder: Path) -> Iterator[Figure]:
    """The engine itself boots more slowly with many uids, so each run counts by what it adds to the boot."""
    small, large = imported_project(folder / "small", 1, 0), imported_project(folder / "large", 1, FILES)

    def overhead(project: Path, change: Callable[[int], object] = int) -> float:
        return statistics.median(ours - bare for ours, bare in timed_pairs(project, change))

    def added(title: str, change: Callable[[int], object] = int, detail: str = "") -> Figure:
        value = overhead(large, change) - overhead(small)
        return Figure(f"seconds that 20,000 assets add, {title}", value, detail, at_most=0.3)

    yield added("with nothing changed")
    yield added("just after a touch of one", lambda number: (large / f"art/0/{number}.png").touch())
    for file in large.glob("art/*/*"):
        file.touch()
    yield added("after a touch of all", detail=f"once a run of {seconds(RUN, large):.2f} s has read them")


def unchanged_copy(folder: Path) -> Iterator[Figure]:
    write_pictures(folder / "game", FILES)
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
    report([edit_to_verdict, many_assets, unchanged_copy])
