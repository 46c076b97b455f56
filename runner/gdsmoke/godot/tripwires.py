"""Finds the lines with which a script could hide a failure from anyone outside the process.

Whether such a line really runs is then asked of the engine's debugger.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from gdsmoke.godot.sources import Sources

_MUTE = re.compile(
    r"""print_(?:error_messages|to_stdout)(?:\s*=(?!=)|\(|["']\s*,)(?!\s*true\b)""",
)
_QUIT = re.compile(r"(?<!func )\bquit(?:\.call_deferred|\.bind)?\(|[\"']quit[\"']")
_FAILING_QUIT = re.compile(
    r"""\s+(?:[\w.() ]+\.)?(?:quit(?:\.call_deferred)?\(|call(?:_deferred)?\(&?["']quit["'],)"""
    r"\s*(?:-?[1-9]\d*|FAILED)\s*\)\s*(?:;.*)?$"
)
_ANNOUNCES_FAILURE = re.compile(r"\s*(?:push_error\(|print\w*\(\s*\"\[?(?:FAIL|FATAL)[]: ](?!\s*%d))")
_LAMBDA = re.compile(r"\bfunc\s*\(")
_FUNCTION = re.compile(r"\s*(?:static )?func \w")
# Nothing comes after these, so a quit in one of them stands.
_FINALISER = re.compile(r"func _(?:finalize|exit_tree|notification)\(")


@dataclass(frozen=True)
class Tripwire:
    script: str
    line: int
    meaning: str

    @property
    def place(self) -> str:
        return f"{self.script}:{self.line}"

    @property
    def hit_pattern(self) -> str:
        return re.escape(f"*Frame 0 - {self.place} in function")


def find_tripwires(sources: Sources, start: str) -> list[Tripwire]:
    reached = [path for path in sources.reachable_from(start) if not path.startswith("res://addons/")]
    scripts = {path: sources.text(path) for path in reached if path.endswith(".gd")}
    quits = sum(len(_QUIT.findall(text)) for text in scripts.values())
    return [
        tripwire
        for path, text in scripts.items()
        if "quit" in text or _MUTE.search(text)
        for tripwire in _in_script(path, text.split("\n"), quits)
    ]


def debugger_arguments(tripwires: list[Tripwire]) -> list[str]:
    """With stdin closed, the debugger reports each breakpoint and goes on."""
    return ["-d", "--breakpoints", ",".join(each.place.replace(" ", "%20") for each in tripwires)]


def _in_script(path: str, lines: list[str], quits_in_all: int) -> Iterator[Tripwire]:
    for index, line in enumerate(lines):
        if _MUTE.search(line):
            yield Tripwire(
                path, index + 1, f"{line.strip()} ran, which hides errors and failures from the log"
            )
        elif _FAILING_QUIT.match(line) and _may_be_overwritten_silently(lines, index, quits_in_all):
            yield Tripwire(
                path, index + 1, f"{line.strip()} ran, but the process exited 0: the last quit wins"
            )


def _may_be_overwritten_silently(lines: list[str], index: int, quits_in_all: int) -> bool:
    heads = [at for at, line in enumerate(lines) if _FUNCTION.match(line)]
    start = max((at for at in heads if at < index), default=0)
    end = min((at for at in heads if at > index), default=len(lines))
    if _FINALISER.search(lines[start]) or _is_announced(lines[start:index], _depth(lines[index])):
        return False
    body = "\n".join(lines[start:end])
    if len(_QUIT.findall(body)) < quits_in_all or (quits_in_all > 1 and _LAMBDA.search(body)):
        return True
    return _reaches_a_quit(lines[index + 1 : end], _depth(lines[index]))


def _is_announced(before: list[str], depth: int) -> bool:
    """Whether the same block logs the failure first. Then a green log shows that the block did not run."""
    for line in filter(str.strip, reversed(before)):
        if _depth(line) < depth:
            return False
        if _depth(line) == depth and _ANNOUNCES_FAILURE.match(line):
            return True
    return False


def _reaches_a_quit(after: list[str], depth: int) -> bool:
    in_other_branch = False
    for line in filter(str.strip, after):
        if _depth(line) <= depth:
            depth = _depth(line)
            in_other_branch = bool(re.match(r"\s*(?:else|elif)\b", line))
            if re.match(r"\s*return\b", line):
                return False
        if not in_other_branch and _QUIT.search(line):
            return True
    return False


def _depth(line: str) -> int:
    return len(line) - len(line.lstrip())
