"""Tells the causes among a process's problems from what merely follows, so that reports can group them."""

import re
from collections.abc import Iterable
from dataclasses import replace

from gdsmoke.judging.transcript import Event, Kind, Transcript
from gdsmoke.process.ending import Ending
from gdsmoke.results import Problem, Role

_SECOND_HAND_PARSE_ERROR = re.compile(
    r"SCRIPT ERROR: Compile Error: Failed to compile depended scripts"
    r'|ERROR: Failed to load script ".*" with error "(?:Parse error|Compilation failed)"'
    r"|ERROR: Failed to instantiate an autoload, script .* does not inherit from"
    r"|SCRIPT ERROR: Parse Error: Could not (?:resolve|preload) (?:resource )?(?:script|class|external class)"
)
_ORDER: dict[Role, int] = {"parse error": 0, "symptom": 2}


def role_of(event: Event, transcript: Transcript) -> Role:
    if is_second_hand(event) and any(map(_is_first_hand, transcript.events)):
        return "symptom"
    if event.is_parse_error:
        return "parse error"
    # A crash report reads the same whatever caused it.
    return "failure" if event.kind is Kind.FAIL else "unexplained" if event.kind is Kind.CRASH else "error"


def as_consequences(problems: Iterable[Problem], ending: Ending, transcript: Transcript) -> list[Problem]:
    """A wrong ending, or something left undone, is only a symptom if the log gives a reason for it."""
    if ending.code is not None:
        explained = transcript.has(Kind.FAIL, Kind.SCRIPT_ERROR, Kind.FATAL, Kind.CRASH)
    else:
        explained = transcript.has(Kind.CRASH if ending.signal else Kind.SCRIPT_ERROR)
    return [
        replace(problem, role="symptom") if explained and problem.role == "unexplained" else problem
        for problem in problems
    ]


def ranked(problems: list[Problem]) -> list[Problem]:
    return sorted(problems, key=lambda problem: _ORDER.get(problem.role, 1))


def is_second_hand(event: Event) -> bool:
    """Says whether the event only repeats that some other script does not compile."""
    return bool(_SECOND_HAND_PARSE_ERROR.match(event.text))


def _is_first_hand(event: Event) -> bool:
    return event.is_parse_error and not is_second_hand(event)
