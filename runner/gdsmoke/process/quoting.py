"""Writes a command so that the user can paste it into their shell."""

import os
import re
import shlex
import sys
from collections.abc import Iterable, Mapping

_PLAIN_ON_WINDOWS = re.compile(r"[\w+=:./\\\[\]~-]+")
_EXPANDED_BY_POWERSHELL = re.compile(r'[$`"“”„]')
_SINGLE_QUOTE = re.compile("['‘’‚‛]")


def shell_line(
    words: Iterable[str], platform: str = sys.platform, environment: Mapping[str, str] = os.environ
) -> str:
    """On Windows, nearly every line that this gives suits both cmd.exe and PowerShell.

    Where none could, the shell is told by its variables: Git Bash sets MSYSTEM, and cmd.exe sets PROMPT.
    """
    if platform != "win32" or "MSYSTEM" in environment:
        return shlex.join(words)
    if "PROMPT" in environment:
        return cmd_line(words)
    line = " ".join(map(_for_powershell, words))
    # PowerShell would take a quoted program for a string to print.
    return f"& {line}" if line.startswith(("'", '"')) else line


def cmd_line(words: Iterable[str]) -> str:
    return " ".join(map(_for_cmd, words))


def _for_cmd(word: str) -> str:
    if _PLAIN_ON_WINDOWS.fullmatch(word):
        return word
    # cmd.exe knows no backslash escape, but a doubled quote keeps it inside the string.
    return '"' + re.sub(r'(\\*)("|\Z)', r"\1\1\2\2", word) + '"'


def _for_powershell(word: str) -> str:
    if _EXPANDED_BY_POWERSHELL.search(word):
        return "'" + _SINGLE_QUOTE.sub(r"\g<0>\g<0>", word) + "'"
    return word if _PLAIN_ON_WINDOWS.fullmatch(word) else f'"{word}"'
