"""How a statement ends the process, and whether it belongs to a failing or a passing run."""

import re
from enum import Enum, auto

from gdsmoke.adoption.outline import Statement, without_strings
from gdsmoke.adoption.wording import BAD_COUNT

_QUIT = re.compile(r"""(?<!\w)(?:quit(?:\.call_deferred|\.bind)?\(|call_deferred\(&?"quit",?)(?P<code>.*)""")
_ZERO = re.compile(r"\s*(?:0|OK|\w*(?:_OK|SUCCESS|PASS)\w*)?\s*\)")
_CONSTANT = re.compile(r"\s*(?:-?\d+|[A-Z_]+)\s*\)")
_GOOD_FLAG = re.compile(r"(?<![a-z])(?:ok|pass(?:ed)?|success|cond(?:ition)?)(?![a-z])", re.IGNORECASE)
_FAILURES_SO_FAR = re.compile(r"fail|fall[oi]|errors|problems|all_|total")
_NEGATION = re.compile(r"\bnot\b|!(?!=)|[=<]=\s*(?:0|false)\b|<\s*1\b|\.is_empty\(")


class Exit(Enum):
    ZERO = auto()
    FAILING = auto()
    COMPUTED = auto()


def exit_of(statement: Statement) -> Exit | None:
    found = _QUIT.search(statement.text)
    if not found or without_strings(statement.text)[found.start()] == '"':
        return None
    if _ZERO.match(found["code"]):
        return Exit.ZERO
    return Exit.FAILING if _CONSTANT.match(found["code"]) else Exit.COMPUTED


def conditions_around(statement: Statement) -> list[Statement]:
    return [block for block in statement.enclosing if re.match(r"(?:if|elif|else)\b", block.text)]


def in_loop(statement: Statement) -> bool:
    return any(re.match(r"(?:for|while)\b", block.text) for block in statement.enclosing)


def beside_failing_exit(statement: Statement) -> bool:
    """In the same block, with no way out between them that a passing run could take."""
    at = statement.siblings.index(statement)
    for later in statement.siblings[at + 1 :]:
        if ending := exit_of(later):
            return ending is Exit.FAILING
        if any(exit_of(each) or each.text.startswith("return") for each in later.walk()):
            return False
    return (
        at > 0 and exit_of(statement.siblings[at - 1]) is Exit.FAILING and bool(conditions_around(statement))
    )


def beside_any_exit(statement: Statement) -> bool:
    return any(exit_of(each) or each.text == "return true" for each in statement.siblings)


def weighs_failures(block: Statement) -> bool:
    """Whether its condition is about the failures so far, rather than about one check."""
    return any(_FAILURES_SO_FAR.search(each.text) for each in (block, *other_branches(block)))


def only_when_failing(statement: Statement) -> bool:
    over_failures = any(
        block.text.startswith("for ") and re.search(r" in _?(?:fail|error|problem)", block.text)
        for block in statement.enclosing
    )
    return (
        over_failures
        or beside_failing_exit(statement)
        or any(_means_failure(block) for block in conditions_around(statement)[:1])
    )


def only_when_passing(statement: Statement) -> bool:
    """Whether the script has looked at its own count of failures, and found none."""
    if any(_means_failure(block) is False for block in conditions_around(statement)):
        return True
    for step in (statement, *statement.enclosing):
        for earlier in step.siblings[: step.siblings.index(step)]:
            leaves = earlier.body and earlier.body[-1].text.startswith("return")
            if leaves and _FAILURES_SO_FAR.search(earlier.text) and _means_failure(earlier):
                return True
    return False


def other_branches(block: Statement) -> list[Statement]:
    """The rest of its if, elif and else."""
    first = last = block.siblings.index(block)
    while first and block.siblings[first].text.startswith("el"):
        first -= 1
    while last + 1 < len(block.siblings) and re.match(r"(?:elif|else)\b", block.siblings[last + 1].text):
        last += 1
    return [each for each in block.siblings[first : last + 1] if each is not block]


def _means_failure(block: Statement) -> bool | None:
    """None if the condition is about something else."""
    if block.text == "else":
        others = {_means_failure(each) for each in other_branches(block) if each.text != "else"}
        return False if True in others else True if others == {False} else None
    if not re.match(r"(?:el)?if\b", block.text):
        return None
    condition = re.split(r" and | or |&&|\|\|", without_strings(block.text))[0]
    if re.search(r"\w\((?!\))|[=!]=\s*(?:OK|ERR_|\"|null)", condition):
        return None
    negated = len(_NEGATION.findall(condition)) % 2 == 1
    if BAD_COUNT.search(condition):
        return not negated
    if _GOOD_FLAG.search(condition):
        return negated or bool(re.search("!=|<", condition))
    return None
