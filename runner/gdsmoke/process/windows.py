"""What Windows has in place of process groups and signals."""

import os
import subprocess
import sys
from collections.abc import Sequence
from dataclasses import replace

from gdsmoke.process.ending import Ending
from gdsmoke.process.quoting import cmd_line

# These are the exceptions that a POSIX system would have delivered as signals.
_SIGNALS = {
    0x80000003: "SIGTRAP",  # A breakpoint.
    0xC0000005: "SIGSEGV",  # An access violation.
    0xC00000FD: "SIGSEGV",  # A stack overflow.
    0xC000001D: "SIGILL",
    0xC0000094: "SIGFPE",  # An integer division by zero.
    0xC0000409: "SIGABRT",  # The C runtime's `abort` fails fast where it can, and otherwise exits 3.
}
_ABORTED = 3
_FIRST_EXCEPTION = 0x80000000
_FIRST_NEGATIVE_CODE = 0xFFFF0000


def with_status(ending: Ending, status: int) -> Ending:
    if status >= _FIRST_NEGATIVE_CODE:
        # exit(-1) is 255, as on other systems, but no failure may wrap round to a success.
        return replace(ending, code=status % 256 or status)
    if status >= _FIRST_EXCEPTION:
        return replace(ending, signal=f"exception 0x{status:08X}", stands_for=_SIGNALS.get(status))
    return replace(ending, code=status, stands_for="SIGABRT" if status == _ABORTED else None)


def command_line(command: Sequence[str]) -> str:
    """A batch file's arguments pass through cmd.exe, which would obey a bare `&` or `>` in them."""
    if not command[0].lower().endswith((".cmd", ".bat")):
        return subprocess.list2cmdline(command)
    return f'{cmd_line([os.environ.get("COMSPEC", "cmd.exe")])} /d /s /c "{cmd_line(command)}"'


if sys.platform == "win32":
    import ctypes
    from ctypes import wintypes

    CREATE_SUSPENDED = 0x4
    _KILL_ON_JOB_CLOSE = 0x2000
    _EXTENDED_LIMIT_INFORMATION = 9
    _MAY_ASSIGN_AND_RESUME = 0x0001 | 0x0100 | 0x0800
    _kernel = ctypes.WinDLL("kernel32", use_last_error=True)
    _kernel.CreateJobObjectW.restype = _kernel.OpenProcess.restype = wintypes.HANDLE
    _resume = ctypes.WinDLL("ntdll").NtResumeProcess

    class _BasicLimits(ctypes.Structure):
        _fields_ = (
            ("time_limits", wintypes.LARGE_INTEGER * 2),
            ("flags", wintypes.DWORD),
            ("working_set_limits", ctypes.c_size_t * 2),
            ("process_limit", wintypes.DWORD),
            ("affinity", ctypes.c_size_t),
            ("priority_and_scheduling_class", wintypes.DWORD * 2),
        )

    class _ExtendedLimits(ctypes.Structure):
        _fields_ = (
            ("basic", _BasicLimits),
            ("io_counters", ctypes.c_uint64 * 6),
            ("memory_limits_and_peaks", ctypes.c_size_t * 4),
        )

    class Job:
        """Holds a process and all that it starts. They end when the job is closed, or its owner dies."""

        def __init__(self) -> None:
            self._handle = wintypes.HANDLE(_checked(_kernel.CreateJobObjectW(None, None)))
            limits = _ExtendedLimits(_BasicLimits(flags=_KILL_ON_JOB_CLOSE))
            _checked(
                _kernel.SetInformationJobObject(
                    self._handle, _EXTENDED_LIMIT_INFORMATION, ctypes.byref(limits), ctypes.sizeof(limits)
                )
            )

        def admit(self, pid: int) -> None:
            """Resumes the process, which was created suspended so that it could start nothing outside."""
            process = wintypes.HANDLE(_checked(_kernel.OpenProcess(_MAY_ASSIGN_AND_RESUME, False, pid)))
            try:
                _checked(_kernel.AssignProcessToJobObject(self._handle, process))
                _checked(_resume(process) == 0)
            finally:
                _kernel.CloseHandle(process)

        def close(self) -> None:
            _kernel.TerminateJobObject(self._handle, 1)
            _kernel.CloseHandle(self._handle)

    def _checked(result: int | None) -> int:
        if not result:
            raise ctypes.WinError(ctypes.get_last_error())
        return result
