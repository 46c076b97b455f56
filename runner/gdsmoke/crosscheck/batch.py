"""One process that answers a batch of calls."""

import json
import time
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from gdsmoke.calls import protocol, wire
from gdsmoke.calls.files import Call, CallCase
from gdsmoke.calls.values import map_strings
from gdsmoke.judging.transcript import Observed
from gdsmoke.manifest.model import Expectation
from gdsmoke.running.roots import Roots
from gdsmoke.running.sandbox import Launcher
from gdsmoke.running.starts import driver_start

Answer = tuple[int, bytes]  # An AnswerKind, and the encoded value.


@dataclass(frozen=True)
class Batch:
    observed: Observed
    expect: Expectation
    size: int
    booted: bool
    answers: list[Answer]
    idle_seconds: float  # Since the last answer.
    scripts: dict[str, str]  # By object name.


def run_batch(
    launcher: Launcher, target_name: str, cases: list[CallCase], *, watched: bool, patience: float | None
) -> Batch:
    """Only the very last call may be one that is expected to die."""
    row, target = launcher.row, launcher.context.targets[target_name]
    expect = Expectation(
        fatal=cases[-1].calls[-1].fatal,
        failure=row.expect.failure,
        allow_errors=row.expect.allow_errors,
        strict_leaks=row.expect.strict_leaks,
    )
    with launcher.sandbox(target_name) as sandbox:
        file = sandbox.folder / "batch"
        file.write_bytes(_encode(cases, sandbox.roots, watched, for_engine=not target.target.is_reference))
        answers_file = file.with_name(file.name + protocol.ANSWERS_SUFFIX)
        progress = _Progress(answers_file, patience)
        observed = sandbox.run(driver_start(row, target, file.as_posix()), expect, progress)
        booted = answers_file.exists()
        answers = _read_answers(answers_file.read_bytes(), sandbox.roots) if booted else []
        idle_seconds = progress.quiet_for()
        scripts = {}
        with suppress(OSError, ValueError):
            scripts = json.loads(file.with_name(file.name + protocol.SCRIPTS_SUFFIX).read_bytes())
    return Batch(
        observed, expect, sum(len(case.calls) for case in cases), booted, answers, idle_seconds, scripts
    )


class _Progress:
    """A driver shows that it lives by answering."""

    def __init__(self, answers: Path, patience: float | None) -> None:
        self._answers = answers
        self._patience = patience
        self._size = -1
        self._changed = time.monotonic()

    def quiet_for(self) -> float:
        size = self._answers.stat().st_size if self._answers.exists() else -1
        if size != self._size:
            self._size, self._changed = size, time.monotonic()
        return time.monotonic() - self._changed

    def has_stalled(self) -> bool:
        """Booting may take the whole timeout."""
        return self._patience is not None and self.quiet_for() >= self._patience and self._size >= 0


def _encode(cases: list[CallCase], roots: Roots, watched: bool, *, for_engine: bool) -> bytes:
    parts = []
    encoded: dict[Call, bytes] = {}
    for case in cases:
        always = (protocol.WATCHED if watched else 0) | (protocol.WIPE_RESULT if case.copies else 0)
        first = protocol.NEW_CASE
        for call in case.calls:
            if (data := encoded.get(call)) is None:
                data = wire.encode_call(call.name, call.args, for_engine=for_engine)
                if b"{root" in data:
                    data = wire.encode_call(
                        call.name, map_strings(call.args, roots.expand), for_engine=for_engine
                    )
                encoded[call] = data
            dying = 0 if call.fatal is None else protocol.WATCHED | protocol.MAY_DIE
            parts += [protocol.CALL_HEAD.pack(always | first | dying, len(data)), data]
            first = 0
    return b"".join(parts)


def _read_answers(data: bytes, roots: Roots) -> list[Answer]:
    answers = protocol.read_answers(data)
    if not roots.may_be_named_in(data):
        return answers
    return [(kind, _without_roots(value, roots)) for kind, value in answers]


def _without_roots(value: bytes, roots: Roots) -> bytes:
    """Each process has its own copy of a root, so an answer that names it must not differ for that."""
    if roots.may_be_named_in(value):
        with suppress(wire.NotPlainError):
            return wire.encode(map_strings(wire.decode(value), roots.unexpand))
    return value
