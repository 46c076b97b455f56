"""This module runs one driver process on a batch of cases."""

import json
from contextlib import suppress
from dataclasses import replace
from functools import partial
from pathlib import Path

from gdsmoke.calls import protocol, wire
from gdsmoke.calls.protocol import CaseFlag
from gdsmoke.calls.steps import CallCase, Format, Step
from gdsmoke.calls.values import fingerprint, map_strings
from gdsmoke.crosscheck.growth import FileGrowth
from gdsmoke.crosscheck.records import Batch, Limits, Pace
from gdsmoke.manifest.model import Expectation, Row
from gdsmoke.running.roots import Roots
from gdsmoke.running.sandbox import Launcher
from gdsmoke.running.starts import driver_start
from gdsource.settings import read_project_config

_FORMAT_FLAGS = {
    Format.ONE: CaseFlag(0),
    Format.PLAIN_TWO: CaseFlag.FORMAT_2,
    Format.TWO: CaseFlag.FORMAT_2 | CaseFlag.OBJECTS,
}


def run_batch(launcher: Launcher, target: str, cases: list[CallCase], pace: Pace, limits: Limits) -> Batch:
    """Only the very last step may be one that is expected to die."""
    row = launcher.row
    expect = Expectation(
        fatal=cases[-1].steps[-1].fatal,
        failure=row.expect.failure,
        allow_errors=row.expect.allow_errors,
        strict_leaks=row.expect.strict_leaks,
        exact_markers=row.expect.exact_markers,
    )
    with launcher.sandbox(target) as sandbox:
        file, roots = sandbox.folder / "batch", sandbox.roots
        file.write_bytes(_encode(cases, roots, pace, for_engine=not sandbox.target.target.is_reference))
        answers = file.with_suffix(protocol.ANSWERS_SUFFIX)
        if any(case.format is not Format.ONE for case in cases):
            row = with_fixed_frames(row, sandbox.target.source)
        start = driver_start(row, sandbox.target, file.as_posix())
        observed = sandbox.run(
            start, expect, FileGrowth(answers, row.process.timeout, limits.seconds_per_step)
        )
        batch = Batch(cases, expect, observed, booted=False, kinds=[], values=[], scripts=[])
        if not answers.exists():
            return batch
        kinds, values = _read_answers(answers, roots)
        scripts = _read_scripts(file.with_suffix(protocol.SCRIPTS_SUFFIX))
        return replace(batch, booted=True, kinds=kinds, values=values, scripts=scripts)


def with_fixed_frames(row: Row, project: Path) -> Row:
    """At the rate of the physics, each frame has exactly one tick."""
    rate = read_project_config(project).values.get("physics/common/physics_ticks_per_second", 60)
    engine_args = ("--fixed-fps", str(rate), *row.process.engine_args)
    return replace(row, process=replace(row.process, engine_args=engine_args))


def _encode(cases: list[CallCase], roots: Roots, pace: Pace, *, for_engine: bool) -> bytes:
    has_objects = any(case.format is Format.TWO for case in cases)
    encode_step = partial(protocol.encode_step, for_engine=for_engine, has_objects=has_objects)
    # Generated steps repeat, and still more of them differ only in what they expect.
    by_step: dict[Step, bytes] = {}
    by_request: dict[object, bytes] = {}

    def encode(step: Step) -> bytes:
        request = step.action, step.subject, step.names, fingerprint(step.args) or step
        if (data := by_request.get(request)) is None:
            data = encode_step(step, step.args)
            if b"{root" in data:
                data = encode_step(step, map_strings(step.args, roots.expand))
        by_step[step] = by_request[request] = data
        return data

    return b"".join(
        protocol.encode_case(_flags(case, pace), [by_step.get(step) or encode(step) for step in case.steps])
        for case in cases
    )


def _flags(case: CallCase, pace: Pace) -> CaseFlag:
    flags = _FORMAT_FLAGS[case.format]
    if case.copies:
        flags |= CaseFlag.WIPE_RESULTS
    if pace is Pace.ANNOUNCED:
        flags |= CaseFlag.ANNOUNCE
    return flags if case.steps[-1].fatal is None else flags | CaseFlag.MAY_DIE


def _read_answers(path: Path, roots: Roots) -> tuple[list[int], list[bytes]]:
    with path.open("rb", protocol.BUFFER_BYTES) as file:
        kinds, values = protocol.read_answers(file)
    cleaned = {value: _without_roots(value, roots) for value in filter(roots.may_be_named_in, set(values))}
    return kinds, [cleaned.get(value, value) for value in values] if cleaned else values


def _without_roots(value: bytes, roots: Roots) -> bytes:
    """Each process has its own copy of a root, so an answer that names it must not differ for that."""
    with suppress(wire.NotPlainError):
        return wire.encode(map_strings(wire.decode(value), roots.unexpand))
    return value


def _read_scripts(file: Path) -> list[tuple[int, str, list[str]]]:
    """Only the engine's driver writes this file, and it may have died in the middle of a line."""
    scripts = []
    with suppress(OSError, ValueError):
        for line in file.read_bytes().splitlines():
            scripts.append(tuple(json.loads(line)))
    return scripts
