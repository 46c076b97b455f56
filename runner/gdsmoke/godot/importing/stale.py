"""Clears away what would make an import differ from that of a fresh checkout.

The engine keeps the products of a deleted asset, never retries a failed one, does not know what an importer
read, and trusts dates to the second.
"""

from pathlib import Path
from urllib.parse import quote

from gdsmoke.godot.importing.facts import Role
from gdsmoke.godot.importing.needs import assets_of, changes_caches
from gdsmoke.godot.importing.outputs import Products, scan_indexes
from gdsmoke.godot.importing.suffixes import suffix_of, wholes_of
from gdsmoke.godot.importing.survey import Change, File, Survey
from gdsource.files import ROOT
from gdsource.settings import parse_config

# With more changed parts than this, it is quicker to import every model again than to search each.
_MOST_PARTS_SOUGHT = 200


def discard_products(
    project: Path, data: Path, survey: Survey, changes: list[Change], redo: set[str]
) -> None:
    """Keeps only the products that are up to date. All assets with a role in `redo` lose theirs."""
    products, assets = Products(data), assets_of(survey)
    edited = {change.path for change in changes if change.old and change.new}
    incomplete = _with_changed_parts(project, list(assets), changes)
    products.keep_only(
        path
        for path, role in assets.items()
        if role not in (*redo, Role.FAILED, Role.NONE)
        and f"{path}.import" not in edited
        and path not in incomplete
        and products.are_made_from(path, survey.files[path].digest)
    )
    for path, role in assets.items():
        if role == Role.FAILED:
            _allow_retry(project / f"{path.removeprefix(ROOT)}.import")


def _with_changed_parts(project: Path, assets: list[str], changes: list[Change]) -> set[str]:
    parts: dict[str, list[str]] = {}
    for change in changes:
        for suffix in wholes_of(change.path):
            parts.setdefault(suffix, []).append(change.path.rpartition("/")[2])
    return {
        path
        for path in assets
        if (names := parts.get(suffix_of(path))) and _may_name(project / path.removeprefix(ROOT), names)
    }


def _may_name(asset: Path, names: list[str]) -> bool:
    if len(names) > _MOST_PARTS_SOUGHT:
        return True
    text = asset.read_text(encoding="utf-8", errors="surrogateescape")
    return any(name in text or quote(name, errors="surrogateescape") in text for name in names)


def _allow_retry(sidecar: Path) -> None:
    """Takes out the engine's `valid=false`, and keeps the uid and the user's options."""
    text = sidecar.read_bytes().decode(errors="surrogateescape")
    for entry in reversed(parse_config(text).entries):
        if entry.name == "remap/valid":
            text = text[: entry.start] + text[entry.end :]
    sidecar.write_bytes(text.encode(errors="surrogateescape"))


def would_be_overlooked(project: Path, data: Path, survey: Survey, changes: list[Change]) -> bool:
    """Says whether the editor would go by its index, and so miss a changed class, uid or translation."""
    indexed = max((index.stat().st_mtime for index in scan_indexes(data)), default=0)
    added = {change.path for change in changes if not change.old}

    def is_overlooked(path: str, old: File | None, new: File | None) -> bool:
        if path.endswith(".uid"):
            return new is not None and path.removesuffix(".uid") not in added
        if not (old and new):
            return False
        if path.endswith(".import"):
            return old.value != new.value
        return int((project / path.removeprefix(ROOT)).stat().st_mtime) <= indexed

    # A missing product makes the engine import an asset again, but a table's translations are never removed.
    doubtful = (each for each in changes if changes_caches(each, survey) or suffix_of(each.path) == ".csv")
    return any(is_overlooked(*change) for change in doubtful)


def discard_scan_indexes(data: Path) -> None:
    """Makes the editor read every file again. No running game reads its index."""
    for index in scan_indexes(data):
        index.unlink(missing_ok=True)
