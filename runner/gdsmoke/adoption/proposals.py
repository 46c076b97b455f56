"""Proposes a script's `success` and `failure` patterns, and only where it is sure of them.

A wrong success pattern would turn a failing run green. So the script must have a way to fail, each failure
that it reports must be noticed, and the line must be the one that closes a passing run.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from gdsmoke.adoption import patterns
from gdsmoke.adoption.branches import BRANCHES, before, block_of, branch_of, other_side, reads_tally
from gdsmoke.adoption.program import Exit, PrintedLine, Program
from gdsmoke.adoption.templates import FLAG, sample
from gdsmoke.adoption.wording import ASIDE, COMPLETION, SUCCESS, sounds_bad, sounds_good
from gdsmoke.judging.markers import Marker
from gdsource.statements import Statement

_COUNTS_FAILURE = re.compile(r"(?i)\w*(?:fail|err|problem|bad)\w*(?: ?\+=| = true|\.append)|\w*ok = false")
_FAILURE_HELPER = re.compile(r"_?(?:(?:log|print|report|record|add|mark)_)?fail(?:ed|ure|_test)?")
_OPENS_OR_ENDS_WELL = re.compile(r"(?i)^\W*(?:ok|passed)\b|\b(?:ok|passed)\W*$")
_UNMET = re.compile(r"if (?:(?:not |!)\w+$|.*!=(?! ?(?:OK|null)\b))")


@dataclass(frozen=True)
class Proposal:
    success: str | None
    failure: list[str]
    can_fail: bool
    exit_is_verdict: bool = False  # It surely makes a check, and each of its exits depends on that.
    doubt: str = ""  # This says which failure might go unnoticed.


def propose(program: Program) -> Proposal:
    closing = _closing_line(program)
    evidence = closing or next((line for line in program.lines if _is_passed_check(line)), None)
    success = _success_pattern(evidence, program) if evidence else None
    if _exit_follows_checks(program):
        return Proposal(success, [], can_fail=True, exit_is_verdict=_exit_is_verdict(program))

    counting = {each for each in program.statements if _COUNTS_FAILURE.match(each.text)}
    noticed, has_summary = set(program.failing), False
    if closing and success:
        # A failure is noticed, too, if it keeps the closing line from being printed as it should.
        has_summary = _is_summary(closing, program) and FLAG not in closing.template
        noticed |= {*other_side(closing.statement), *(counting if has_summary else ())}
        noticed |= {closing.statement} if FLAG in closing.template else set()
    quiet = [
        line for line in program.lines if line is not closing and _may_fail_quietly(line, program, noticed)
    ]
    sure = {line: pattern for line in quiet if (pattern := _failure_pattern(line, program))}
    failure = list(dict.fromkeys(sure.values()))
    if has_summary:
        return Proposal(success, failure, can_fail=True)

    noticed |= {line.statement for line in sure}
    doubts = [
        f'"{sample(line.template, "…").strip()}" may report a failure' for line in quiet if line not in sure
    ]
    unread = (each for each in counting if not program.any_leads_to(block_of(each), noticed))
    doubts += sorted(f"nothing seems to read `{each.text}`" for each in unread)
    return Proposal(
        success if noticed and not doubts else None, failure, bool(noticed), doubt="".join(doubts[:1])
    )


def _exit_follows_checks(program: Program) -> bool:
    return any(
        ending is Exit.COMPUTED or (ending is Exit.FAILING and reads_tally(branch_of(each)))
        for each, ending in program.exits.items()
    )


def _exit_is_verdict(program: Program) -> bool:
    """A check in a loop does not count, since the loop may be over a list of tests that is empty."""
    zeros = (each for each, ending in program.exits.items() if ending is Exit.ZERO)
    read = {
        token.text for end in program.exits for each in (end, branch_of(end) or end) for token in each.tokens
    }
    checks = (each for each in program.reached_outside("for", "while") if _COUNTS_FAILURE.match(each.text))
    is_checked = any(branch_of(each) and each.tokens[0].text in read for each in checks)
    return is_checked and all(reads_tally(branch_of(each)) for each in zeros)


def _closing_line(program: Program) -> PrintedLine | None:
    """Gives the summary before an exit, or else the very last words, if they announce success."""
    exits = {each for each, ending in program.exits.items() if ending is not Exit.FAILING}
    endings = [before(each) for each in program.statements if program.any_leads_to([each], exits)]
    for steps in endings[::-1] or [program.body_of("_ready")[::-1]]:
        lines = list(_lines_since_last_check(steps, program))
        # Without a word for success a line sums up the run only as its last, as `Failures: 0` may.
        likely = [line for line in lines if SUCCESS.search(line.text) and FLAG not in line.template]
        if summary := next((line for line in likely + lines[:1] if _is_summary(line, program)), None):
            return summary
        last = next((line for line in lines if not branch_of(line.statement) or sounds_good(line.text)), None)
        # A line that counts as a pass is evidence as it stands, and may be just one of the checks.
        if last and not last.marker and _is_good_news(last, program):
            return last
    return None


def _lines_since_last_check(
    steps: list[Statement], program: Program, depth: int = 1
) -> Iterator[PrintedLine]:
    """Yields the nearest first, but a branch's lines in their order, since its headline comes first."""
    for step in steps:
        inside = step.body if step.kind in BRANCHES else [step]
        lines = [line for line in program.lines_of(inside) if re.search(r"\w", sample(line.template, ""))]
        yield from lines
        for function in program.functions_called_by(step) if depth and step.kind == "expression" else ():
            # A function that is given arguments in several places is a check, and not the run's report.
            if (
                step.text.endswith("()")
                or sum(call.callee == function.name for _, call in program.calls) == 1
            ):
                yield from _lines_since_last_check(function.body[::-1], program, depth - 1)
        is_check = step.kind == "if" or (step.kind == "expression" and not lines)
        if is_check and not reads_tally(step) and program.any_leads_to(inside, program.failing):
            return


