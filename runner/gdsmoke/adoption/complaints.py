"""The lines that a script prints when something is wrong."""

import re
from collections.abc import Iterator
from dataclasses import replace

from gdsmoke.adoption import branches
from gdsmoke.adoption.patterns import states_no_failures
from gdsmoke.adoption.program import Line, Program
from gdsmoke.adoption.templates import sample
from gdsmoke.adoption.wording import ASIDE, FAILURE, SUCCESS, sounds_bad, sounds_good

_DEEPEST_WRAPPER = 3
_FAILURE_HELPER = re.compile(r"_?(?:(?:log|print|report|record|add|mark|on)_)?(?:fail(?:ed|ure)?|error|die)")


def sort_lines(program: Program) -> tuple[list[Line], list[Line]]:
    """The complaints, and the other lines."""
    lines = [each for line in program.lines for each in _unwrapped(program, line, _DEEPEST_WRAPPER)]
    praise = [line for line in lines if sounds_good(line.text)]
    complaints: list[Line] = []
    ordinary: list[Line] = []
    for line in lines:
        (complaints if _is_complaint(line, praise) else ordinary).append(line)
    return complaints, ordinary


def _unwrapped(program: Program, line: Line, depth: int) -> Iterator[Line]:
    """What a wrapper such as `_log(text)` prints is decided where it is called."""
    own_words = sample(line.template, " ")
    speaks = SUCCESS.search(own_words) or FAILURE.search(own_words)
    judges = _is_complaint(line, [])
    if not (depth and line.passes_on_a_parameter) or speaks or (judges and own_words.strip()):
        yield line
    elif judges:
        called = list(program.as_called(line)) or [line]
        yield from (replace(each, reported_by=line.statement) for each in called)
    else:
        for each in program.as_called(line):
            yield from _unwrapped(program, each, depth - 1)


def _is_complaint(line: Line, praise: list[Line]) -> bool:
    statement = line.statement
    if line.reported_by or _FAILURE_HELPER.fullmatch(line.function.name):
        return True
    if branches.only_when_failing(statement):
        return branches.beside_failing_exit(statement) or not sounds_good(line.text)
    if sounds_good(line.text) or ASIDE.search(line.text) or states_no_failures(line.template):
        return False
    conditions = branches.conditions_around(statement)
    rivals = branches.other_branches(conditions[0]) if conditions else []
    if any(
        each.statement.parent in rivals or (each.statement is statement and line.one_of_several)
        for each in praise
    ):
        return not branches.only_when_passing(statement)
    after_early_return = line.passes_on_a_parameter and any(
        each.text.startswith("return") and each.parent is not line.function.head
        for each in line.function.head.walk()
    )
    is_conditional = bool(line.one_of_several or conditions or after_early_return)
    return is_conditional and (line.to_stderr or sounds_bad(line.text))
