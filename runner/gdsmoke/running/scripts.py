"""Runs a row's script, scene or command once, and judges it."""

import json
import re
import shlex
from dataclasses import replace
from pathlib import Path

from gdsmoke.godot.project import silencing_settings
from gdsmoke.godot.sources import SCENE_SUFFIXES, Sources, sources_of
from gdsmoke.godot.tripwires import debugger_arguments, find_tripwires
from gdsmoke.judging.reader import FRAME_COUNT, matches_any
from gdsmoke.judging.verdict import Verdict, judge
from gdsmoke.manifest.model import Expectation, GodotTarget
from gdsmoke.results import Outcome, Problem, Result
from gdsmoke.running.commands import command_line, script_of, starting
from gdsmoke.running.jobs import Job
from gdsmoke.running.sandbox import Bench, Observed

# --quit-after exits 0 however many frames ran, so a subclass of the main loop reports them.
_FRAME_COUNTER = """extends {base}

var _gdsmoke_frame_counter := GdsmokeFrameCounter.new()


class GdsmokeFrameCounter:
\tfunc _notification(what: int) -> void:
\t\tif what == NOTIFICATION_PREDELETE:
\t\t\tprinterr({mark}, Engine.get_process_frames())
"""


def run_script(job: Job, bench: Bench) -> Result:
    row, target = job.row, bench.context.targets[job.target]
    if not isinstance(target, GodotTarget):
        with bench.sandbox(job.target) as sandbox:
            observed = sandbox.run(command_line(bench.context, row, job.target), row.expect)
        return result_of(job, observed, judge(row.expect, observed.ending, observed.transcript))

    sources = sources_of(target.project, bench.context.scratch)
    script = script_of(row, target) or sources.settings.get("application/run/main_scene", "")
    if script.startswith("uid://"):
        script = sources.resolve(script) or script
    if obstacles := engine_obstacles(target, sources, script):
        return Result(row.name, job.column, Outcome.FAILED, obstacles)
    observed = _run_engine(job, bench, sources, script, row.expect)
    verdict = judge(row.expect, observed.ending, observed.transcript)
    if verdict.outcome.green and row.tripwires and (hidden := _hidden_failures(job, bench, sources, script)):
        verdict = replace(verdict, outcome=Outcome.FAILED, problems=hidden)
    result = result_of(job, observed, verdict)
    if row.expect.frames:  # The frame counter is gone by now, and a user has no need of it.
        result.command = shlex.join(command_line(bench.context, row, job.target))
    if result.outcome.red:
        result.notes += _version_notes(sources, bench.context.versions[job.target])
    return result


def _version_notes(sources: Sources, engine_version: str) -> list[str]:
    made_with = re.search(r'"4\.(\d+)"', sources.settings.get("application/config/features", ""))
    if made_with and int(made_with[1]) > int(engine_version.split(".")[1]):
        return [f"the project was made with Godot 4.{made_with[1]}, and this engine is {engine_version}"]
    return []


def result_of(job: Job, observed: Observed, verdict: Verdict) -> Result:
    transcript = observed.transcript
    return Result(
        job.row.name,
        job.column,
        verdict.outcome,
        verdict.problems,
        verdict.notes,
        passes=transcript.pass_lines,
        skips=transcript.skipped,
        ending=str(observed.ending),
        log="" if verdict.outcome.green else transcript.log,
        command=observed.command,
    )


def engine_obstacles(target: GodotTarget, sources: Sources, script: str) -> list[Problem]:
    """Why a run of this script could not be trusted, or made at all."""
    problems = [
        Problem(
            f"the project setting {name} hides errors or markers", "res://project.godot", hint="turn it off"
        )
        for name in silencing_settings(sources.settings)
    ]
    if not script:
        problems.append(
            Problem("the project has no main scene to boot", hint="set one, or give the row a script")
        )
    elif not script.startswith("uid://") and not target.file(script).is_file():
        problems.append(Problem(f"there is no {script} in {target.project}"))
    return problems


def _run_engine(
    job: Job,
    bench: Bench,
    sources: Sources,
    script: str,
    expect: Expectation,
    debugger: list[str] | None = None,
) -> Observed:
    with bench.sandbox(job.target) as sandbox:
        start = starting(script)
        if job.row.expect.frames:
            start = _starting_counted(script, sources, sandbox.folder / "frame_counter.gd")
        return sandbox.run(
            command_line(bench.context, job.row, job.target, [*(debugger or []), *start]), expect
        )


def _starting_counted(script: str, sources: Sources, counter: Path) -> list[str]:
    is_uid = script.startswith("uid://")
    scene = ["--scene", script] if is_uid else [script] if script.endswith(SCENE_SUFFIXES) else []
    main_loop = sources.settings.get("application/run/main_loop_type") or "SceneTree"
    base = main_loop if scene else json.dumps(script, ensure_ascii=False)
    counter.write_text(_FRAME_COUNTER.format(base=base, mark=json.dumps(FRAME_COUNT)), encoding="utf-8")
    return [*starting(counter.as_posix()), *scene]


def _hidden_failures(job: Job, bench: Bench, sources: Sources, script: str) -> list[Problem]:
    """Runs a green script again under the debugger, if it has lines that could make a failure look green."""
    expect = job.row.expect
    tripwires = [
        tripwire
        for tripwire in find_tripwires(sources, script)
        if expect.exit == 0 and not matches_any(expect.allow_errors, [tripwire.meaning])
    ]
    if not tripwires:
        return []
    listening = Expectation(
        success=tuple(each.hit_pattern for each in tripwires), allow_errors=expect.allow_errors
    )
    hits = _run_engine(
        job, bench, sources, script, listening, debugger_arguments(tripwires)
    ).transcript.successes
    hint = "seen in a second run, under the debugger; if it is intended, set: tripwires = false"
    return [Problem(each.meaning, each.place, hint=hint) for each in tripwires if each.hit_pattern in hits]
