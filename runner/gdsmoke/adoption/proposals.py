"""A script's `success` and `failure` patterns.

A success pattern is evidence, so a wrong one would turn a failing run green. It is proposed only if a failing
run cannot print the line, or is red for another reason. In doubt there is none, and the first run says so.
"""

import re
from dataclasses import dataclass

from gdsmoke.adoption import branches
from gdsmoke.adoption.branches import Exit
from gdsmoke.adoption.complaints import sort_lines
from gdsmoke.adoption.endings import find_endings, is_guarded
from gdsmoke.adoption.outline import Statement
from gdsmoke.adoption.patterns import failure_patterns, states_no_failures, success_patterns
from gdsmoke.adoption.program import Line, Program
from gdsmoke.adoption.templates import Hole, sample
from gdsmoke.adoption.wording import BAD_COUNT, FAILURE, sounds_good
from gdsmoke.judging.guesses import classify
from gdsmoke.judging.markers import Marker

_RECORDS_FAILURE = re.compile(
    r"\w*(?:fail|err|problem)\w*(?:\s*\+=|\s*=\s*true|\.append|\.push_back)|\w*(?:ok|passed|success) = false"
)
_RETURNS_FAILURE = re.compile(r"return (?:false|null|-?[1-9])")
_RECORDS_PASS = re.compile(r"\w*pass\w*\s*\+=")


@dataclass(frozen=True)
class Proposal:
    success: list[str]
    failure: list[str]
    prints_passes: bool


def propose(program: Program) -> Proposal:
    complaints, ordinary = sort_lines(program)
    endings = find_endings(program, ordinary)
    ending = endings[-1] if endings else None
    keeps_count = Exit.COMPUTED in program.exits.values() or bool(ending and is_guarded(ending))

    failure = []
    all_heard = keeps_count or not _may_fail_in_silence(program, complaints, ordinary)
    for line in complaints:
        if _is_standard(line):
            continue
        needed = not (_ends_in_failure(line) or (keeps_count and _is_counted(line, ending)))
        pattern = _failure_pattern(line, ordinary)
        if pattern and (needed or _is_house_style(line)):
            failure.append(pattern)
        elif needed:
            all_heard = False

    prints_passes = any(classify(line.text)[0] is Marker.PASS for line in ordinary)
    evidence = _evidence(ending, ordinary, prints_passes) if all_heard else []
    patterns = [_success_pattern(line, ordinary, complaints) for line in evidence]
    success = [pattern for pattern in patterns if pattern] if all(patterns) else []
    return Proposal(list(dict.fromkeys(success)), list(dict.fromkeys(failure)), prints_passes)


def _evidence(ending: Line | None, ordinary: list[Line], prints_passes: bool) -> list[Line]:
    praise = [line for line in ordinary if sounds_good(line.text)]
    if ending is None:
        return [] if prints_passes else [line for line in praise if line.passes_on_a_parameter][:1]
    return [*filter(_is_lone_praise, praise), *filter(_is_lone_flag, praise), ending]


def _is_lone_praise(line: Line) -> bool:
    """As in `if hp == 3: print("hp OK")`: that check fails by printing nothing."""
    block = line.statement.parent
    if block is None or block.parent is not line.function.head or line.passes_on_a_parameter:
        return False
    is_check = block.text.startswith("if ") and not re.search("(?i)verbose|debug", block.text)
    return is_check and len(block.body) == 1 and not branches.other_branches(block)


def _is_lone_flag(line: Line) -> bool:
    """As in `print("hp ok: ", hp == 3)`: that check fails by printing false."""
    return line.statement.parent is line.function.head and states_no_failures(line.template)


