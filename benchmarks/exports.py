"""What a row costs inside an export, against the same row in the editor build.

Run `python benchmarks/exports.py` on a quiet machine, with GODOT set. Exits 1 if the limit is missed.
"""

import statistics
from collections.abc import Iterator
from pathlib import Path

from harness import MANIFEST, alternate, medians, trivial_project
from measuring import GDSMOKE, Figure, report, seconds


def exported_rows(folder: Path) -> Iterator[Figure]:
    trivial_project(folder, 30)
    (folder / "manifest.toml").write_text(f'[targets.debug]\nproject = "."\nexport = "debug"\n{MANIFEST}')
    exported, editor = ([*GDSMOKE, "run", "-j1", f"--target={name}"] for name in ("debug", "godot"))
    seconds(exported, folder)
    pairs = alternate(exported, editor, folder)
    ratio = statistics.median(ours / theirs for ours, theirs in pairs)
    yield Figure("30 rows in an export, times the editor build", ratio, medians(pairs), at_most=1.2)


if __name__ == "__main__":
    report([exported_rows])
