"""Finds the statements in which two versions of a script differ. Comments, layout and order do not count."""

from collections.abc import Iterator
from dataclasses import dataclass
from difflib import SequenceMatcher
from typing import NamedTuple

from gdsource.outline import function_of
from gdsource.parser import parse_script
from gdsource.statements import Statement

OLD, NEW = 0, 1

# The engine calls these, so such a function matters even if no script names it.
_CALLBACKS = (
    "_init",
    "_ready",
    "_process",
    "_physics_",
    "_enter_",
    "_exit_",
    "_on_",
    "_draw",
    "_notification",
)


class Change(NamedTuple):
    """A changed statement, and the lines of which one must run for it to count as reached."""

    side: int
    line: int
    member: str
    witnesses: frozenset[int]  # Without any, it is reached once the script's own state has been compared.


@dataclass(frozen=True)
class Changes:
    statements: list[Change]
    members: frozenset[str]  # Their code has changed.
    # These are methods that were added, removed or given another signature, with the word for that.
    listed: dict[str, str]


def find_changes(old_source: str, new_source: str) -> Changes:
    roots = parse_script(old_source), parse_script(new_source)
    old, new = (dict(_members(root)) for root in roots)
    statements, members, listed = [], set(), {}
    for name in old | new:
        versions = [_flatten(side.get(name)) for side in (old, new)]
        changed = list(_changed(versions[OLD], versions[NEW]))
        if changed:
            members.add(name.rpartition(".")[2])
        if word := _listing(name, old.get(name), new.get(name)):
            listed[name] = word
        for side, statement in changed:
            if (witnesses := _witnesses(statement, roots[side], is_in_both=all(versions))) is not None:
                statements.append(Change(side, statement.line, name, witnesses))
    return Changes(statements, frozenset(members), listed)


def _members(body: Statement, prefix: str = "") -> Iterator[tuple[str, Statement]]:
    for member in body.body:
        if member.kind == "class":
            yield from _members(member, f"{prefix}{member.name}.")
        elif member.tokens:
            yield prefix + (member.name or f"({member.kind})"), member


def _flatten(member: Statement | None) -> list[Statement]:
    return [each for each in (member, *member.walk()) if each.tokens] if member else []


def _changed(old: list[Statement], new: list[Statement]) -> Iterator[tuple[int, Statement]]:
    """Old statements count only where no new ones stand in their place."""
    matcher = SequenceMatcher(None, list(map(_essence, old)), list(map(_essence, new)), autojunk=False)
    for tag, old_start, old_end, new_start, new_end in matcher.get_opcodes():
        if tag != "equal":
            yield from ((NEW, each) for each in new[new_start:new_end])
            yield from ((OLD, each) for each in old[old_start + new_end - new_start : old_end])


def _essence(statement: Statement) -> tuple[object, ...]:
    is_onready = any(each.name == "onready" for each in statement.annotations)
    words = (token.text for token in statement.tokens if token.kind != "lambda")
    return len(statement.enclosing), is_onready, *words


def _listing(name: str, old: Statement | None, new: Statement | None) -> str:
    if not all(each.kind == "func" for each in (old, new) if each):
        return ""
    is_private = name.rpartition(".")[2].startswith("_")
    if old and new:
        is_same = _signature(old) == _signature(new)
        return "" if is_same or (is_private and name != "_init") else "given another signature"
    if old:
        return "" if name.startswith(_CALLBACKS) or name.endswith("_input") else "removed"
    return "" if is_private else "added"


def _signature(statement: Statement) -> tuple[object, ...]:
    function = function_of(statement)
    parameters = [(each.type, bool(each.default)) for each in function.parameters]
    return statement.is_static, function.return_type, parameters


def _witnesses(statement: Statement, root: Statement, *, is_in_both: bool) -> frozenset[int] | None:
    """Gives None for a statement that has no effect by itself."""
    if statement.is_step or statement.kind == "elif":
        return frozenset([statement.line])
    if statement.function or statement.kind in ("func", "accessor"):
        first = next((each for each in statement.walk() if each.is_step), None)
        return frozenset([first.line]) if first else None
    if statement.kind == "extends":
        return frozenset()
    if not is_in_both or statement.kind not in ("var", "const", "enum"):
        return None
    if statement.kind != "enum" and not statement.name.startswith("_"):
        return frozenset()
    users = (each for each in root.walk() if any(token.text == statement.name for token in each.tokens))
    return frozenset(each.line for each in users if each.is_step or each.kind == "elif")
