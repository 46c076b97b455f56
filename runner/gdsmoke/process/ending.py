"""How a process ended."""

from dataclasses import dataclass
from enum import Enum

MAX_OUTPUT_BYTES = 100 * 1024 * 1024


class Stop(Enum):
    """Why the harness ended a process."""

    DEADLINE = "was still running at its timeout"
    STALLED = "stopped answering"
    SILENT_AFTER_ERROR = "was ended, having fallen silent after a script error"
    FLOOD = "was ended for printing more than 100 MB"


@dataclass(frozen=True)
class Ending:
    code: int | None = None
    signal: str | None = None
    stop: Stop | None = None
    start_error: str | None = None
    seconds: float = 0.0
    peak_memory: int = 0

    def __str__(self) -> str:
        if self.start_error:
            return f"could not start: {self.start_error}"
        if self.stop:
            return f"{self.stop.value} ({self.seconds:.1f} s)"
        return f"died of {self.signal}" if self.signal else f"exited {self.code}"
