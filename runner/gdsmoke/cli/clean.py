"""`gdsmoke clean`: removes the private copies that no run is using."""

from argparse import Namespace

from gdsmoke.errors import ExitCode
from gdsmoke.godot.copies import clear_copies
from gdsmoke.running.history import cache_folder


def main(_options: Namespace) -> int:
    cache = cache_folder()
    cleared = clear_copies(cache)
    copies = "copy" if cleared.removed == 1 else "copies"
    spared = f", and kept {cleared.in_use} in use" if cleared.in_use else ""
    megabytes = cleared.freed_bytes / 2**20
    print(f"Removed {cleared.removed} private {copies} ({megabytes:,.0f} MB) from {cache}{spared}.")
    return ExitCode.GREEN
