"""Turns one `[[smoke]]` table into rows, refusing keys that contradict each other."""

from collections import Counter
from dataclasses import replace
from pathlib import Path, PurePosixPath

from gdsmoke.errors import BadKeyError
from gdsmoke.manifest.columns import Targets, columns_of
from gdsmoke.manifest.defaults import laid_over
from gdsmoke.manifest.files import check_data_root, is_glob, match_files, with_mount
from gdsmoke.manifest.model import (
    Boot,
    Calls,
    Check,
    DataRoot,
    Expectation,
    Fuzz,
    KnownFailure,
    ProcessSettings,
    Row,
    RowKind,
    Script,
    Signatures,
)
from gdsmoke.manifest.schema import RowKeys, several
from gdsmoke.process.memory import bytes_of
from gdsmoke.targets.base import resource_path

_EXCLUSIVE = {
    "agree": ("replay", "calls", "fuzz", "frames"),
    "mount": ("base",),
    "junit": ("calls", "fuzz", "replay"),
    "replay": ("fatal", "frames"),
    "fuzz": ("fatal", "frames", "calls"),
    "calls": ("script", "frames", "fatal", "exit", "returns", "success"),
}
# A check row runs no script of the user's, so no other key would have any effect on it.
_KEYS_OF_CHECK = {
    *("name", "tags", "targets", "check", "exclude", "addons", "engine_args", "env", "timeout", "memory"),
    *("requires", "xfail", "xfail_matching", "retries", "lock"),
}
_KEYS_OF_SIGNATURES = {
    *(_KEYS_OF_CHECK - {"check", "addons"}),
    *("script", "fuzz", "replay", "invariant", "allow_unreached", "allow_unsafe", "tolerance"),
    *("args", "root", "base", "remove", "allow_errors", "also_allow_errors"),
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


def build_rows(own: RowKeys, defaults: RowKeys, targets: Targets, folder: Path) -> list[Row]:
    keys = laid_over(own, defaults)
    if keys.check:
        keys = _only(_KEYS_OF_CHECK, own, keys, "a check row").model_copy(
            update={"name": keys.name or "check"}
        )
    elif keys.fuzz and keys.script:
        keys = _only(_KEYS_OF_SIGNATURES, own, keys, "a row with script and fuzz")
    _check_combination(keys)
    _check_ids(keys)
    _check_engine_args(keys)
    kind = _kind(keys, folder)
    row = Row(
        name=keys.name or "",
        kind=kind,
        columns=columns_of(kind, keys, targets),
        process=_process_settings(keys, folder),
        expect=_expectation(keys),
        tags=tuple(keys.tags),
        requires=several(keys.requires),
        xfail=KnownFailure(keys.xfail, several(keys.xfail_matching)) if keys.xfail else None,
        retries=keys.retries,
        lock=keys.lock,
    )
    projects = [
        project
        for column in row.columns
        for name in column.targets
        if (project := targets[name].project_folder)
    ]
    if keys.mount:
        row = replace(row, process=with_mount(row.process, keys.mount, [*projects, *_projects_of(targets)]))
    check_data_root(row.process, folder)
    _check_for_idle_keys(own, keys, row, projects)
    if isinstance(kind, Script | Boot | Signatures) and kind.path:
        scripts = _scripts_by_row_name(kind.path, keys, projects)
        return [replace(row, name=name, kind=replace(kind, path=path)) for name, path in scripts]
    if not row.name:
        raise BadKeyError("name", "a row without a script needs a name")
    return [row]


def _only(names: set[str], own: RowKeys, keys: RowKeys, kind: str) -> RowKeys:
    """Refuses the row's own other keys, and drops those that came with the defaults."""
    for key in sorted(own.model_fields_set - names):
        raise BadKeyError(key, f"{kind} cannot have it")
    return RowKeys.model_construct(**{key: getattr(keys, key) for key in names})


def _projects_of(targets: Targets) -> list[Path]:
    return [project for target in targets.values() if (project := target.project_folder)]


def _kind(keys: RowKeys, folder: Path) -> RowKind:
    """This is the one place that tells a row's kind from its keys."""
    script, replay_skips = keys.script and resource_path(keys.script), tuple(keys.replay_skips)
    if keys.check:
        return Check(
            tuple(each.removeprefix("res://").removeprefix("./") for each in several(keys.exclude)),
            keys.addons,
        )
    if keys.calls:
        files = match_files(folder, keys.calls, several(keys.exclude), "calls")
        return Calls(tuple(folder / file for file in files), replay_skips)
    if keys.fuzz and script:
        if not (script.endswith(".gd") or is_glob(script)):
            raise BadKeyError("script", "with fuzz it must be a .gd file, whose scenes are then found")
        return Signatures(script, keys.fuzz, keys.invariant, keys.allow_unreached, keys.allow_unsafe)
    if keys.fuzz:
        return Fuzz(keys.fuzz, replay_skips)
    if keys.frames:
        return Boot(keys.frames, script, keys.tripwires)
    return Script(script, keys.tripwires, replay_skips)


def _process_settings(keys: RowKeys, folder: Path) -> ProcessSettings:
    data = DataRoot(
        base=folder / keys.base if keys.base else None,
        root=folder / keys.root if keys.root else None,
        remove=several(keys.remove),
    )
    memory = None if keys.memory is None else bytes_of(keys.memory)
    return ProcessSettings(
        tuple(keys.args), tuple(keys.engine_args), keys.env, data, keys.timeout, keys.grace, memory
    )


def _check_combination(keys: RowKeys) -> None:
    for key, others in _EXCLUSIVE.items():
        for other in others:
            if getattr(keys, key) and getattr(keys, other):
                raise BadKeyError(key, f"a row cannot have both {key} and {other}")
    if keys.fatal and keys.exit == 0:
        raise BadKeyError("exit", "a death with exit 0 would look like a success to everyone else")
    if keys.fuzz and keys.replay is False:
        raise BadKeyError("replay", "a fuzz row proves nothing unless it is replayed")


def _check_ids(keys: RowKeys) -> None:
    for check in keys.checks if isinstance(keys.checks, list) else ():
        if check in keys.skips:
            raise BadKeyError("skips", f'"{check}" is also in checks, and an id passes or skips, never both')
    for check in set(keys.may_skip) & set(keys.skips):
        raise BadKeyError("may_skip", f'"{check}" is also in skips, which says that it must skip')


def _check_engine_args(keys: RowKeys) -> None:
    for argument in keys.engine_args:
        if argument in _BLINDING_ENGINE_ARGS:
            raise BadKeyError("engine_args", f"{argument} is not allowed: {_BLINDING_ENGINE_ARGS[argument]}")


def _expectation(keys: RowKeys) -> Expectation:
    return Expectation(
        checks=tuple(keys.checks) if isinstance(keys.checks, list) else keys.checks,
        skips=tuple(keys.skips),
        may_skip=tuple(keys.may_skip),
        returns=keys.returns,
        fatal=keys.fatal,
        exit=int(bool(keys.fatal)) if keys.exit is None else keys.exit,
        success=several(keys.success or []),
        needs_evidence=keys.success is not False,
        failure=several(keys.failure),
        allow_errors=(*several(keys.allow_errors), *several(keys.also_allow_errors)),
        strict_leaks=keys.strict_leaks,
        # The JUnit files say what passed and failed, and guesses would only say it again without the names.
        exact_markers=keys.markers == "exact" if "markers" in keys.model_fields_set else bool(keys.junit),
        junit=several(keys.junit),
        frames=keys.frames,
        tolerance=keys.tolerance,
        agree=keys.agree,
    )


def _check_for_idle_keys(own: RowKeys, keys: RowKeys, row: Row, projects: list[Path]) -> None:
    """A key that would do nothing is a mistake, unless it only came with the defaults."""
    if own.engine_args and not projects:
        raise BadKeyError("engine_args", "this row runs on no Godot target")
    if own.replay_skips and not (keys.calls or keys.replay or keys.fuzz):
        raise BadKeyError("replay_skips", "this row replays nothing; did you mean skips?")
    if own.tolerance and not (keys.calls or keys.returns or any(column.source for column in row.columns)):
        raise BadKeyError("tolerance", "this row compares no values")
    if own.xfail_matching and not keys.xfail:
        raise BadKeyError("xfail_matching", "it needs xfail, the reason for the known failure")
    for key in ("invariant", "allow_unreached", "allow_unsafe"):
        if getattr(own, key) and not isinstance(row.kind, Signatures):
            raise BadKeyError(key, "it needs script and fuzz")
    if own.addons and not keys.check:
        raise BadKeyError("addons", "it needs check = true")
    if own.exclude and not (keys.check or is_glob(keys.script or keys.calls or "")):
        raise BadKeyError("exclude", "it needs a glob in script or calls, or check = true")


def _scripts_by_row_name(script: str, keys: RowKeys, projects: list[Path]) -> list[tuple[str, str]]:
    """A glob makes a row for each match."""
    pattern = script.removeprefix("res://")
    if not is_glob(pattern) or (projects[0] / pattern).exists():
        return [(keys.name or PurePosixPath(pattern).stem, script)]
    excluded = [each.removeprefix("res://") for each in several(keys.exclude)]
    paths = sorted(
        {path for project in projects for path in match_files(project, pattern, excluded, "script")}
    )
    stems = Counter(path.stem for path in paths)
    prefix = f"{keys.name}/" if keys.name else ""
    return [(prefix + (path.stem if stems[path.stem] == 1 else str(path)), f"res://{path}") for path in paths]
