"""Counts the frames of a boot check, since `--quit-after` exits 0 however many ran."""

import json

FRAME_COUNT = "\x1egdsmoke-frames "

_COUNTER = """extends {base}

var _gdsmoke_frame_counter: GdsmokeFrameCounter = GdsmokeFrameCounter.new()


class GdsmokeFrameCounter:
\tfunc _notification(what: int) -> void:
\t\tif what == NOTIFICATION_PREDELETE:
\t\t\tprinterr({mark}, Engine.get_process_frames())
"""


def frame_counter(main_loop: str) -> str:
    """Writes a subclass of the main loop, given by its class name or path, that reports its frames."""
    base = json.dumps(main_loop, ensure_ascii=False) if "://" in main_loop else main_loop
    return _COUNTER.format(base=base, mark=json.dumps(FRAME_COUNT))
