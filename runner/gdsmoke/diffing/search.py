"""Generates and runs cases round by round, each guided by those before, until one deviates."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import count

from gdsmoke.calls.steps import Action, Step
from gdsmoke.calls.values import forms_in
from gdsmoke.diffing.comparison import (
    ARGUMENT,
    FAILURE,
    RESULT,
    SIGNALS,
    Deviation,
    member_of,
    property_topic,
    read_answer,
    read_changes,
    topic_of,
)
from gdsmoke.diffing.examiner import Examiner, Probe, Reading
from gdsmoke.diffing.experience import Experience, KeptCase
from gdsmoke.diffing.generator import CaseWriter
from gdsmoke.diffing.guide import Guide
from gdsmoke.diffing.reduction import Occurrence, Proof, prove
from gdsmoke.diffing.seeding import is_seeding
from gdsmoke.diffing.sides import MAKING, Failure, StepResult, Steps, Trouble, is_lost
from gdsmoke.diffing.values import ValueSource

# The first rounds are small, since they know nothing yet and since most differences show at once.
_CALLS_OF_ROUNDS = (300, 700, 1200, 1600, 1800, 2000, 2400, 4000)
_MOST_LOST_ROUNDS = 8
_MOST_FAILED_PROOFS = 4
_READ_FOR_VALUES = 25
_FRAMES_FOR_A_CALL, _CALLS_FOR_A_SCENE = 5, 5
_USING = (Action.CALL, Action.SET, Action.FRAMES)


@dataclass(frozen=True)
class SearchRecord:
    """All that a search came to."""

    proof: Proof | None
    compared_calls: int
    is_made: bool  # Whether the script itself was loaded or instantiated without a failure.
    reached: set[Probe]  # Steps whose answers were compared ran these.
    obstacles: dict[Probe, Failure]  # Only steps that failed on all sides ran these.
    failures: dict[str, Failure]  # This has one for each member that never worked, or that ended a process.
    unsteady: set[str]
    unconfirmed: set[str]
    is_cut_short: bool


class Search:
    def __init__(
        self,
        examiner: Examiner,
        generator: CaseWriter,
        experience: Experience,
        values: ValueSource,
        changed: set[Probe],
        guide: Guide,
    ) -> None:
        self._examiner, self._generator, self._experience = examiner, generator, experience
        self._values, self._changed, self._guide = values, changed, guide
        self._evidence: defaultdict[str, set[Probe]] = defaultdict(set)
        self._returned: defaultdict[str, set[str]] = defaultdict(set)
        self._compared: Counter[str] = Counter()
        self._obstacles: dict[Probe, Failure] = {}
        self._failures: dict[str, Failure] = {}
        self._unsteady: set[str] = set()
        self._unconfirmed: list[str] = []
        self._is_made = False

    def run(self, calls: int) -> SearchRecord:
        proof, lost_rounds = None, 0
        for number in count():
            if (
                proof
                or calls <= 0
                or lost_rounds == _MOST_LOST_ROUNDS
                or len(self._unconfirmed) >= _MOST_FAILED_PROOFS
            ):
                break
            size = _CALLS_OF_ROUNDS[min(number, len(_CALLS_OF_ROUNDS) - 1)]
            cases = self._cases(calls if calls < 1.5 * size else size)
            if not cases:
                calls = 0
                break
            readings = self._examiner.run(cases)
            for index, reading in enumerate(readings):
                self._learn(reading, reads_values=index < _READ_FOR_VALUES)
            self._guide.end_round()
            proof = self._look_into(cases, readings)
            calls -= sum(map(_calls_in, cases[: len(readings)]))
            lost_rounds += len(readings) < len(cases)
        return self._record(proof, is_cut_short=calls > 0 and not proof)

    def _cases(self, calls: int) -> list[Steps]:
        cases = []
        while calls > 0:
            steps = self._generator.case()
            calls -= _calls_in(steps)
            cases += [steps] if steps else []
        return cases

    def _look_into(self, cases: list[Steps], readings: list[Reading]) -> Proof | None:
        examiner = self._examiner
        if len(examiner.sides) > 1 and any(self._occurrences(readings)):
            self._unsteady |= examiner.unsteady(cases, readings)
            examiner.set_aside.update(self._unsteady)
        while len(self._unconfirmed) < _MOST_FAILED_PROOFS and (
            occurrences := list(self._occurrences(readings))
        ):
            topic = occurrences[0].deviation.topic
            if proof := prove(
                examiner, [each for each in occurrences if each.deviation.topic == topic], readings
            ):
                return proof
            self._unconfirmed.append(topic)
            examiner.set_aside.add(topic)
        return None

    def _occurrences(self, readings: list[Reading]) -> Iterator[Occurrence]:
        for reading in readings:
            deviation = next(self._examiner.deviations(reading), None)
            if deviation and self._is_blamable(reading.steps[deviation.index], deviation):
                yield Occurrence(reading, deviation)

    def _is_blamable(self, step: Step, deviation: Deviation) -> bool:
        """An error says nothing of the script if the first side fails on input that was only a guess."""
        if len(self._examiner.sides) == 1:
            return deviation.aspect != FAILURE or (
                step.action not in MAKING and self._generator.is_fair(step)
            )
        return deviation.aspect != FAILURE or deviation.expected is None or self._generator.is_fair(step)

    def _learn(self, reading: Reading, *, reads_values: bool) -> None:
        for step in reading.refused.values():
            self._experience.note(step, is_sound=False)
        sound = reading.sound
        for index in range(sound):
            self._note_evidence(reading, index)
            # A case that ends amid its seeding would leave its variants to chance.
            if not is_seeding(reading.steps[index]) and (
                self._guide.note(KeptCase(reading, index)) or reads_values
            ):
                self._read_values(reading, index)
        if sound < min(map(len, reading.traces)) and (failure := reading.traces[-1][sound].failure):
            self._note_failure(reading, sound, failure)

    def _note_evidence(self, reading: Reading, index: int) -> None:
        step, hits = reading.steps[index], reading.hits(index)
        member = member_of(step)
        self._experience.note(step, is_sound=True)
        self._evidence[member] |= hits
        self._compared[member] += step.action in _USING and not is_seeding(step)
        self._is_made |= self._generator.makes_subject(step)
        if hits & self._changed and step.action is Action.CALL:
            self._returned[member].update(_topics_of_result(reading.traces[0][index]))

    def _note_failure(self, reading: Reading, index: int, failure: Failure) -> None:
        experience, step, hits = self._experience, reading.steps[index], reading.hits(index)
        member, is_loss = member_of(step), any(is_lost(each[: index + 1]) for each in reading.traces)
        experience.note(step, is_sound=False)
        experience.losses[member] += is_loss
        if member not in self._failures or is_loss:
            self._failures[member] = failure
        if not is_loss:
            self._guide.note_failure(KeptCase(reading, index), failure)
        self._obstacles |= dict.fromkeys(hits, failure)

    def _read_values(self, reading: Reading, index: int) -> None:
        step, answer = reading.steps[index], reading.traces[0][index]
        result, changes = read_answer(answer, keep_types=True)[0], read_changes(answer, keep_types=True)
        self._values.note(step.member.removeprefix("get_"), result)
        for change in filter(None, changes.values()):
            for name, value in change[2].items():
                self._values.note(name, value)
                if change[1] and step.action is not Action.SET:  # Later, a case may have made it up.
                    self._values.note_table(name, value)
        for form in forms_in(result):
            if form.tag == "ref" and (change := changes.get(form.data)) and change[0].endswith(".gd"):
                self._experience.returned.setdefault(member_of(step), change[0])

    def _record(self, proof: Proof | None, *, is_cut_short: bool) -> SearchRecord:
        set_aside, experience = self._examiner.set_aside, self._experience
        trusted = [
            member
            for member in self._evidence
            if set_aside.isdisjoint(
                topic_of(aspect, member) for aspect in (RESULT, SIGNALS, FAILURE, ARGUMENT)
            )
            and set_aside.isdisjoint(self._returned[member])
        ]
        return SearchRecord(
            proof,
            sum(self._compared[member] for member in trusted),
            self._is_made,
            set().union(*(self._evidence[member] for member in trusted)),
            self._obstacles,
            {
                member: failure
                for member, failure in self._failures.items()
                if failure.trouble in (Trouble.LOST, Trouble.QUITS) or not experience.has_worked(member)
            },
            self._unsteady,
            set(self._unconfirmed),
            is_cut_short,
        )


def _topics_of_result(answer: StepResult) -> Iterator[str]:
    """The properties of an object that a call has made are part of its result."""
    changes = read_changes(answer)
    for form in forms_in(read_answer(answer)[0]):
        if form.tag == "ref" and (change := changes.get(form.data)) and change[1]:
            yield from (property_topic(change[0], member) for member in change[2])


def _calls_in(steps: Steps) -> int:
    """Frames and scenes count for more, since they take a real game far longer than a call does."""
    frames = sum(step.args[0] for step in steps if step.action is Action.FRAMES)
    scenes = sum(step.action is Action.NEW and step.subject.endswith(".tscn") for step in steps)
    calls = sum(step.action is not Action.WATCH for step in steps)
    return max(1, calls + frames // _FRAMES_FOR_A_CALL + scenes * _CALLS_FOR_A_SCENE)
