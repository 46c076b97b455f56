"""Reads a manifest file into the model, or says what is wrong with it."""

import hashlib
import json
from collections import Counter
from pathlib import Path
from typing import Any

import tomli
from pydantic import ValidationError

from gdsmoke.errors import UsageError, read_text
from gdsmoke.manifest import mistakes
from gdsmoke.manifest.mistakes import BadKeyError
from gdsmoke.manifest.model import CommandTarget, GodotTarget, Manifest, Row, Target
from gdsmoke.manifest.rows import build_rows, resource_path
from gdsmoke.manifest.schema import ManifestKeys, RowKeys, TargetKeys

_COMMAND_KEYS = {"command", "cov_source", "cov_omit"}
_MOST_MISTAKES = 20


def load_manifest(path: Path) -> Manifest:
    """Raises UsageError with the file, row and key of each mistake."""
    document = _read(path)
    try:
        keys = ManifestKeys.model_validate(document)
    except ValidationError as error:
        raise _refusal(path, mistakes.describe(error, document)) from None

    folder = path.absolute().parent
    targets: dict[str, Target] = {}
    for name, target in keys.targets.items():
        try:
            targets[name] = _build_target(name, target, folder)
        except BadKeyError as error:
            raise _refusal(path, [f'target "{name}", {error}']) from None

    rows: list[Row] = []
    found: list[str] = []
    for index, row in enumerate(keys.smoke):
        try:
            rows += build_rows(row, keys.defaults or RowKeys(), targets, folder)
        except BadKeyError as error:
            found.append(f"{mistakes.row_label(index, document['smoke'][index])}, {error}")
    found += [
        f'row "{name}", key name: {count} rows have this name; give each its own'
        for name, count in Counter(row.name for row in rows).items()
        if count > 1
    ]
    if found:
        raise _refusal(path, found)
    return Manifest(path.absolute(), _digest(document, rows), targets, tuple(rows))


def _read(path: Path) -> dict[str, Any]:
    if not path.exists():
        raise UsageError(f"{path}: no such manifest. `gdsmoke init` writes one for a Godot project")
    try:
        return tomli.loads(read_text(path))
    except (ValueError, RecursionError) as error:
        raise UsageError(f"{path}: not valid TOML: {error}") from None


def _build_target(name: str, keys: TargetKeys, folder: Path) -> Target:
    given = keys.model_fields_set - {"optional"}
    if keys.command:
        for key in sorted(given - _COMMAND_KEYS):
            raise BadKeyError(
                TargetKeys.model_fields[key].alias or key, "a target with a command cannot have it"
            )
        return CommandTarget(
            name, tuple(keys.command), keys.optional, tuple(keys.cov_source), tuple(keys.cov_omit)
        )
    if keys.project is None:
        raise BadKeyError("project", "a target needs either project or command")
    for key in sorted(given & _COMMAND_KEYS):
        raise BadKeyError(key, "a target with a project cannot have it")
    project = (folder / keys.project).resolve()
    if not (project / "project.godot").is_file():
        raise BadKeyError("project", f"there is no project.godot in {project}")
    return GodotTarget(
        name,
        project,
        script=keys.script and resource_path(keys.script),
        adapter=keys.adapter and resource_path(keys.adapter),
        binary=keys.binary,
        imports=keys.imports,
        import_timeout=keys.import_timeout,
        optional=keys.optional,
    )


def _digest(document: dict[str, Any], rows: list[Row]) -> str:
    """The same on every machine, whatever its line endings and wherever the checkout lies."""
    content = json.dumps([document, [row.name for row in rows]], sort_keys=True)
    return hashlib.sha256(content.encode()).hexdigest()[:16]


def _refusal(path: Path, found: list[str]) -> UsageError:
    lines = [f"{path}: {mistake}" for mistake in found[:_MOST_MISTAKES]]
    if len(found) > _MOST_MISTAKES:
        lines.append(f"{path}: and {len(found) - _MOST_MISTAKES} more")
    return UsageError("\n".join(lines))
