"""Where a statement stands among the `if` and `else` of its function."""

import re

from gdsource.statements import Statement

BRANCHES = ("if", "elif", "else")
_TALLY = re.compile(r"(?i:fail|fall[oi]|falh|errors|problems|passed|all_|total)|^_?(?:ok|success|bad)$")


def block_of(statement: Statement) -> list[Statement]:
    return statement.parent.body if statement.parent and statement.kind != "lambda" else [statement]


def branch_of(statement: Statement) -> Statement | None:
    return next((block for block in statement.enclosing if block.kind in BRANCHES), None)


def chain_of(branch: Statement) -> list[Statement]:
    """Gives the `if`, `elif` and `else` to which a branch belongs."""
    block = block_of(branch)
    first = last = block.index(branch)
    while first and block[first].kind in ("elif", "else"):
        first -= 1
    while last + 1 < len(block) and block[last + 1].kind in ("elif", "else"):
        last += 1
    return block[first : last + 1]


def before(statement: Statement) -> list[Statement]:
    """Gives the steps of its function that lead up to a statement, the nearest first."""
    block, parent = block_of(statement), statement.parent
    earlier = block[: block.index(chain_of(statement)[0])][::-1]
    return earlier + before(parent) if parent and parent.kind in BRANCHES else earlier


def other_side(statement: Statement) -> list[Statement]:
    """Gives what runs in its place: the other branches, or an earlier return on failure."""
    if (branch := statement.parent) and branch.kind in BRANCHES:
        return [each for other in chain_of(branch) if other is not branch for each in other.body]
    returns = (each for each in before(statement) if each.body and each.body[-1].kind == "return")
    return next((each.body for each in returns if reads_tally(each)), [])


def reads_tally(branch: Statement | None) -> bool:
    """Says whether a branch depends on the failures so far, and not on one check."""
    tokens = [token for each in chain_of(branch) for token in each.condition] if branch else []
    return any(token.kind == "name" and _TALLY.search(token.text) for token in tokens)
