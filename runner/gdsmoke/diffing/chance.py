"""Edits scripts so that the generators which they would seed by chance draw the same on every side."""

from collections.abc import Iterator
from pathlib import Path

from gdsmoke.probes.classes import GlobalClass
from gdsmoke.probes.scripts import Insertion, ParsedScript, edit_scripts

_CLASS = "GdsmokeChance"


def runtime() -> GlobalClass:
    return GlobalClass(_CLASS, "RefCounted", Path(__file__).with_suffix(".gd").read_bytes())


def fix_chance(name: str, content: bytes) -> bytes:
    if b"randomize" not in content and b"RandomNumberGenerator" not in content:
        return content
    return edit_scripts(name, content, _insertions)


def _insertions(script: ParsedScript) -> Iterator[Insertion]:
    statements = list(script.root.walk())
    has_its_own = any(each.name == "randomize" for each in statements)
    for statement in statements:
        # A call on another call's result must open its bracket first.
        for call in reversed(statement.calls):
            is_whole = (call.start, call.end) == (statement.start, statement.end)
            if call.callee == "RandomNumberGenerator.new":
                yield Insertion(call.start, f"{_CLASS}.seeded(")
                yield Insertion(call.end, ")")
            elif call.name.text != "randomize" or call.arguments or has_its_own or not is_whole:
                continue
            elif not call.receiver:
                yield Insertion(call.start, f"{_CLASS}.do_not_")
            else:
                yield Insertion(call.start, f"{_CLASS}.new(")
                yield Insertion(call.receiver[-1].end, ")")
