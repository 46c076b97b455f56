"""Judges the witness: the second run of a green row, which shows what the first may have hidden."""

from dataclasses import replace
from functools import cache

from gdsmoke.judging.markers import Marker, read_exact
from gdsmoke.judging.patterns import Patterns
from gdsmoke.judging.reader import Reader
from gdsmoke.judging.suites import judge_with_suite
from gdsmoke.judging.transcript import Observed
from gdsmoke.judging.verdict import Verdict, logged_problems
from gdsmoke.manifest.baseline import Baseline
from gdsmoke.manifest.model import Expectation, Row
from gdsmoke.probes.facts import Fact
from gdsmoke.probes.mentions import COMPUTED, LoggedLine
from gdsmoke.probes.suspects import RedConditions
from gdsmoke.results import Outcome, Problem

RAN_TWICE = "ran twice: a witness run in a private copy looked for an overwritten quit or a muted log"

_HINT = "seen in the witness run; if it is intended, set: tripwires = false"
_EXIT_CODES = 256


def red_conditions_of(row: Row, baseline: Baseline) -> RedConditions:
    expect = row.expect
    # A pattern may match the part of a line that is computed, so any tolerance counts as one for all.
    is_lenient = expect.allow_errors or baseline.errors or baseline.recording
    worst_case = replace(expect, allow_errors=(".",) if is_lenient else (), failure=())

    @cache
    def is_red(output: LoggedLine) -> bool:
        # `FAILURES: ` may be followed by a count of 0, whereas the exact marker is followed by a name.
        fillers = "x" if read_exact(output.text)[0] is Marker.FAIL else "x0"
        lines = (output.text.replace(COMPUTED, filler) for filler in fillers)
        form = "ERROR: {}\n   at: push_error (x.cpp:1)\n" if output.is_error else "{}\n"
        return not expect.fatal and all(_is_red(form.format(line), worst_case) for line in lines)

    return RedConditions(must_exit_0=expect.exit == 0, is_red=is_red)


def with_witness(verdict: Verdict, expect: Expectation, witness: Observed, facts: list[Fact]) -> Verdict:
    """The row stays green only if the witness ran as the row did, and saw nothing hidden."""
    hidden = [problem for fact in facts if (problem := _hidden(fact, expect, witness))]
    allowed = [each for each in hidden if Patterns().first(expect.allow_errors, [each.text])]
    problems = [each for each in hidden if each not in allowed] + _unlike_the_row(expect, witness, facts)
    notes = [*verdict.notes, RAN_TWICE, *(f"allow_errors tolerated: {each}" for each in allowed)]
    return Verdict(Outcome.FAILED if problems else verdict.outcome, problems, notes)


def _is_red(text: str, expect: Expectation) -> bool:
    reader = Reader(expect)
    reader.stderr(text.encode(errors="replace"))
    return bool(logged_problems(expect, reader.finish()))


def _hidden(fact: Fact, expect: Expectation, witness: Observed) -> Problem | None:
    if fact.muted_by is not None:
        cause = f"{fact.muted_by} ran" if fact.muted_by else "printing was switched off"
        return Problem(f"{cause}, which hides errors and failures from the log", fact.place, hint=_HINT)
    if not fact.code or expect.exit != 0 or witness.ending.code != 0:
        return None
    why = "the last quit wins" if fact.code % _EXIT_CODES else f"only its remainder by {_EXIT_CODES} is kept"
    return Problem(f"quit({fact.code}) ran, but the process exited 0: {why}", fact.place, hint=_HINT)


def _unlike_the_row(expect: Expectation, witness: Observed, facts: list[Fact]) -> list[Problem]:
    """A run that went another way says nothing of the first, whatever it saw."""
    verdict = judge_with_suite(expect, witness)
    faults = list(map(Problem, verdict.notes)) if verdict.outcome is Outcome.NOT_RUN else verdict.problems
    if not faults and not any(fact.started for fact in facts):
        faults = [Problem("its probes never started")]
    hint = (
        "the first run was green, so the row may be flaky: mend that, or set retries\n"
        "if it cannot run twice, or in a copy of the project, set: tripwires = false"
    )
    return [
        replace(fault, text=f"the witness run did not finish as the row did: {fault.text}", hint=hint)
        for fault in faults[:1]
    ]
