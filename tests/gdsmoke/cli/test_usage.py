"""What the command says to someone who does not know it yet."""

import subprocess

from tests.support.harness import COMMAND, gdsmoke


def test_without_a_command_it_lists_them():
    done = subprocess.run(COMMAND, capture_output=True, text=True, timeout=60)
    assert (done.returncode, "gdsmoke check my_game" in done.stderr) == (2, True), done.stderr


def test_more_calls_than_the_limit_are_refused(tmp_path):
    run = gdsmoke("fuzz", "--calls", 10**12, cwd=tmp_path)
    assert (run.code, "at most 1,000,000,000" in run.out) == (2, True), run.out
