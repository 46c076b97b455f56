"""Reads a manifest and the files that it includes into the model, or says what is wrong with them."""

import hashlib
import json
import os
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, fields
from pathlib import Path
from typing import Any, TypeVar

from pydantic import ValidationError

from gdsmoke.errors import BadKeyError, UsageError, read_toml
from gdsmoke.manifest import mistakes
from gdsmoke.manifest.baseline import Baseline, read_baseline
from gdsmoke.manifest.defaults import laid_over
from gdsmoke.manifest.files import match_files
from gdsmoke.manifest.model import Manifest, Row
from gdsmoke.manifest.rows import build_rows
from gdsmoke.manifest.schema import TARGET_KINDS, IncludedKeys, ManifestKeys, RowKeys, TargetKeys, several
from gdsmoke.results import KNOWN_ERRORS_FILE
from gdsmoke.targets.base import Target

_MOST_MISTAKES = 20
_NO_PLUGINS = "PYDANTIC_DISABLE_PLUGINS"

_Keys = TypeVar("_Keys", bound=IncludedKeys)


@dataclass(frozen=True)
class _FileOfRows:
    path: Path
    document: dict[str, Any]
    rows: list[RowKeys]
    defaults: RowKeys


def load_manifest(path: Path) -> Manifest:
    """Raises UsageError with the file, row and key of each mistake."""
    if not path.exists():
        raise UsageError(f"{path}: no such manifest. `gdsmoke init` writes one for a Godot project")
    return build_manifest(path, read_toml(path))


def build_manifest(path: Path, document: dict[str, Any]) -> Manifest:
    """Treats the document as the content of a file at that path, which need not exist."""
    keys = _validated(ManifestKeys, path, document)
    main = _FileOfRows(path, document, keys.smoke, keys.defaults or RowKeys.model_construct())
    files = [main, *(_read_included(each, main.defaults) for each in _included_paths(path, keys))]
    if not any(file.rows for file in files):
        raise _refusal([f"{path}: key smoke: {mistakes.NO_ROWS}"])
    targets = _build_targets(path, keys)
    rows = _build_rows(files, targets, path.absolute().parent)
    baseline = read_baseline(path.parent)
    return Manifest(
        path.absolute(),
        path.as_posix(),
        _digest(files, rows, baseline),
        targets,
        tuple(rows),
        baseline,
        files=tuple(file.path.absolute() for file in files),
        unlisted_tests=keys.unlisted_tests,
    )


def _validated(table: type[_Keys], path: Path, document: dict[str, Any]) -> _Keys:
    try:
        with _without_pydantic_plugins():
            return table.model_validate(document)
    except ValidationError as error:
        raise _refusal([f"{path}: {each}" for each in mistakes.describe(error, document)]) from None


@contextmanager
def _without_pydantic_plugins() -> Iterator[None]:
    """pydantic would search every installed package for them, which is a noticeable part of the start."""
    was_set = _NO_PLUGINS in os.environ
    os.environ.setdefault(_NO_PLUGINS, "1")
    try:
        yield
    finally:
        if not was_set:
            del os.environ[_NO_PLUGINS]


def _included_paths(path: Path, keys: ManifestKeys) -> list[Path]:
    try:
        found = [
            path.parent / each
            for pattern in several(keys.include)
            for each in match_files(path.parent, pattern, (), "include")
        ]
    except BadKeyError as error:
        raise _refusal([f"{path}: {error}"]) from None
    # Globs may overlap, or match the manifest and its baseline, which are no files of rows.
    others = {path.resolve(), path.with_name(KNOWN_ERRORS_FILE).resolve()}
    return [each for real, each in {each.resolve(): each for each in found}.items() if real not in others]


def _read_included(path: Path, outer_defaults: RowKeys) -> _FileOfRows:
    document = read_toml(path)
    keys = _validated(IncludedKeys, path, document)
    return _FileOfRows(
        path, document, keys.smoke, laid_over(keys.defaults or RowKeys.model_construct(), outer_defaults)
    )


def _build_targets(path: Path, keys: ManifestKeys) -> dict[str, Target]:
    targets = {}
    for name, target in keys.targets.items():
        try:
            targets[name] = _build_target(name, target, path.absolute().parent)
        except BadKeyError as error:
            raise _refusal([f'{path}: target "{name}", {error}']) from None
    return targets


def _build_target(name: str, keys: TargetKeys, folder: Path) -> Target:
    given = {key: getattr(keys, key) for key in keys.model_fields_set}
    chosen_by = next((key for key in TARGET_KINDS if key in given), None)
    if chosen_by is None or not given.keys() & {"project", "command"}:
        raise BadKeyError("project", "a target needs either project or command")
    kind = TARGET_KINDS[chosen_by]
    for key in sorted(given.keys() - {field.name for field in fields(kind)}):
        raise BadKeyError(TargetKeys.model_fields[key].alias or key, _why_not(key, chosen_by))
    values: dict[str, Any] = {
        key: tuple(value) if isinstance(value, list) else value for key, value in given.items()
    }
    return kind(name=name, folder=folder, **values)


def _why_not(key: str, chosen_by: str) -> str:
    if key in ("preset", "template") and chosen_by == "project":
        return 'it needs export = "debug" or "release"'
    return f"a target with a {'command' if chosen_by == 'command' else 'project'} cannot have it"


def _build_rows(files: list[_FileOfRows], targets: dict[str, Target], folder: Path) -> list[Row]:
    rows: list[Row] = []
    found: list[str] = []
    files_of_name: dict[str, list[Path]] = {}
    for file in files:
        for index, keys in enumerate(file.rows):
            try:
                built = build_rows(keys, file.defaults, targets, folder)
            except BadKeyError as error:
                found.append(
                    f"{file.path}: {mistakes.row_label(index, file.document['smoke'][index])}, {error}"
                )
                continue
            rows += built
            for row in built:
                files_of_name.setdefault(row.name, []).append(file.path)
    found += [_repeated_name(name, paths) for name, paths in files_of_name.items() if len(paths) > 1]
    if found:
        raise _refusal(found)
    return rows


def _repeated_name(name: str, paths: list[Path]) -> str:
    elsewhere = f", the first in {paths[0]}" if paths[0] != paths[-1] else ""
    return (
        f'{paths[-1]}: row "{name}", key name: {len(paths)} rows have this name{elsewhere}; give each its own'
    )


def _digest(files: list[_FileOfRows], rows: list[Row], baseline: Baseline) -> str:
    """The digest is the same on every machine, whatever its line endings and wherever the checkout lies."""
    known = [*sorted(map(str, baseline.errors)), *sorted(baseline.passes.items())]
    parts = [*(file.document for file in files), [row.name for row in rows], *known]
    content = json.dumps(parts, sort_keys=True)
    return hashlib.sha256(content.encode()).hexdigest()[:16]


def _refusal(found: list[str]) -> UsageError:
    more = [f"and {len(found) - _MOST_MISTAKES} more"] if len(found) > _MOST_MISTAKES else []
    return UsageError("\n".join([*found[:_MOST_MISTAKES], *more]))
