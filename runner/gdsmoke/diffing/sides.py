"""Runs generated cases on one target. Each process gets a guarded, probed copy and a user:// of its own."""

import hashlib
import re
from collections.abc import Collection, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass, replace
from enum import Enum, auto
from pathlib import Path
from typing import Any

from gdsmoke.calls import protocol, wire
from gdsmoke.calls.protocol import AnswerKind, CaseFlag
from gdsmoke.calls.steps import Action, Step
from gdsmoke.crosscheck.batch import with_fixed_frames
from gdsmoke.crosscheck.growth import FileGrowth
from gdsmoke.crosscheck.records import seconds_per_generated_step
from gdsmoke.diffing import chance, operands
from gdsmoke.diffing.safety import LEFT_OUT, QUITS, Guards
from gdsmoke.godot.copies import Rewrite, private_copy
from gdsmoke.judging.transcript import Event, Kind, Observed
from gdsmoke.manifest.model import Expectation
from gdsmoke.probes.classes import GlobalClass, add_classes
from gdsmoke.probes.hits import HITS_VARIABLE, read_sections
from gdsmoke.probes.points import CannotProbeError, Point, add_probes
from gdsmoke.probes.probed_copy import add_runtime
from gdsmoke.probes.scripts import SCRIPT_HOLDERS, decode, loadable_files
from gdsmoke.results import Problem
from gdsmoke.running.sandbox import Launcher
from gdsmoke.running.starts import explorer_start

Steps = list[Step]

_GUARD = Path(__file__).with_name("guard.gd")
_ERRORS = (Kind.SCRIPT_ERROR, Kind.CRASH, Kind.ERROR)
_STILL_WAITING = 100
_ANSWERS_TO_A_STEP = 5
MAKING = (Action.NEW, Action.NEW_OUTSIDE_TREE, Action.LOAD)


class Trouble(Enum):
    """A step can fail in these ways."""

    SCRIPT_ERROR = auto()
    ERROR = auto()  # The engine or the game logged it, and the function went on.
    LEFT_OUT = auto()
    QUITS = auto()
    WAITS = auto()
    LOST = auto()  # The process exited, crashed or hung.
    NOT_MADE = auto()


@dataclass(frozen=True)
class Failure:
    trouble: Trouble
    problem: Problem


@dataclass(frozen=True, slots=True)
class StepResult:
    """What one step did."""

    result: bytes = b""
    changes: bytes = b""  # state.gd says what this holds.
    hits: Collection[int] = ()
    failure: Failure | None = None
    is_refused: bool = False  # It did not fit its object, and had no effect.
    passed: bytes = b""  # These are a call's arguments as it left them.
    settings: bytes = b""  # Only the last step of a case has these. settings.gd says what they hold.
    hints: bytes = b""  # They guide the search, and are not compared. explorer.gd says what they hold.
    comparison_lines: Sequence[int] = ()

    def operands(self) -> list[tuple[int, tuple[Any, Any]]]:
        """Gives what the script compared, with the line of each pair."""
        return [(self.comparison_lines[number], (left, right)) for number, left, right in self._hint(0)]

    def connections(self) -> list[list[Any]]:
        return self._hint(1)

    def private_values(self) -> dict[str, Any]:
        return dict(self._hint(2))

    def has_fixed_chance(self) -> bool:
        """Says whether the process has so far fixed a seed that the game leaves to chance."""
        return bool(self._hint(3))

    def _hint(self, index: int) -> list[list[Any]]:
        hints = wire.decode(self.hints, keep_types=True) if self.hints else None
        return hints[index] if isinstance(hints, list) and hints else []


# A trace has an answer for each step of a case, up to the first that failed.
Trace = list[StepResult]


class NotStartedError(Exception):
    def __init__(self, target: str, cause: str) -> None:
        super().__init__(f"on {target}, the project did not start: {cause}")
        self.target = target


