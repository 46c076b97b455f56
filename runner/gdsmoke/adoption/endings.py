"""The lines with which a passing run may close."""

import re
from enum import IntEnum

from gdsmoke.adoption import branches
from gdsmoke.adoption.branches import Exit
from gdsmoke.adoption.outline import Statement
from gdsmoke.adoption.patterns import states_no_failures, states_some_checks
from gdsmoke.adoption.program import Line, Program
from gdsmoke.adoption.templates import sample
from gdsmoke.adoption.wording import ASIDE, COMPLETION, sounds_bad, sounds_good


class _Weight(IntEnum):
    NONE = 0
    FINISHED = 1  # "done"
    PLAIN = 2  # "TEST_OK", or any words that only a passing run prints.
    GUARDED = 3  # Both at once.
    COUNTED = 4  # "8 passed, 0 failed"


def find_endings(program: Program, lines: list[Line]) -> list[Line]:
    """The likeliest last."""
    closing = [statement for statement, ending in program.exits.items() if ending is not Exit.FAILING]
    told = [line for line in lines if _weight(line) and not branches.in_loop(line.statement)]
    praised = [line.statement.parent for line in told if sounds_good(line.text)]
    return sorted((line for line in told if _closes(program, line, closing, praised)), key=_weight)


def is_guarded(line: Line) -> bool:
    """Whether the script itself sees to it that a failing run prints something else."""
    chosen = line.one_of_several and sounds_good(line.text)
    return chosen or states_no_failures(line.template) or branches.only_when_passing(line.statement)


def _weight(line: Line) -> _Weight:
    if ASIDE.match(line.text.strip(" [")) or not re.search(r"\w|[✅✓✔]", sample(line.template, "")):
        return _Weight.NONE
    if states_no_failures(line.template):
        return _Weight.COUNTED if states_some_checks(line.template) else _Weight.PLAIN
    if sounds_bad(line.text):
        return _Weight.NONE
    if is_guarded(line):
        return _Weight.GUARDED if sounds_good(line.text) else _Weight.PLAIN
    if sounds_good(line.text):
        return _Weight.PLAIN
    return _Weight.FINISHED if COMPLETION.search(line.text) else _Weight.NONE


def _closes(program: Program, line: Line, closing: list[Statement], praised: list[Statement | None]) -> bool:
    """Whether a run that prints the line is about to end well, and one that ends well has printed it."""
    statement, head = line.statement, line.function.head
    own = [each for each in closing if head in each.enclosing]
    if any(each.parent is statement.parent for each in own) or _leads_to_quit(program, statement, closing):
        return True
    if (conditions := branches.conditions_around(statement)) and not branches.only_when_passing(statement):
        choices = [conditions[0], *branches.other_branches(conditions[0])]
        is_the_good_choice = len(choices) > 1 and [each for each in choices if each in praised] == conditions
        if not is_the_good_choice:
            return False
    if own or line.function.name == "_finalize":
        return True
    callers = [caller for _, caller, _ in program.callers_of(line.function)]
    if any(map(branches.in_loop, callers)) or (len(callers) > 1 and line.passes_on_a_parameter):
        return False
    is_last = head.body[-1] in (statement, *statement.enclosing)
    called_before_quit = any(each.parent in caller.enclosing for each in closing for caller in callers)
    return (called_before_quit or not closing) and (is_last or is_guarded(line))


def _leads_to_quit(program: Program, statement: Statement, closing: list[Statement]) -> bool:
    """Through a helper such as `_finish()`, or as a main loop's `_process` does by returning true."""
    later = statement.siblings[statement.siblings.index(statement) + 1 :]
    if statement.enclosing[-1].text.startswith("func _process") and "return true" in [s.text for s in later]:
        return True
    heads = {each.enclosing[-1] for each in closing}
    quitters = {function.name for function in program.functions if function.head in heads}
    return any(call.name in quitters for each in later for call in each.calls)
