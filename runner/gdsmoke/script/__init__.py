"""This package gives a Python reference its markers, recording, fuzzing and `--replay`.

Every reference process imports it, so it imports nothing slow.
"""

from gdsmoke.calls.values import Form
from gdsmoke.script.case import Case
from gdsmoke.script.command_line import Arguments, arguments
from gdsmoke.script.entry import main
from gdsmoke.script.nodes import Node, is_instance_valid
from gdsmoke.script.objects import Adapter
from gdsmoke.script.signals import Signal
from gdsmoke.script.suites import Generator, Suite

__all__ = [
    "Adapter",
    "Arguments",
    "Case",
    "Form",
    "Generator",
    "Node",
    "Signal",
    "Suite",
    "arguments",
    "is_instance_valid",
    "main",
]
