"""The verdict on generated calls is a pure function of what the search found and of what has changed."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from itertools import groupby

from gdsmoke.calls.files import call_file_lines
from gdsmoke.calls.steps import Action, CallCase, Step
from gdsmoke.calls.values import ABSENT, Foreign, first_mismatch, show
from gdsmoke.diffing.changes import OLD, ChangedStatement
from gdsmoke.diffing.comparison import FAILURE, RESULT, SIGNALS, Deviation
from gdsmoke.diffing.listing import gdscript_lines, spell, spell_emissions
from gdsmoke.diffing.reach import ChangedScript
from gdsmoke.diffing.reduction import Proof
from gdsmoke.diffing.safety import Guarded
from gdsmoke.diffing.search import SearchRecord
from gdsmoke.diffing.sides import Failure, Trouble
from gdsmoke.manifest.model import Signatures
from gdsmoke.phrases import some_of
from gdsmoke.results import Difference, Outcome, Problem, Result
from gdsmoke.running.jobs import Job

_MOST_NAMED = 8
_MOST_WITH_CAUSE = 3


@dataclass(frozen=True)
class Subject:
    """What is known of the script without running it."""

    changed: dict[str, ChangedScript]  # This has every script that differs, and the row's own.
    guarded: list[Guarded]
    nodes: set[str]


def judge_search(job: Job, kind: Signatures, subject: Subject, record: SearchRecord) -> Result:
    own = subject.changed[kind.path]
    notes = list(_notes(job, kind, subject, record))
    facts = {"notes": notes, "compared_calls": record.compared_calls}
    if record.proof:
        problems = [_problem(job, kind, subject, record.proof)]
        difference = _difference(job, kind, subject, record.proof)
        return job.result(Outcome.FAILED, problems=problems, difference=difference, **facts)
    unreached = list(_unreached(job, kind, own, record))
    missed = own.unreached(record.reached, is_made=record.is_made)
    has_state = record.is_made and bool(job.source) and len(missed) < max(1, len(own.changes.statements))
    # Frames and neighbours can be compared without any of the script having run.
    has_calls = record.compared_calls and (record.is_made or record.reached)
    if not (has_calls or has_state):
        causes = [f"{member}: {failure.problem}" for member, failure in record.failures.items()]
        cause = "; ".join(causes[:_MOST_WITH_CAUSE]) or "it has no public method that can be called"
        note = f"nothing of {kind.path} could be {'compared' if job.source else 'called'}: {cause}"
        is_excused = kind.allow_unreached and bool(unreached)
        return job.result(Outcome.NOT_RUN, notes=[note, *notes], problems=unreached, target_absent=is_excused)
    if unreached and not kind.allow_unreached:
        return job.result(Outcome.FAILED, problems=unreached, **facts)
    notes += map(str, unreached)
    return job.result(Outcome.PASSED, **facts)


def _problem(job: Job, kind: Signatures, subject: Subject, proof: Proof) -> Problem:
    deviation, step = proof.occurrence.deviation, proof.occurrence.steps[-1]
    failure = deviation.actual if isinstance(deviation.actual, Failure) else None
    ran = list(_changed_lines_run(subject, proof))
    place = (failure and failure.problem.place) or next(
        (place for place, side in ran if side != OLD), kind.path
    )
    mismatch = first_mismatch(deviation.expected, deviation.actual) if deviation.aspect == RESULT else None
    part = replace(deviation, expected=mismatch.expected, actual=mismatch.actual) if mismatch else deviation
    answers = [f"{_answer(part, value)} on {name}" for name, value in _answers(job, part)]
    hint = "" if proof.is_shortest else "fewer or simpler calls may show it too"
    if proof.occurrence.reading.traces[-1][deviation.index].has_fixed_chance():
        hint = "gdsmoke fixed a seed that the game leaves to chance, so the saved case may go another way"
    if proof.earlier:
        hint = "it shows only after the earlier cases, which leave some state behind"
    code = next(gdscript_lines([replace(step, names=())], set()), str(step))
    return Problem(f"`{code}{mismatch.path if mismatch else ''}` {', but '.join(answers)}", place, hint=hint)


def _changed_lines_run(subject: Subject, proof: Proof) -> Iterator[tuple[str, int]]:
    """Those of the latest step come first."""
    seen = set()
    for index in reversed(range(proof.occurrence.deviation.index + 1)):
        hits = proof.occurrence.reading.hits(index)
        for script in subject.changed.values():
            for change in script.ran(hits):
                if (found := (f"{script.path}:{change.line}", change.side)) not in seen:
                    seen.add(found)
                    yield found


def _answers(job: Job, deviation: Deviation) -> list[tuple[str, object]]:
    return [*([(job.source, deviation.expected)] if job.source else []), (job.target, deviation.actual)]


def _answer(deviation: Deviation, value: object) -> str:
    if isinstance(value, Failure):
        return f"fails ({value.problem.text})"
    if deviation.aspect == SIGNALS:
        assert isinstance(value, list)
        return f"emits {spell_emissions(value)}"
    return "has no error" if deviation.aspect == FAILURE else f"gives {spell(value)}"


def _difference(job: Job, kind: Signatures, subject: Subject, proof: Proof) -> Difference:
    deviation, (*steps, last) = proof.occurrence.deviation, proof.occurrence.steps
    is_writable = not isinstance(deviation.expected, Foreign)
    asserting = last.expecting(
        deviation.expected if deviation.aspect == RESULT and is_writable else ABSENT,
        deviation.expected if deviation.aspect == SIGNALS else ABSENT,
    )
    cases = [CallCase(f"before {number}", each) for number, each in enumerate(proof.earlier, 1)]
    listing = [
        line for each in (*proof.earlier, [*steps, last]) for line in gdscript_lines(each, subject.nodes)
    ]
    cases.append(CallCase(deviation.topic, [*steps, asserting, *_closing(deviation)]))
    listing += [f"# {name}: {_answer(deviation, value)}" for name, value in _answers(job, deviation)]
    ran = [
        place + (f" of {job.source}" if side == OLD else "")
        for place, side in _changed_lines_run(subject, proof)
    ]
    if ran:
        listing.append(f"# It ran the changed {'lines' if ran[1:] else 'line'} {_several(ran)}.")
    mismatch = deviation.aspect != FAILURE and first_mismatch(deviation.expected, deviation.actual)
    expected, actual = (
        _answer(deviation, each) if deviation.aspect == FAILURE else show(each, indent=2)
        for each in (deviation.expected, deviation.actual)
    )
    path = mismatch.path if mismatch else ""
    return Difference(
        kind.path, str(last), path, expected, actual, [*call_file_lines(cases)], listing=listing
    )


def _closing(deviation: Deviation) -> list[Step]:
    """A call file must assert something, even if it is only about an error."""
    if deviation.aspect != FAILURE:
        return []
    return [Step(Action.NEW, "Node", [], names="end"), Step(Action.CALL, "end.get_child_count", [], 0)]


def _unreached(job: Job, kind: Signatures, script: ChangedScript, record: SearchRecord) -> Iterator[Problem]:
    changes = script.unreached(record.reached, is_made=record.is_made)
    hint = "--allow-unreached accepts this" if kind.command else "allow_unreached accepts this"
    for (side, member), group in groupby(changes, lambda each: (each.side, each.member)):
        own = list(group)
        lines = _lines(own) + (f" of {job.source}" if side == OLD else "")
        probes = (probe for change in own for each in script.probes(change) for probe in sorted(each))
        failure = next((record.obstacles[each] for each in probes if each in record.obstacles), None)
        cause = f"; the calls that got there fail on both sides: {failure.problem}" if failure else ""
        place = script.path if side == OLD else f"{script.path}:{own[0].line}"
        yield Problem(f"no compared call reached the changed {lines}, in {member}{cause}", place, hint=hint)
    for change, outcomes in script.one_sided(record.reached):
        if change not in changes:
            ways = (
                f"was it {each}" if each in ("true", "false") else f"did it match line {each}"
                for each in outcomes
            )
            line = _lines([change]) + (f" of {job.source}" if change.side == OLD else "")
            text = f"the changed condition on {line} was reached, but in no compared call {' or '.join(ways)}"
            yield Problem(
                text, script.path if change.side == OLD else f"{script.path}:{change.line}", hint=hint
            )


def _notes(job: Job, kind: Signatures, subject: Subject, record: SearchRecord) -> Iterator[str]:
    own = subject.changed[kind.path]
    for word in dict.fromkeys(own.changes.listed.values()):
        yield f"{word}: {', '.join(f'{name}()' for name, each in own.changes.listed.items() if each == word)}"
    if record.unsteady:
        topics = _several(sorted(record.unsteady))
        yield f"set aside, as it differs between two runs of {job.source}: {topics}"
    if record.unconfirmed:
        yield f"set aside, as fresh processes did not confirm it: {_several(sorted(record.unconfirmed))}"
    left_out = {each.place: each.reason for each in subject.guarded if each.place.startswith(f"{kind.path}:")}
    failures = record.failures.items()
    for failure in (*record.failures.values(), *record.obstacles.values()):
        if failure.trouble in (Trouble.LEFT_OUT, Trouble.QUITS):
            left_out[failure.problem.place] = failure.problem.text.removeprefix("it ")
    members = {each.place: f", in {each.member}" for each in subject.guarded}
    for place, reason in left_out.items():
        yield f"left out: {place}{members.get(place, '')}, which {reason}"
    yield from (f"{member}: {each.problem}" for member, each in failures if each.trouble is Trouble.LOST)
    failing = [member for member, each in failures if each.trouble is not Trouble.LOST]
    if failing and not record.proof:
        yield f"every call failed{' on both sides' if job.source else ''}: {_several(failing)}"
    if record.is_cut_short:
        yield "the search ended early, after too many crashes, hangs or answers that did not recur"


def _lines(changes: list[ChangedStatement]) -> str:
    numbers = sorted({each.line for each in changes})
    return f"{'lines' if numbers[1:] else 'line'} {', '.join(map(str, numbers))}"


def _several(names: Iterable[str]) -> str:
    return some_of(list(names), _MOST_NAMED)
