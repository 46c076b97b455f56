"""How a process ended."""

from dataclasses import dataclass
from enum import Enum

MEGABYTE = 2**20
MAX_OUTPUT_BYTES = 100 * MEGABYTE
# A manifest may name any of these on any platform, since a team shares it.
SIGNAL_NAMES = tuple(
    f"SIG{name}"
    for name in "ABRT ALRM BUS FPE HUP ILL INT KILL PIPE QUIT SEGV SYS TERM TRAP USR1 USR2 XCPU XFSZ".split()  # noqa: SIM905
)
_NO_START = "could not start"


class Stop(Enum):
    """Why the harness ended a process."""

    DEADLINE = "was still running at its timeout"
    STALLED = "stopped answering"
    SILENT_AFTER_ERROR = "was ended, having fallen silent after a script error"
    FLOOD = "was ended for printing more than 100 MB"
    OVER_MEMORY_LIMIT = "used more memory than its limit"
    MACHINE_OUT_OF_MEMORY = "was ended before it used up the machine's memory"


@dataclass(frozen=True)
class Ending:
    code: int | None = None
    signal: str | None = None
    stop: Stop | None = None
    start_error: str | None = None
    seconds: float = 0.0
    peak_memory: int = 0
    stands_for: str | None = None  # On Windows, an exit code may be all that shows of this signal.

    def __str__(self) -> str:
        held = f"{self.peak_memory / MEGABYTE:,.0f} MB"
        if self.start_error:
            return f"{_NO_START}: {self.start_error}"
        if self.stop in (Stop.OVER_MEMORY_LIMIT, Stop.MACHINE_OUT_OF_MEMORY):
            return f"{self.stop.value} ({held} after {self.seconds:.1f} s)"
        if self.stop:
            return f"{self.stop.value} ({self.seconds:.1f} s)"
        return f"died of {self.signal}" if self.signal else f"exited {self.code}"

    def is_signal(self, name: int | str) -> bool:
        return name in (self.signal, self.stands_for)


def tells_of_a_stop(ending: str) -> bool:
    """Says whether this text is that of a process that could not start, or that the harness ended."""
    return ending.startswith((_NO_START, *(stop.value for stop in Stop)))