def _may_fail_in_silence(program: Program, complaints: list[Line], ordinary: list[Line]) -> bool:
    """Asked of a script whose ending does not depend on its checks."""
    complaining = {(line.reported_by or line.statement).enclosing[-1] for line in complaints}
    exits_on_failure = Exit.FAILING in program.exits.values()
    for function in program.functions:
        statements = list(function.head.walk())
        is_loud = function.head in complaining or any(map(_logs_an_error, statements))
        records = any(
            _RECORDS_FAILURE.match(each.text) or _RECORDS_PASS.match(each.text) for each in statements
        )
        if records and not is_loud and not _exit_follows_count(program):
            return True
    if complaints or exits_on_failure or program.uses("assert", "push_error"):
        return False
    return any(_reports_a_finding(line) for line in ordinary)


def _logs_an_error(statement: Statement) -> bool:
    return any(call.name in ("push_error", "assert") for call in statement.calls)


def _exit_follows_count(program: Program) -> bool:
    return any(
        ending is Exit.FAILING and any(map(branches.weighs_failures, branches.conditions_around(statement)))
        for statement, ending in program.exits.items()
    )


def _reports_a_finding(line: Line) -> bool:
    holes = [part.expression for part in line.template if isinstance(part, Hole)]
    if any(re.search("[=!<>]=| [<>] ", hole) for hole in holes):
        return True
    is_aside = not branches.conditions_around(line.statement) or branches.beside_any_exit(line.statement)
    return not (is_aside or (sounds_good(line.text) and _is_lone_praise(line)))


def _is_standard(line: Line) -> bool:
    """Whether every row would be red for it anyway."""
    return classify(line.text)[0] is Marker.FAIL or line.text.lstrip().startswith("ERROR:")


def _is_house_style(line: Line) -> bool:
    """A marker of the script's own, rather than one of many sentences."""
    is_prefix = line.passes_on_a_parameter and len(line.template) == 2
    return is_prefix or any(word.isupper() for word in FAILURE.findall(line.text))


def _ends_in_failure(line: Line) -> bool:
    """Whether a failing exit follows that no later `quit(0)` can replace."""
    in_entry_point = line.function.name in ("_init", "_initialize", "_ready")
    returns = line.statement.siblings[-1].text.startswith("return")
    return in_entry_point and returns and branches.beside_failing_exit(line.statement)


def _is_counted(line: Line, ending: Line | None) -> bool:
    """Whether the failure behind this complaint reaches the script's own verdict."""
    statement = line.reported_by or line.statement
    nearby = (
        statement.enclosing[-1].walk()
        if line.reported_by or line.passes_on_a_parameter
        else statement.siblings
    )
    if any(_RECORDS_FAILURE.match(each.text) or _RETURNS_FAILURE.match(each.text) for each in nearby):
        return True
    if any(block.text.startswith("for ") and BAD_COUNT.search(block.text) for block in statement.enclosing):
        return True
    conditions = branches.conditions_around(statement)
    returned = re.findall(r"\w+", statement.enclosing[-1].body[-1].text)
    if returned[:1] == ["return"] and any(
        {"ok", "passed", "success"} & set(returned) & set(each.text.split()) for each in conditions
    ):
        return True
    around_ending = branches.conditions_around(ending.statement) if ending else []
    rivals = [rival for block in around_ending for rival in branches.other_branches(block)]
    same_print = ending is not None and ending.statement is statement
    return same_print or any(block in rivals or branches.weighs_failures(block) for block in conditions)


def _failure_pattern(line: Line, ordinary: list[Line]) -> str | None:
    if not re.search(r"[^\s\-=*:,.]", sample(line.template, "")):
        return None
    innocent = [text for each in ordinary for text in (each.text, sample(each.template, "0"))]
    return _first_avoiding(failure_patterns(line.template), innocent)


def _success_pattern(line: Line, ordinary: list[Line], complaints: list[Line]) -> str | None:
    """One that no other line matches, or at least no complaint."""
    patterns = success_patterns(line.template)
    failing = [each.text for each in complaints]
    others = [each.text for each in ordinary if each.template != line.template]
    return _first_avoiding(patterns, failing + others) or _first_avoiding(patterns, failing)


def _first_avoiding(patterns: list[str], texts: list[str]) -> str | None:
    return next((each for each in patterns if not any(re.search(each, text) for text in texts)), None)
