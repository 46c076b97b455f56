"""How many calls a second `gdsmoke fuzz` compares, beside the engine's bare rate for the same calls.

Run `python benchmarks/crosscheck.py` on a quiet machine, with GODOT set. Exits 1 if a limit is missed.
"""

import json
import os
import shutil
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path

from gdsmoke.calls import wire
from gdsmoke.calls.recordings import read_recording
from measuring import GDSMOKE, Figure, largest_harness_process, report, seconds

REPO = Path(__file__).parent.parent
ROW, FIXTURE = "fuzz_status", "fixture_roots/status_effect_mixed"
BARE_CALLS = 100_000
# The calls are in memory before the clock starts, and nothing is converted, written or compared.
BARE_LOOP = """extends SceneTree

func _initialize() -> void:
	await process_frame
	var cases: Array = bytes_to_var(FileAccess.get_file_as_bytes({calls}))
	var adapter_script: GDScript = load("res://smoke/adapter.gd")
	var started := Time.get_ticks_usec()
	for calls: Array in cases:
		var adapter: Object = adapter_script.new()
		var status: Object = adapter.create("status", {root})
		for call: Array in calls:
			status.callv(call[0], call[1])
	print(Time.get_ticks_usec() - started)
	quit()
"""


def compared_calls(_: Path) -> Iterator[Figure]:
    seconds([*GDSMOKE, "run", "--row", ROW], REPO)
    fuzz = [*GDSMOKE, "fuzz", "--row", ROW, "--seed=1", "-j2", "--calls"]
    took, peak = largest_harness_process([*fuzz, "1000000"], REPO)
    yield Figure(
        "compared calls a second, over a million", 1_000_000 / took, f"{took:.1f} s", at_least=40_000
    )
    # Chunks have their largest size from a million calls on.
    _, later_peak = largest_harness_process([*fuzz, "3000000"], REPO)
    yield Figure("MB of the largest harness process", later_peak, at_most=200)
    detail = f"{later_peak:.0f} MB against {peak:.0f} MB"
    yield Figure("memory at three million calls, times that at one", later_peak / peak, detail, at_most=1.15)


def calls_on_objects(folder: Path) -> Iterator[Figure]:
    """The arena's generator passes handles around, watches five objects and steps frames."""
    game = shutil.copytree(REPO / "tests/gdsmoke/crosscheck/arena", folder / "arena")
    seconds([*GDSMOKE, "run", "--row", "fuzz"], game)
    took = seconds([*GDSMOKE, "fuzz", "--seed=1", "-j2", "--calls=300000", "--json=results.json"], game)
    (result,) = json.loads((game / "results.json").read_bytes())["results"]
    rate = result["compared_calls"] / took
    yield Figure("compared calls a second, with handles and signals", rate, f"{took:.1f} s", at_least=10_000)


def bare_engine(folder: Path) -> Iterator[Figure]:
    root, recording, calls, loop = (folder / name for name in ("root", "recording", "calls", "loop.gd"))
    for layer in ("game/data/tables", FIXTURE):
        shutil.copytree(REPO / layer, root, dirs_exist_ok=True)
    flags = [f"--suite={ROW}", f"--fuzz={BARE_CALLS}", f"--data-root={root}", f"--record={recording}"]
    seconds([sys.executable, "-m", "gdrules.smoke", *flags], REPO)
    cases = read_recording(recording.read_bytes().splitlines(keepends=True), bytes)
    calls.write_bytes(wire.encode([[[each.member, each.args] for each in case.steps] for case in cases]))
    loop.write_text(BARE_LOOP.format(calls=json.dumps(str(calls)), root=json.dumps(str(root))))
    command = [os.environ["GODOT"], "--headless", "--path", REPO / "game", "--script", loop]
    output = subprocess.run(
        command, stdin=subprocess.DEVNULL, capture_output=True, timeout=300, check=True
    ).stdout
    yield Figure("bare calls a second, on one core", BARE_CALLS / int(output.split()[-1]) * 1e6)


if __name__ == "__main__":
    report([compared_calls, calls_on_objects, bare_engine])
