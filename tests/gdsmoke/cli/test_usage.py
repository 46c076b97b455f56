"""What the command says to someone who does not know it yet."""

import subprocess

from tests.support.harness import COMMAND


def test_without_a_command_it_lists_them():
    done = subprocess.run(COMMAND, capture_output=True, text=True, timeout=60)
    assert (done.returncode, "gdsmoke check my_game" in done.stderr) == (2, True), done.stderr
