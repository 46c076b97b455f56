"""The time that `gdsmoke diff` takes to its verdict on a small game, once the copies are warm.

Run `python benchmarks/diff.py` on a quiet machine, with GODOT set. Exits 1 if a limit is missed.
"""

import shutil
import subprocess
import sys
import time
from collections.abc import Iterator
from pathlib import Path

from measuring import GDSMOKE, Figure, report

ARENA = Path(__file__).parents[1] / "tests/gdsmoke/crosscheck/arena"
MOST_SECONDS = 15
# Each edit has its file, its old and new text, and the exit code that it must give.
EDITS = {
    "a refactoring": ("arena.gd", "target.health == 0", "not target.health != 0", 0),
    "no signal": ("unit.gd", "health_changed.emit(old, health)", "pass", 1),
    "shift for division": ("blow.gd", "guard / 2", "(guard >> 1)", 1),
    "no duplicate": ("unit.gd", "charm.duplicate()", "charm", 1),
    "not freed": ("arena.gd", "target.queue_free()", "pass", 1),
}


def verdict_seconds(game: Path, name: str) -> float:
    file, old, new, code = EDITS[name]
    source = (game / file).read_text(encoding="utf-8")
    (game / file).write_text(source.replace(old, new), encoding="utf-8")
    started = time.perf_counter()
    done = subprocess.run([*GDSMOKE, "diff", "HEAD"], cwd=game, capture_output=True, text=True)
    if done.returncode != code:
        sys.exit(f"{name} exited {done.returncode}:\n{done.stdout}{done.stderr}")
    (game / file).write_text(source, encoding="utf-8")
    return time.perf_counter() - started


def verdicts(folder: Path) -> Iterator[Figure]:
    game = shutil.copytree(ARENA, folder / "game")
    identity = ["-c", "user.name=benchmark", "-c", "user.email=benchmark@example.com"]
    for words in (["init", "-q"], ["add", "."], [*identity, "commit", "-qm", "The arena"]):
        subprocess.run(["git", *words], cwd=game, check=True)
    yield Figure("seconds to the first verdict, with both imports", verdict_seconds(game, "no signal"))
    for name in EDITS:
        yield Figure(f"seconds to the verdict on {name}", verdict_seconds(game, name), at_most=MOST_SECONDS)


if __name__ == "__main__":
    report([verdicts])
