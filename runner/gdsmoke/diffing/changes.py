"""Finds the statements in which two versions of a script differ. Comments and layout do not count."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from difflib import SequenceMatcher
from typing import NamedTuple

from gdsmoke.diffing.classes import enum_values
from gdsource.expressions import compact
from gdsource.outline import function_of
from gdsource.parser import parse_script
from gdsource.statements import Statement

OLD, NEW = 0, 1

_FOR_THE_EDITOR = re.compile(r"icon|export_(category|group|subgroup)|warning_ignore\w*")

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


class ChangedStatement(NamedTuple):
    """A changed statement, and the lines of which one must run for it to count as reached."""

    side: int
    line: int
    member: str
    lines_to_reach: frozenset[int]  # With none, it is reached once the script's own state has been compared.
    is_endless_loop: bool = False  # Its condition cannot be false.


@dataclass(frozen=True)
class ScriptChanges:
    statements: list[ChangedStatement]
    members: frozenset[str]  # Their code has changed.
    # These are methods that were added, removed or given another signature, with the word for that.
    listed: dict[str, str]


def find_changes(old_source: str, new_source: str) -> ScriptChanges:
    roots = parse_script(old_source), parse_script(new_source)
    old, new = (dict(_members(root)) for root in roots)
    statements, members, listed, moved = [], set(), {}, _moved_variables(old, new)
    for name in old | new:
        versions = [_flatten(side.get(name)) for side in (old, new)]
        changed = list(_changed(versions[OLD], versions[NEW]))
        if not changed and name in moved:
            changed = [(NEW, new[name])]
        if changed:
            members.add(name.rpartition(".")[2])
        if word := _listing(name, old.get(name), new.get(name)):
            listed[name] = word
        for side, statement in changed:
            if (lines := _lines_to_reach(statement, roots[side], is_in_both=all(versions))) is not None:
                is_endless = compact(statement.tokens) in ("whiletrue", "while(true)")
                statements.append(ChangedStatement(side, statement.line, name, lines, is_endless))
    return ScriptChanges(statements, frozenset(members), listed)


def _members(body: Statement, prefix: str = "") -> Iterator[tuple[str, Statement]]:
    """A member without a name, such as `extends`, is known by its kind and its place among those."""
    unnamed = Counter[str]()
    for member in body.body:
        if not member.tokens or (member.kind == "annotation" and not _annotations(member)):
            continue
        unnamed[member.kind] += not member.name
        number = f" {unnamed[member.kind]}" if unnamed[member.kind] > 1 else ""
        yield prefix + (member.name or f"({member.kind}{number})"), member
        if member.kind == "class":
            yield from _members(member, f"{prefix}{member.name}.")


def _moved_variables(old: dict[str, Statement], new: dict[str, Statement]) -> set[str]:
    """Variables get their first values in order, and one may read another."""
    orders = [
        [name for name, each in side.items() if each.kind == "var" and name in old and name in new]
        for side in (old, new)
    ]
    blocks = SequenceMatcher(None, orders[OLD], orders[NEW], autojunk=False).get_matching_blocks()
    return set(orders[NEW]).difference(*(orders[NEW][start : start + size] for _, start, size in blocks))


def _flatten(member: Statement | None) -> list[Statement]:
    """What an inner class holds are members of their own."""
    inside = member.walk() if member and member.kind != "class" else ()
    return [each for each in (member, *inside) if each and each.tokens]


def _changed(old: list[Statement], new: list[Statement]) -> Iterator[tuple[int, Statement]]:
    """Old statements count only where no new ones stand in their place."""
    matcher = SequenceMatcher(None, list(map(_words, old)), list(map(_words, new)), autojunk=False)
    for tag, old_start, old_end, new_start, new_end in matcher.get_opcodes():
        if tag != "equal":
            yield from ((NEW, each) for each in new[new_start:new_end])
            yield from ((OLD, each) for each in old[old_start + new_end - new_start : old_end])


def _words(statement: Statement) -> tuple[object, ...]:
    words = (token.text for token in statement.tokens if token.kind != "lambda")
    return len(statement.enclosing), _annotations(statement), *words


def _annotations(statement: Statement) -> tuple[tuple[str, ...], ...]:
    return tuple(
        (each.name, *map(compact, each.arguments))
        for each in statement.annotations
        if not _FOR_THE_EDITOR.fullmatch(each.name)
    )


def _listing(name: str, old: Statement | None, new: Statement | None) -> str:
    if not all(each.kind == "func" for each in (old, new) if each):
        return ""
    name = name.rpartition(".")[2]
    is_private = name.startswith("_")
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


def _lines_to_reach(statement: Statement, root: Statement, *, is_in_both: bool) -> frozenset[int] | None:
    """Gives None for a statement that has no effect by itself."""
    if statement.is_step or statement.kind == "elif":
        return frozenset([statement.line])
    if statement.function or statement.kind in ("func", "accessor"):
        first = next((each for each in statement.walk() if each.is_step), None)
        return frozenset([first.line]) if first else None
    if statement.kind in ("extends", "annotation"):
        return frozenset()
    if not is_in_both or statement.kind not in ("var", "const", "enum", "class", "class_name"):
        return None
    if statement.kind not in ("enum", "class") and not statement.name.startswith("_"):
        return frozenset()
    names = {statement.name} if statement.name else set(enum_values(statement))
    users = (each for each in root.walk() if any(token.text in names for token in each.tokens))
    return frozenset(each.line for each in users if each.is_step or each.kind == "elif")
