"""Starts, awaits and ends one process, with all that it starts, in each platform's way."""

import os
import signal
import subprocess
import sys
from collections.abc import Mapping, Sequence
from contextlib import ExitStack, suppress
from dataclasses import replace
from pathlib import Path

from gdsmoke.process import strays
from gdsmoke.process.ending import Ending

if sys.platform == "win32":
    from gdsmoke.process import windows

    class Child:
        def __init__(
            self, command: Sequence[str], cwd: Path, env: Mapping[str, str], pipes: Sequence[int], owner: Path
        ) -> None:
            with ExitStack() as cleanup:
                job = windows.Job()
                cleanup.callback(job.close)
                self._process = subprocess.Popen(
                    windows.command_line(command),
                    cwd=cwd,
                    # Names ignore case here, so a row's `Path` must replace the user's `PATH`.
                    env={name.upper(): value for name, value in env.items()},
                    stdin=subprocess.DEVNULL,
                    stdout=pipes[0],
                    stderr=pipes[1],
                    creationflags=windows.CREATE_SUSPENDED,
                )
                cleanup.callback(self._process.kill)
                self.pid = self._process.pid
                job.admit(self.pid)
                self.cleanup = cleanup.pop_all()

        def wait(self) -> Ending:
            return windows.with_status(Ending(), self._process.wait())

        def kill(self) -> None:
            self._process.kill()

else:
    import resource

    _BYTES_PER_UNIT = 1 if sys.platform == "darwin" else 1024

    class Child:
        def __init__(
            self, command: Sequence[str], cwd: Path, env: Mapping[str, str], pipes: Sequence[int], owner: Path
        ) -> None:
            with ExitStack() as cleanup:
                cleanup.enter_context(strays.ended_afterwards(owner))
                self._process = subprocess.Popen(
                    command,
                    cwd=cwd,
                    env={**env, strays.OWNER_VARIABLE: str(owner)},
                    stdin=subprocess.DEVNULL,
                    stdout=pipes[0],
                    stderr=pipes[1],
                    start_new_session=True,
                )
                self.pid = self._process.pid
                self.cleanup = cleanup.pop_all()

        def wait(self) -> Ending:
            try:
                _, status, usage = os.wait4(self.pid, 0)
            except ChildProcessError:  # Someone else collected the status.
                return Ending(signal="SIGKILL")
            code = self._process.returncode = os.waitstatus_to_exitcode(status)
            ending = Ending(signal=_signal_name(-code)) if code < 0 else Ending(code=code)
            return replace(ending, peak_memory=usage.ru_maxrss * _BYTES_PER_UNIT)

        def kill(self) -> None:
            with suppress(ProcessLookupError, PermissionError):
                os.killpg(self.pid, signal.SIGKILL)

    def _signal_name(number: int) -> str:
        return signal.Signals(number).name if number in set(signal.Signals) else f"signal {number}"


def inherited_peak() -> int:
    """Linux starts a child's peak memory at its parent's, so a peak up to this says nothing of the child."""
    if sys.platform == "linux":
        return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * _BYTES_PER_UNIT
    return 0