def _is_passed_check(line: PrintedLine) -> bool:
    """Says whether the line is a home-made PASS, such as `[ok] name`, which a failure replaces."""
    has_other = line.is_one_of_several or other_side(line.statement)
    return bool(has_other and not line.marker and re.match(r"(?i)\W*ok\b", line.text))


def _is_summary(line: PrintedLine, program: Program) -> bool:
    """Says whether the script sees to it that a failing run prints something else."""
    branch = branch_of(line.statement)
    if ASIDE.match(line.text.strip(" [")) or (branch and not reads_tally(branch)):
        return False
    if line.marker is Marker.PASS and "pass" not in line.text.lower():
        return False
    if not branch and patterns.states_no_failures(line.template):
        return True
    if sounds_bad(line.text) or line.to_stderr or not program.failing.isdisjoint(block_of(line.statement)):
        return False
    if sounds_good(line.text) and (branch or line.is_one_of_several):
        return True
    others = other_side(line.statement)
    return any(each.to_stderr or sounds_bad(each.text) for each in program.lines_of(others))


def _is_good_news(line: PrintedLine, program: Program) -> bool:
    """A banner such as `Test complete` will do only after checks that speak for themselves."""
    if sounds_bad(line.text) or ASIDE.match(line.text.strip(" [")):
        return False
    has_checks = _exit_follows_checks(program) or program.uses("assert")
    branch = branch_of(line.statement)
    is_optional = branch and not other_side(line.statement) and program.exits.keys().isdisjoint(branch.body)
    return not is_optional and (sounds_good(line.text) or bool(has_checks and COMPLETION.search(line.text)))


def _is_failure(line: PrintedLine, program: Program) -> bool:
    """Says whether the line surely reports a failure. Its words alone never do, as in `bad name refused`."""
    statement, branch = line.statement, branch_of(line.statement)
    is_aside = any(
        ASIDE.search(each.text) for each in (line, *program.lines_of(branch.body if branch else []))
    )
    if line.marker or sounds_good(line.text) or is_aside:
        return line.marker in (Marker.FAIL, Marker.LIKELY_FAIL)
    functions = [statement.function, *program.functions_called_by(statement)]
    opposite = program.lines_of([statement] if line.is_one_of_several else other_side(statement))
    return (
        any(each and _FAILURE_HELPER.fullmatch(each.name) for each in functions)
        or any(each.marker is Marker.PASS or _OPENS_OR_ENDS_WELL.search(each.text) for each in opposite)
        or bool(branch and (line.to_stderr or (sounds_bad(line.text) and _UNMET.match(branch.text))))
    )


def _may_fail_quietly(line: PrintedLine, program: Program, noticed: set[Statement]) -> bool:
    """Says whether the line may report a failure while nothing makes the row red."""
    if line.marker or ASIDE.search(line.text):
        return False
    if FLAG in line.template:
        return True
    branch = branch_of(line.statement)
    if branch and program.any_leads_to(branch.body, noticed):
        return False
    return _is_failure(line, program) or bool((branch or line.is_one_of_several) and sounds_bad(line.text))


def _failure_pattern(line: PrintedLine, program: Program) -> str | None:
    if not (_is_failure(line, program) and re.search(r"[^\s\-=*:,.]", sample(line.template, ""))):
        return None
    pattern = patterns.any_values(line.template)
    matched = (each for each in program.lines if re.search(pattern, each.text))
    return pattern if all(_is_failure(each, program) for each in matched) else None


def _success_pattern(closing: PrintedLine, program: Program) -> str | None:
    pattern = patterns.passing_values(closing.template)
    others = [each.text for each in program.lines if each.template != closing.template]
    tries = (pattern, rf"{pattern}\s*$")
    return next((each for each in tries if not any(re.search(each, text) for text in others)), None)
