"""Works out where a row runs: on which targets by itself, and between which as a replay."""

import os
from pathlib import Path

from gdsmoke.errors import BadKeyError, suggestion
from gdsmoke.manifest.model import Boot, Calls, Check, Column, Fuzz, RowKind, Script, Signatures
from gdsmoke.manifest.schema import RowKeys
from gdsmoke.targets.base import Target

Targets = dict[str, Target]


def columns_of(kind: RowKind, keys: RowKeys, targets: Targets) -> tuple[Column, ...]:
    chosen = _choose_targets(keys, targets)
    alone = [Column(target.name) for target in chosen]
    match kind:
        case Script():
            replays = _replays(keys, targets) if keys.replay else _agreements(keys, chosen)
            for target in chosen:
                if target.lacks_script and not kind.path:
                    raise BadKeyError("script", f'neither the row nor target "{target.name}" names a script')
            return (*alone, *replays)
        case Boot() | Check():
            return tuple(alone)
        case Calls():
            return tuple(_columns_of_calls(kind, keys, chosen, targets))
        case Fuzz():
            return tuple(_replays(keys, targets))
        case Signatures():
            return _columns_of_signatures(kind, keys, chosen, targets)


def _choose_targets(keys: RowKeys, targets: Targets) -> list[Target]:
    chosen = [_target(name, "targets", targets) for name in dict.fromkeys(keys.targets or targets)]
    key = next((key for key in ("check", "frames", "script") if getattr(keys, key)), None)
    if key is None:
        return chosen
    engines = [target for target in chosen if target.project_folder and not (keys.check and target.is_export)]
    if not engines or (key != "script" and keys.targets and engines != chosen):
        raise BadKeyError(key, "it needs a target with a Godot project" + ", and no export" * keys.check)
    return chosen if keys.targets else engines


def _target(name: str, key: str, targets: Targets) -> Target:
    if name not in targets:
        raise BadKeyError(key, f'there is no target "{name}"{suggestion(name, targets)}')
    return targets[name]


def _replays(keys: RowKeys, targets: Targets) -> list[Column]:
    def preferring_the_rows(names: list[str]) -> list[str]:
        return [name for name in names if name in (keys.targets or names)] or names

    sources = preferring_the_rows([name for name, target in targets.items() if target.is_reference])
    if isinstance(keys.replay, list):
        source, to = (_target(name, "replay", targets) for name in keys.replay)
        if source.is_reference or keys.calls:
            return [Column(to.name, source.name)]
        if len(sources) != 1:
            cause = (
                f'"{source.name}" cannot record calls, so the row needs one command target that makes them'
            )
            raise BadKeyError("replay", cause)
        return [Column(to.name, source.name, recorder=sources[0])]
    engines = preferring_the_rows([name for name, target in targets.items() if not target.is_reference])
    if keys.targets and not set(engines) <= set(keys.targets):
        engines = [name for name in engines if not targets[name].is_export] or engines
    if len(sources) != 1 or not engines:
        cause = "it needs one command target and a Godot target, or else replay = [FROM, TO]"
        raise BadKeyError("fuzz" if keys.fuzz else "replay", cause)
    return [Column(engine, sources[0]) for engine in engines]


def _agreements(keys: RowKeys, chosen: list[Target]) -> list[Column]:
    if keys.agree and len(chosen) < 2:
        raise BadKeyError("agree", "it needs at least two targets")
    return _against_the_first(chosen) if keys.agree else []


def _against_the_first(chosen: list[Target]) -> list[Column]:
    first, *others = sorted(chosen, key=lambda target: not target.is_reference)
    return [Column(other.name, first.name) for other in others]


def _columns_of_signatures(
    kind: Signatures, keys: RowKeys, chosen: list[Target], targets: Targets
) -> tuple[Column, ...]:
    """One target is searched for errors, and several are compared. An invariant is checked on each."""
    if isinstance(keys.replay, list):
        chosen = [_target(name, "replay", targets) for name in keys.replay]
    # The guards that make generated calls safe are asserts, which a release build does not have.
    engines = [target for target in chosen if target.project_folder and not target.is_export]
    if not engines or (engines != chosen and (keys.targets or isinstance(keys.replay, list))):
        raise BadKeyError("fuzz", "with script, it needs targets with a Godot project, and no export")
    alone = [Column(target.name) for target in engines if kind.invariant or len(engines) == 1]
    return (*alone, *_against_the_first(engines))


def _columns_of_calls(kind: Calls, keys: RowKeys, chosen: list[Target], targets: Targets) -> list[Column]:
    """A call that expects something is judged on each target, and any other by comparing the targets."""
    from gdsmoke.calls.files import read_call_file  # Most manifests have no call files.
    from gdsmoke.calls.steps import Format

    cases = [case for file in kind.files if not _is_our_output(file) for case in read_call_file(file)]
    replays = []
    if keys.replay:
        replays = _replays(keys, targets)
    elif keys.replay is None and any(case.leaves_something_open for case in cases):
        replays = _against_the_first(chosen)
    alone = [Column(target.name) for target in chosen]
    if any(case.format is Format.ONE for case in cases):
        # Only format 2 can make its own objects.
        for name in (name for column in (*alone, *replays) for name in column.targets):
            if targets[name].lacks_adapter:
                raise BadKeyError("calls", f'target "{name}" needs an adapter to take calls')
    return [*alone, *replays] if not replays or any(case.asserts_something for case in cases) else replays


def _is_our_output(file: Path) -> bool:
    """In `gdsmoke replay ... > FILE`, the shell has emptied the file before the manifest is read."""
    try:
        return os.path.samestat(file.stat(), os.fstat(1))
    except OSError:
        return False
