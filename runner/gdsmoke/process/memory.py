"""Decides when a process holds too much memory."""

import math
import re

from gdsmoke.process.ending import MEGABYTE, Stop

_SIZE = re.compile(r"\s*(\d+(?:\.\d+)?)\s*([MG])(?:i?B)?\s*", re.IGNORECASE)
_LARGEST_MEGABYTES = 2**22
_HARMLESS = 1024 * MEGABYTE
_LEAST_DEFAULT_LIMIT = 4096 * MEGABYTE
_NEARLY_NONE_FREE = 0.1


def bytes_of(size: float | str) -> int:
    """Reads a limit as a manifest gives it. Raises ValueError if it is none."""
    if isinstance(size, str):
        found = _SIZE.fullmatch(size)
        megabytes = float(found[1]) * (1024 if found[2] in "Gg" else 1) if found else math.nan
    else:
        megabytes = size
    if not 1 <= megabytes <= _LARGEST_MEGABYTES:
        raise ValueError('a limit is a number of megabytes, or a size such as "2 GB", from 1 MB to 4096 GB')
    return int(megabytes * MEGABYTE)


def memory_stop(held: int, held_before: int, limit: float | None) -> Stop | None:
    """Without a limit, only a process that endangers the machine is ended."""
    if limit is not None:
        return Stop.OVER_MEMORY_LIMIT if held > limit else None
    if held <= _HARMLESS:
        return None
    import psutil

    machine = psutil.virtual_memory()
    takes_most = held > max(machine.total / 2, _LEAST_DEFAULT_LIMIT)
    # Several rows may each stay under half, and still fill the machine together.
    takes_the_rest = held > held_before + MEGABYTE and machine.available < machine.total * _NEARLY_NONE_FREE
    return Stop.MACHINE_OUT_OF_MEMORY if takes_most or takes_the_rest else None
