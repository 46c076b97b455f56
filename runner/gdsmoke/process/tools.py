"""Runs the engine as a tool, whose output is shown on failure and not judged."""

import os
import tempfile
from collections import deque
from collections.abc import Sequence
from pathlib import Path

from gdsmoke.process.ending import Ending
from gdsmoke.process.environment import isolated_environment
from gdsmoke.process.supervisor import Launch, supervise

# A version manager's shim chooses the engine by the folder in which it starts.
USERS_FOLDER = Path()
_CHUNKS_KEPT = 20


def run_tool(command: Sequence[str], scratch: Path, timeout: float) -> tuple[Ending, str]:
    """Returns how it ended, and the end of its output."""
    output: deque[bytes] = deque(maxlen=_CHUNKS_KEPT)
    with tempfile.TemporaryDirectory(dir=scratch, ignore_cleanup_errors=True) as folder:
        home = Path(folder)
        launch = Launch(
            command, USERS_FOLDER, isolated_environment(os.environ, home, engine=True), timeout, owner=home
        )
        ending = supervise(launch, output.append, output.append, lambda: None)
    return ending, b"".join(output).decode(errors="replace")
