"""Works out where a row runs: on which targets by itself, and between which as a replay."""

from gdsmoke.calls.files import read_call_file
from gdsmoke.errors import BadKeyError, suggestion
from gdsmoke.manifest.model import Boot, Calls, Column, Fuzz, RowKind, Script
from gdsmoke.manifest.schema import RowKeys
from gdsmoke.targets.base import Target

Targets = dict[str, Target]


def columns_of(kind: RowKind, keys: RowKeys, targets: Targets) -> tuple[Column, ...]:
    chosen = _choose_targets(keys, targets)
    alone = [Column(target.name) for target in chosen]
    match kind:
        case Script():
            replays = _replays(keys, targets) if keys.replay else []
            _require_adapters("replay", replays, targets)
            for target in chosen:
                if target.lacks_script and not kind.path:
                    raise BadKeyError("script", f'neither the row nor target "{target.name}" names a script')
            return (*alone, *replays)
        case Boot():
            return tuple(alone)
        case Calls():
            columns = _columns_of_calls(kind, keys, chosen, targets)
            _require_adapters("calls", [*alone, *columns], targets)
            return tuple(columns)
        case Fuzz():
            replays = _replays(keys, targets)
            _require_adapters("fuzz", replays, targets)
            return tuple(replays)


def _choose_targets(keys: RowKeys, targets: Targets) -> list[Target]:
    chosen = [_target(name, "targets", targets) for name in dict.fromkeys(keys.targets or targets)]
    if not (keys.script or keys.frames):
        return chosen
    engines = [target for target in chosen if target.project_folder]
    if not engines or (keys.frames and keys.targets and engines != chosen):
        raise BadKeyError("frames" if keys.frames else "script", "it needs a target with a Godot project")
    return chosen if keys.targets else engines


def _target(name: str, key: str, targets: Targets) -> Target:
    if name not in targets:
        raise BadKeyError(key, f'there is no target "{name}"{suggestion(name, targets)}')
    return targets[name]


def _replays(keys: RowKeys, targets: Targets) -> list[Column]:
    if isinstance(keys.replay, list):
        source, to = (_target(name, "replay", targets) for name in keys.replay)
        if not (source.is_reference or keys.calls):
            raise BadKeyError("replay", f'"{source.name}" cannot record calls: only a command target can')
        return [Column(to.name, source.name)]

    def preferring_the_rows(names: list[str]) -> list[str]:
        return [name for name in names if name in (keys.targets or names)] or names

    sources = preferring_the_rows([name for name, target in targets.items() if target.is_reference])
    engines = preferring_the_rows([name for name, target in targets.items() if not target.is_reference])
    if len(sources) != 1 or not engines:
        cause = "it needs one command target and a Godot target, or else replay = [FROM, TO]"
        raise BadKeyError("fuzz" if keys.fuzz else "replay", cause)
    return [Column(engine, sources[0]) for engine in engines]


def _columns_of_calls(kind: Calls, keys: RowKeys, chosen: list[Target], targets: Targets) -> list[Column]:
    """A call that expects something is judged on each target, and any other by comparing the targets."""
    asserted = {call.asserted for file in kind.files for case in read_call_file(file) for call in case.calls}
    replays = []
    if keys.replay:
        replays = _replays(keys, targets)
    elif False in asserted and keys.replay is None:
        first, *others = sorted(chosen, key=lambda target: not target.is_reference)
        replays = [Column(other.name, first.name) for other in others]
    alone = [Column(target.name) for target in chosen] if True in asserted or not replays else []
    return [*alone, *replays]


def _require_adapters(key: str, columns: list[Column], targets: Targets) -> None:
    for name in (name for column in columns for name in column.targets):
        if targets[name].lacks_adapter:
            raise BadKeyError(key, f'target "{name}" needs an adapter to take calls')