class Side:
    def __init__(self, launcher: Launcher, name: str, probed: Sequence[str], *, allow_unsafe: bool) -> None:
        """The first of the probed scripts is the one that is searched."""
        self.name = name
        self.points: dict[str, list[Point]] = {}
        self.command = ""
        self.launcher = launcher
        self._target = launcher.context.targets[name].unmeasured()
        self._probes, self._searched = 0, probed[0]
        self._comparison_lines: list[int] = []
        folder = self._target.run_folder
        names = [each for each in loadable_files(folder) if each.endswith(SCRIPT_HOLDERS)]
        contents = {each: (folder / each).read_bytes() for each in names if (folder / each).is_file()}
        self.guards = Guards(list(map(decode, contents.values())), allow_unsafe=allow_unsafe)
        edited = {
            each: self.guards.add_to(
                each, chance.fix_chance(each, self._probe(each, data) if f"res://{each}" in probed else data)
            )
            for each, data in contents.items()
        }
        self._edited = {each: data for each, data in edited.items() if data != contents[each]}
        self._versions = {each: hashlib.sha256(data).hexdigest() for each, data in self._edited.items()}

    def run(self, cases: list[Steps], *, shifted: bool = False) -> list[Trace]:
        """Starts one process. If that is lost, the traces end with the case that lost it."""
        launcher, timeout = self.launcher, self.launcher.row.process.timeout
        expect = Expectation(allow_errors=launcher.row.expect.allow_errors, exact_markers=True)
        with launcher.sandbox(self.name) as sandbox, self._copy() as folder:
            sandbox.target = replace(self._target, run_folder=folder)
            batch, hits = sandbox.folder / "batch", sandbox.folder / "hits"
            hits.mkdir()
            batch.write_bytes(_encode(cases))
            answers = batch.with_suffix(protocol.ANSWERS_SUFFIX)
            env = {"GDSMOKE_BATCH": batch.as_posix(), "GDSMOKE_ADAPTER": "", HITS_VARIABLE: str(hits)}
            start = explorer_start(with_fixed_frames(launcher.row, self._target.source), sandbox.target)
            start = replace(start, env=env | {"GDSMOKE_SHIFT": "7" if shifted else "0"})
            seconds = seconds_per_generated_step(timeout)
            observed = sandbox.run(start, expect, FileGrowth(answers, timeout, seconds))
            self.command = observed.command
            if not answers.exists():
                errors = [event.text for event in observed.transcript.events if event.kind in _ERRORS]
                cause = "; ".join([f"the process {observed.ending}", *errors[:2]])
                raise NotStartedError(self.name, cause)
            return list(_traces(cases, answers, read_sections(hits), observed, self._comparison_lines))

    def _probe(self, name: str, content: bytes) -> bytes:
        with suppress(CannotProbeError):  # Its lines then count as never reached.
            probed = add_probes(name, content, self._probes)
            self.points[f"res://{name}"], content = probed.points, probed.content
            self._probes += probed.probes
            if f"res://{name}" == self._searched:
                content, self._comparison_lines = operands.note_operands(name, content)
        return content

    @contextmanager
    def _copy(self) -> Iterator[Path]:
        rewrite = Rewrite(self._versions.get, lambda name, _: self._edited[name])
        with private_copy(self._target.run_folder, self.launcher.context.cache, "calls", rewrite) as copy:
            # It is a link to the user's own.
            copy.remove(".git")
            add_runtime(copy, self._probes)
            add_classes(
                copy,
                GlobalClass("GdsmokeGuard", "RefCounted", _GUARD.read_bytes()),
                operands.runtime(),
                chance.runtime(),
            )
            yield copy.root


def _encode(cases: list[Steps]) -> bytes:
    encoded = {
        step: protocol.encode_step(step, step.args, for_engine=True, has_objects=True)
        for step in {step for steps in cases for step in steps}
    }
    flags = CaseFlag.FORMAT_2 | CaseFlag.OBJECTS
    return b"".join(protocol.encode_case(flags, [encoded[step] for step in steps]) for steps in cases)


def is_lost(trace: Trace) -> bool:
    return bool(trace and trace[-1].failure and trace[-1].failure.trouble is Trouble.LOST)


def _traces(
    cases: list[Steps], answers: Path, hits: dict[int | None, set[int]], observed: Observed, lines: list[int]
) -> Iterator[Trace]:
    with answers.open("rb") as file:
        kinds, values = protocol.read_answers(file)
    errors: dict[int | None, list[Event]] = {}
    for event in observed.transcript.events:
        if event.kind in _ERRORS:
            errors.setdefault(event.call, []).append(event)
    first, answered = 0, len(values) // _ANSWERS_TO_A_STEP
    for steps in cases:
        trace: Trace = []
        for number, step in enumerate(steps, first):
            reached = hits.get(number, ())
            if number == answered:
                place = next((event.place for event in errors.get(number, ())), "")
                lost = Failure(Trouble.LOST, Problem(f"the process {observed.ending}", place))
                trace.append(StepResult(hits=reached, failure=lost))
                break
            at = _ANSWERS_TO_A_STEP * number
            kind, (result, changes, passed, settings, hints) = kinds[at], values[at : at + _ANSWERS_TO_A_STEP]
            failure = _logged(errors[number]) if number in errors else _unanswered(step, kind, result)
            trace.append(
                StepResult(
                    result,
                    changes,
                    reached,
                    failure,
                    kind == AnswerKind.BAD_CALL,
                    passed,
                    settings,
                    hints,
                    lines,
                )
            )
            if failure:
                break
        first += len(steps) + 1
        if first == answered + 1 and not trace[-1].failure:
            # A requested exit, or a crash in freeing a node, comes only when the case is over.
            lost = Failure(Trouble.LOST, Problem(f"the process {observed.ending} at the end of the case"))
            trace[-1] = replace(trace[-1], failure=lost)
        yield trace
        if first > answered:
            return


def _logged(events: list[Event]) -> Failure:
    for event in events:
        if found := LEFT_OUT.search(event.text):
            trouble = Trouble.QUITS if found["reason"] == QUITS else Trouble.LEFT_OUT
            return Failure(trouble, Problem(f"it {found['reason']}", found["place"]))
    event = min(events, key=lambda each: _ERRORS.index(each.kind))
    trouble = Trouble.ERROR if event.kind is Kind.ERROR else Trouble.SCRIPT_ERROR
    return Failure(trouble, Problem(re.sub(r"\s+", " ", event.text), event.place))


def _unanswered(step: Step, kind: int, result: bytes) -> Failure | None:
    if kind == _STILL_WAITING:
        return Failure(Trouble.WAITS, Problem("it awaits something that does not come"))
    if kind != AnswerKind.RETURNED and step.action in MAKING and step.subject.endswith(".gd"):
        refusal = str(wire.decode(result))
        if not refusal.startswith(("argument", "the line")):
            return Failure(Trouble.NOT_MADE, Problem(refusal))
    return None
