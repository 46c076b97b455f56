"""Gives a Python reference its markers, recording, fuzzing and `--replay`.

Every reference process imports this package, so it imports nothing slow.
"""

from gdsmoke.script.case import Case
from gdsmoke.script.command_line import Arguments, arguments
from gdsmoke.script.entry import main
from gdsmoke.script.objects import Adapter
from gdsmoke.script.suites import Generator, Suite

__all__ = ["Adapter", "Arguments", "Case", "Generator", "Suite", "arguments", "main"]
