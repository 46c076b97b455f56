"""Turns one `[[smoke]]` table into rows, refusing keys that contradict each other."""

from collections import Counter
from dataclasses import replace
from pathlib import Path, PurePosixPath

from gdsmoke.calls.files import read_call_file
from gdsmoke.manifest.files import check_data_root, is_glob, match_files
from gdsmoke.manifest.mistakes import BadKeyError, suggestion
from gdsmoke.manifest.model import CommandTarget, Expectation, GodotTarget, Row, Target
from gdsmoke.manifest.schema import RowKeys

_EXCLUSIVE = {
    "replay": ("fatal", "frames"),
    "fuzz": ("fatal", "frames", "calls", "script"),
    "calls": ("script", "frames", "fatal", "exit", "returns", "success"),
}
# A default that is meant for ordinary scripts does not reach a row of these kinds.
_NOT_INHERITED = {
    "fatal": ("success", "checks", "replay"),
    "frames": ("success", "checks", "replay"),
    "calls": ("success", "checks", "script"),
    "fuzz": ("success", "checks", "script"),
}
_BLINDING_ENGINE_ARGS = {
    "--quit-after": "it turns a hang into a success; use frames for a boot check",
    **dict.fromkeys(("-d", "--debug"), "the debugger stops at errors and garbles the log"),
    **dict.fromkeys(("-q", "--quiet"), "it hides the markers"),
    **dict.fromkeys(
        ("--version", "-h", "--help", "--check-only", "--quit"), "the script would not run to its end"
    ),
    **dict.fromkeys(
        ("-s", "--script", "--scene", "--path"), "the script and the project have keys of their own"
    ),
    **dict.fromkeys(("--", "++"), "put the script's own arguments in args"),
}


def build_rows(own: RowKeys, defaults: RowKeys, targets: dict[str, Target], folder: Path) -> list[Row]:
    keys = _with_defaults(own, defaults)
    _check_combination(keys)
    chosen = _choose_targets(keys, targets)
    row = Row(
        name=keys.name or "",
        targets=tuple(target.name for target in chosen),
        expect=_expectation(keys),
        tags=tuple(keys.tags),
        script=keys.script and resource_path(keys.script),
        root=folder / keys.root if keys.root else None,
        base=folder / keys.base if keys.base else None,
        remove=_several(keys.remove),
        args=tuple(keys.args),
        engine_args=tuple(keys.engine_args),
        env=keys.env,
        timeout=keys.timeout,
        replay_skips=tuple(keys.replay_skips),
        runs_alone=not keys.fuzz,
        fuzz=keys.fuzz,
        xfail=keys.xfail,
        retries=keys.retries,
        lock=keys.lock,
        tripwires=keys.tripwires,
    )
    check_data_root(row, folder)
    if keys.calls:
        row = _with_call_files(row, keys, targets, folder)
    elif keys.replay or keys.fuzz:
        row = replace(row, replays=_replays(keys, targets))
    _check_engines(row, targets)
    _check_for_idle_keys(own, keys, row, targets)
    return _name_and_expand(row, keys, chosen)


def resource_path(path: str) -> str:
    return "res://" + path.removeprefix("res://").removeprefix("./")


def _with_defaults(own: RowKeys, defaults: RowKeys) -> RowKeys:
    barred = {key for kind, keys in _NOT_INHERITED.items() if getattr(own, kind) for key in keys}
    inherited = defaults.model_fields_set - own.model_fields_set - barred
    values = {key: getattr(defaults, key) for key in inherited}
    return own.model_copy(update=values | {"env": defaults.env | own.env})


def _check_combination(keys: RowKeys) -> None:
    for key, others in _EXCLUSIVE.items():
        for other in others:
            if getattr(keys, key) and getattr(keys, other):
                raise BadKeyError(key, f"a row cannot have both {key} and {other}")
    if keys.fatal and keys.exit == 0:
        raise BadKeyError("exit", "a death with exit 0 would look like a success to everyone else")
    if keys.fuzz and keys.replay is False:
        raise BadKeyError("replay", "a fuzz row proves nothing unless it is replayed")
    for check in keys.checks if isinstance(keys.checks, list) else ():
        if check in keys.skips:
            raise BadKeyError("skips", f'"{check}" is also in checks, and an id passes or skips, never both')
    for argument in keys.engine_args:
        if argument in _BLINDING_ENGINE_ARGS:
            raise BadKeyError("engine_args", f"{argument} is not allowed: {_BLINDING_ENGINE_ARGS[argument]}")


def _expectation(keys: RowKeys) -> Expectation:
    return Expectation(
        checks=tuple(keys.checks) if isinstance(keys.checks, list) else keys.checks,
        skips=tuple(keys.skips),
        returns=keys.returns,
        fatal=keys.fatal,
        exit=int(bool(keys.fatal)) if keys.exit is None else keys.exit,
        success=_several(keys.success or []),
        needs_evidence=keys.success is not False,
        failure=_several(keys.failure),
        allow_errors=_several(keys.allow_errors),
        strict_leaks=keys.strict_leaks,
        frames=keys.frames,
    )


