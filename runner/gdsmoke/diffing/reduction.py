"""Cuts a deviating case down, and has fresh processes confirm it."""

from dataclasses import dataclass, replace
from itertools import islice

from gdsmoke.calls.steps import Action, CallCase, Step
from gdsmoke.calls.values import show
from gdsmoke.crosscheck.findings import FailedCase
from gdsmoke.crosscheck.inputs import KnownInputs
from gdsmoke.crosscheck.records import Fault
from gdsmoke.crosscheck.shrink import halve_while, shrink
from gdsmoke.diffing.comparison import ARGUMENT, PROPERTY, RESULT, Deviation, member_of, topic_of
from gdsmoke.diffing.examiner import Examiner, Reading
from gdsmoke.diffing.routes import reading_steps
from gdsmoke.diffing.seeding import is_seeding
from gdsmoke.diffing.sides import Steps
from gdsmoke.results import Problem

_SECONDS = 20
_REPEATS = 4


@dataclass(frozen=True)
class Occurrence:
    reading: Reading
    deviation: Deviation

    @property
    def steps(self) -> Steps:
        return self.reading.steps[: self.deviation.index + 1]


@dataclass(frozen=True)
class Proof:
    """The last step of the occurrence deviates in a fresh process, once the earlier cases have run."""

    occurrence: Occurrence
    earlier: list[Steps]
    is_shortest: bool


def prove(examiner: Examiner, alike: list[Occurrence], readings: list[Reading]) -> Proof | None:
    """The occurrences share a topic, and come from the readings of one process."""
    first = alike[0]
    shortest, is_cut_short = _shrink(examiner, alike, readings)
    if found := _confirm(examiner, [], shortest):
        return Proof(found, [], not is_cut_short)
    if shortest.steps != first.steps and (found := _confirm(examiner, [], first)):
        return Proof(found, [], is_shortest=False)
    before = islice(readings, next(index for index, each in enumerate(readings) if each is first.reading))
    earlier = [each.steps[: each.sound] for each in before if each.sound]
    if not (earlier and _shows(examiner, earlier, first)):
        return None
    earlier = halve_while(earlier, lambda half: _shows(examiner, half, first))
    found = _confirm(examiner, earlier, first)
    return Proof(found, earlier, is_shortest=False) if found else None


def _shrink(examiner: Examiner, alike: list[Occurrence], readings: list[Reading]) -> tuple[Occurrence, bool]:
    start = min(alike, key=lambda each: len(each.steps))
    topic = start.deviation.topic
    occurrences: dict[CallCase, Occurrence] = {}

    def as_finding(occurrence: Occurrence) -> FailedCase:
        occurrences[case := CallCase(topic, occurrence.steps)] = occurrence
        return FailedCase(case, Fault(Problem(topic)))

    def oracle(candidates: list[CallCase]) -> list[FailedCase | None]:
        # Without the steps that seed, a case may deviate by chance, so it must do so alike several times.
        times = [1 if _seeds_all(each.steps, start.steps) else _REPEATS for each in candidates]
        runs = iter(
            examiner.run([each.steps for each, n in zip(candidates, times, strict=True) for _ in range(n)])
        )
        findings: list[FailedCase | None] = []
        for count in times:
            if not (found := [_occurrence(examiner, each, topic) for each in islice(runs, count)]):
                break
            answers = {each and show([each.deviation.expected, each.deviation.actual]) for each in found}
            findings.append(as_finding(found[0]) if found[0] and len(answers) == 1 else None)
        return findings

    inputs = KnownInputs(CallCase(topic, each.steps[: each.sound + 1]) for each in readings)
    first = as_finding(start)
    if start.deviation.is_read_at_end:
        # Shrinking keeps the last step, so that must be the one that causes the deviation.
        beginnings = [CallCase(topic, start.steps[:length]) for length in range(1, len(start.steps) + 1)]
        first = next(filter(None, oracle(beginnings)), first)
    shrinking = shrink([first], inputs, oracle, _SECONDS)
    return occurrences[shrinking.trail[-1].case], shrinking.is_cut_short


def _seeds_all(steps: Steps, original: Steps) -> bool:
    """Says whether the steps still seed each generator of their objects that the original seeded."""
    made, kept = ({name for step in each for name in step.given_names} for each in (original, steps))
    needed = {
        step.subject for step in original if is_seeding(step) and (made - kept).isdisjoint(step.used_names)
    }
    return needed <= {step.subject for step in steps if is_seeding(step)}


def _occurrence(
    examiner: Examiner, reading: Reading, topic: str, index: int | None = None
) -> Occurrence | None:
    found = (
        each for each in examiner.deviations(reading) if each.topic == topic and index in (None, each.index)
    )
    return next((Occurrence(reading, each) for each in found), None)


def _shows(examiner: Examiner, earlier: list[Steps], occurrence: Occurrence) -> bool:
    readings = examiner.run([*earlier, occurrence.steps])[len(earlier) :]
    return bool(readings and _occurrence(examiner, readings[0], occurrence.deviation.topic))


def _confirm(examiner: Examiner, earlier: list[Steps], occurrence: Occurrence) -> Occurrence | None:
    """The sides take turns, twice, so neither the clock nor chance passes for a difference."""
    steps, deviation = occurrence.steps, occurrence.deviation
    topic, examiner = deviation.topic, replace(examiner, runs_sides_at_once=False)
    if reading := _steps_that_show(deviation):
        steps = [*steps, *reading]
        topic = topic_of(RESULT, member_of(steps[-1]))
        examiner = replace(examiner, set_aside=set())
    cases = [*earlier, *[steps] * (1 if earlier else _REPEATS)]
    readings = examiner.run(cases)
    if len(readings) <= len(earlier):
        return None
    found = _occurrence(examiner, readings[len(earlier)], topic, len(readings[len(earlier)].steps) - 1)
    if found is None or len(examiner.sides) == 1:
        return found
    is_steady = topic not in examiner.unsteady(cases, readings)
    return found if is_steady and _recurs(examiner, cases[: len(earlier) + 1], found) else None


def _steps_that_show(deviation: Deviation) -> Steps:
    """A call file compares only what its lines give."""
    if deviation.aspect == ARGUMENT:
        return [Step(Action.ARGUMENT, "", [int(deviation.member)])]
    return reading_steps(deviation.route, deviation.member) if deviation.aspect == PROPERTY else []


def _recurs(examiner: Examiner, cases: list[Steps], found: Occurrence) -> bool:
    """Runs the last side once more, against the answers that the first has given."""
    traces = examiner.sides[-1].run(cases)[len(cases) - 1 :]
    again = found.reading.with_last_trace(traces[0]) if traces else None
    return bool(again and _occurrence(examiner, again, found.deviation.topic, found.deviation.index))
