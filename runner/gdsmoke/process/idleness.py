"""Tells a process that has nothing left to do from one that works without printing.

CPU time alone cannot. An engine that idles through frames uses more of it than a script that polls with
`OS.delay_msec`, and on a loaded machine a busy process gets little. So the engine is asked for its frame
rate, which it cannot report while a script is running, and waiting for a core counts as work.
"""

import math
import re
import time
from collections import deque
from collections.abc import Callable
from typing import NamedTuple

from gdsmoke.process.usage import Usage

FRAME_RATE_OPTION = "--print-fps"

# The option makes the engine print the first line as it boots, and the other each second from the fourth on.
_FRAME_RATE_LINES = re.compile(
    rb"Requested V-Sync mode: [^\n]*\n|Project FPS: (\d{1,9}) \([\d.]+ mspf\)\r?\n"
)
_LONGEST_GAP_IN_REPORTS = 1.5
_SLOWEST_IDLE_RATE = 25
# With --fixed-fps the engine never sleeps between frames, but only empty ones come this fast.
_EMPTY_FRAMES_RATE = 10_000
_WORKING_CPU_SHARE = 0.2
_SHORTEST_EVIDENCE = 1.0


class _Look(NamedTuple):
    time: float
    cpu_seconds: float
    wants_to_run: bool


class Idleness:
    def __init__(self, usage: Usage, grace: float, clock: Callable[[], float] = time.monotonic) -> None:
        self._usage = usage
        self._grace = grace
        self._clock = clock
        self._looks: deque[_Look] = deque()
        self.reports_frames = False
        self._frame_rate = 0
        self._reported = -math.inf
        self._script_ran = -math.inf

    def take_frame_rates(self, chunk: bytes) -> bytes:
        """Returns the output as it would have been without FRAME_RATE_OPTION."""
        return _FRAME_RATE_LINES.sub(self._take, chunk)

    def has_lasted(self, silent_for: float) -> bool:
        """Takes another look, and says whether the process was silent and idle for the whole grace."""
        now = self._clock()
        self._looks.append(_Look(now, self._usage.cpu_seconds(), self._usage.wants_to_run()))
        since = now - max(self._grace, _SHORTEST_EVIDENCE)
        while len(self._looks) > 1 and self._looks[1].time <= since:
            self._looks.popleft()
        if silent_for < self._grace or self._looks[0].time > since:
            return False
        # Only a report that has just come shows that no script is running now.
        if self.reports_frames and (self._reported <= self._looks[-2].time or self._script_ran > since):
            return False
        return self._frame_rate >= _EMPTY_FRAMES_RATE or not self._worked()

    def _worked(self) -> bool:
        first, last = self._looks[0], self._looks[-1]
        cpu_share = (last.cpu_seconds - first.cpu_seconds) / (last.time - first.time)
        mostly_wanted_to = 2 * sum(look.wants_to_run for look in self._looks) >= len(self._looks)
        return cpu_share > _WORKING_CPU_SHARE or mostly_wanted_to

    def _take(self, line: re.Match[bytes]) -> bytes:
        self.reports_frames = True
        if line[1]:
            now, rate = self._clock(), int(line[1])
            late = self._frame_rate and now - self._reported > _LONGEST_GAP_IN_REPORTS
            if late or rate < _SLOWEST_IDLE_RATE:
                self._script_ran = now
            self._reported, self._frame_rate = now, rate
        return b""