def _choose_targets(keys: RowKeys, targets: dict[str, Target]) -> list[Target]:
    chosen = [_target(name, "targets", targets) for name in dict.fromkeys(keys.targets or targets)]
    if not (keys.script or keys.frames):
        return chosen
    engines: list[Target] = [target for target in chosen if isinstance(target, GodotTarget)]
    if not engines or (keys.frames and keys.targets and engines != chosen):
        raise BadKeyError("frames" if keys.frames else "script", "it needs a target with a Godot project")
    return chosen if keys.targets else engines


def _target(name: str, key: str, targets: dict[str, Target]) -> Target:
    if name not in targets:
        raise BadKeyError(key, f'there is no target "{name}"{suggestion(name, targets)}')
    return targets[name]


def _replays(keys: RowKeys, targets: dict[str, Target]) -> tuple[tuple[str, str], ...]:
    if isinstance(keys.replay, list):
        source, to = (_target(name, "replay", targets) for name in keys.replay)
        if isinstance(source, GodotTarget) and not keys.calls:
            raise BadKeyError("replay", f'"{source.name}" cannot record calls: only a command target can')
        return ((source.name, to.name),)

    def of_kind(kind: type) -> list[str]:
        names = [name for name, target in targets.items() if isinstance(target, kind)]
        return [name for name in names if name in (keys.targets or names)] or names

    sources, engines = of_kind(CommandTarget), of_kind(GodotTarget)
    if len(sources) != 1 or not engines:
        cause = "it needs one command target and a Godot target, or else replay = [FROM, TO]"
        raise BadKeyError("fuzz" if keys.fuzz else "replay", cause)
    return tuple((sources[0], engine) for engine in engines)


def _with_call_files(row: Row, keys: RowKeys, targets: dict[str, Target], folder: Path) -> Row:
    assert keys.calls
    files = [folder / path for path in match_files(folder, keys.calls, _several(keys.exclude), "calls")]
    asserted = {call.asserted for file in files for case in read_call_file(file) for call in case.calls}
    replays: tuple[tuple[str, str], ...] = ()
    if keys.replay:
        replays = _replays(keys, targets)
    elif False in asserted and keys.replay is None:
        first, *others = sorted(row.targets, key=lambda name: isinstance(targets[name], GodotTarget))
        replays = tuple((first, other) for other in others)
    return replace(row, calls=tuple(files), replays=replays, runs_alone=True in asserted or not replays)


def _check_engines(row: Row, targets: dict[str, Target]) -> None:
    driven = {name for pair in row.replays for name in pair} | set(row.targets if row.calls else ())
    runs_scripts = row.runs_alone and not (row.calls or row.script or row.expect.frames)
    for name, target in targets.items():
        if not isinstance(target, GodotTarget):
            continue
        if name in driven and not target.adapter:
            key = "calls" if row.calls else "fuzz" if row.fuzz else "replay"
            raise BadKeyError(key, f'target "{name}" needs an adapter to take calls')
        if runs_scripts and name in row.targets and not target.script:
            raise BadKeyError("script", f'neither the row nor target "{name}" names a script')


def _check_for_idle_keys(own: RowKeys, keys: RowKeys, row: Row, targets: dict[str, Target]) -> None:
    """A key that would do nothing is a mistake, unless it only came with the defaults."""
    involved = {*row.targets, *(name for pair in row.replays for name in pair)}
    if own.engine_args and not any(isinstance(targets[name], GodotTarget) for name in involved):
        raise BadKeyError("engine_args", "this row runs on no Godot target")
    if own.replay_skips and not (row.replays or row.calls):
        raise BadKeyError("replay_skips", "this row replays nothing; did you mean skips?")
    if own.exclude and not is_glob(keys.script or keys.calls or ""):
        raise BadKeyError("exclude", "it needs a glob in script or calls")


def _name_and_expand(row: Row, keys: RowKeys, chosen: list[Target]) -> list[Row]:
    projects = [target.project for target in chosen if isinstance(target, GodotTarget)]
    pattern = (row.script or "").removeprefix("res://")
    if not is_glob(pattern) or (projects[0] / pattern).exists():
        if not (row.name or row.script):
            raise BadKeyError("name", "a row without a script needs a name")
        return [replace(row, name=row.name or PurePosixPath(pattern).stem)]

    excluded = [each.removeprefix("res://") for each in _several(keys.exclude)]
    paths = sorted(
        {path for project in projects for path in match_files(project, pattern, excluded, "script")}
    )
    stems = Counter(path.stem for path in paths)
    prefix = f"{row.name}/" if row.name else ""
    return [
        replace(
            row, script=f"res://{path}", name=prefix + (path.stem if stems[path.stem] == 1 else str(path))
        )
        for path in paths
    ]


def _several(value: str | list[str]) -> tuple[str, ...]:
    return (value,) if isinstance(value, str) else tuple(value)
