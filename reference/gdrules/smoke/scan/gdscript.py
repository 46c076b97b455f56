"""Scans the tokens of a Godot project's scripts for what the rules must not do."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import partial
from pathlib import Path

from gdrules.config import CATALOGS
from gdrules.smoke.scan.findings import PLAIN_NUMBERS, Finding, Hit, Kind
from gdrules.smoke.scan.scopes import Scopes, matches, scan_files
from gdsource.expressions import Call, compact
from gdsource.files import ROOT, walk_project
from gdsource.parser import parse_script
from gdsource.tokens import Token, literal_string, string_value
from gdsource.uids import uid_of

GAME_SCOPES = Scopes(
    status=(
        "systems/status",
        "data/schemas/tables/status_effect_*",
        "smoke/status",
        *(f"smoke/suites/{suite}.gd" for suite in ("status_effects", "policy_rows", "reloaded")),
    ),
    gameplay=("systems",),
    config=("core/config", "core/config_db.gd", "core/rng_*", "core/fatal.gd", "data/schemas"),
    table=tuple(f"data/{catalog}" for catalog in CATALOGS),
)

_RESOURCE_SUFFIXES = (".tres", ".res")
_CHANCE = re.compile(r"RandomNumberGenerator|RandomService|RngService")
_GENERATOR = "RandomNumberGenerator"
_RANDOM_GLOBALS = frozenset(
    ("randomize", "rand_from_seed", "randfn", "randi", "randf", "randi_range", "randf_range", "Crypto")
)
_RANDOM_METHODS = ("shuffle", "pick_random", "randomize")
_LOADERS = ("load", "preload", "load_threaded_request")
_UI_CLASS = re.compile(
    r"Control|CanvasItem|CanvasLayer|Window|Theme|DisplayServer|Range|Tree|ItemList|Graph(?:Edit|Node)"
    r"|(?:RichText)?Label|Panel|Popup(?:Menu|Panel)?|(?:Accept|Confirmation|File)Dialog|ColorPicker|SpinBox"
    r"|(?:Base|Check|ColorPicker|Link|Menu|Option|Texture)?Button|CheckBox|(?:Code|Line|Text)Edit"
    r"|(?:Color|NinePatch|Reference|Texture)Rect|(?:Menu|Tab|Progress|TextureProgress|[HV]?Scroll)Bar"
    r"|[HV]?(?:Slider|Separator)|VideoStreamPlayer"
    r"|(?:[HV]?(?:Box|Flow|Split)|AspectRatio|Center|Grid|Margin|Panel|Scroll|SubViewport|Tab)?Container"
)


def scan_game(project: Path, scopes: Scopes = GAME_SCOPES) -> list[Finding]:
    files = {path.removeprefix(ROOT): Path(entry.path) for path, entry in walk_project(project)}
    scripts = {name: path for name, path in files.items() if name.endswith(".gd")}
    tables = {name: path for name, path in files.items() if name.endswith(_RESOURCE_SUFFIXES)}
    # A scan of nothing is no pass. A game may lack parts of the sample's layout, but not what it names.
    unmatched = [
        Finding(project, 0, "unreadable", f"no {field} file matches {', '.join(group)}")
        for field, patterns in scopes._asdict().items()
        for group in _required(field, patterns)
        if not any(matches(name, group) for name in (tables if field == "table" else scripts))
    ]
    return unmatched + scan_files(scripts, scopes, partial(_scan, _table_test(tables, scopes.table)))


def _required(field: str, patterns: Sequence[str]) -> list[Sequence[str]]:
    """Returns the groups of a scope's patterns in each of which one must match."""
    if patterns != getattr(GAME_SCOPES, field):
        return [[pattern] for pattern in patterns]
    return [patterns] if field in ("status", "gameplay") else []


def _table_test(resources: Mapping[str, Path], patterns: Sequence[str]) -> Callable[[str], bool]:
    """Gives a test of whether a string names a table: by its path, its file's name or its uid."""
    tables = [path for name, path in resources.items() if matches(name, patterns)]
    names = {path.name for path in tables} | {uid for path in tables if (uid := uid_of(path))}
    return lambda text: (
        text in names or (text.endswith(_RESOURCE_SUFFIXES) and matches(text.removeprefix(ROOT), patterns))
    )


def _scan(is_table: Callable[[str], bool], source: str) -> Iterator[Hit]:
    for statement in parse_script(source).walk():
        in_annotations = [
            token for each in statement.annotations for piece in each.arguments for token in piece
        ]
        tokens = [*in_annotations, *statement.tokens]
        for index, token in enumerate(tokens):
            if token.kind == "name":
                before = tokens[index - 1].text if index else ""
                if kind := _banned_name(before, token.text, tokens[index + 1 : index + 3]):
                    yield token.line, kind, token.text
            elif token.kind == "number" and statement.kind != "enum" and _is_figure(token.text):
                yield token.line, "number", token.text
            elif token.kind == "string" and "/" in token.text and is_table(string_value(token)):
                yield token.line, "table_read", token.text
            # An autoload can also be reached by its node's path.
            if _CHANCE.fullmatch(token.text.strip("$%&^\"'").rpartition("/")[2]):
                yield token.line, "generator", token.text
        for call in statement.calls:
            if kind := _banned_call(call, is_table):
                yield call.name.line, kind, " ".join(source[call.name.start : call.end].split())


def _banned_name(before: str, name: str, after: Sequence[Token]) -> Kind | None:
    makes_source = name in (_GENERATOR, "RandomService") and compact(after) == ".new"
    if makes_source or (before, name, compact(after[:1])) == (".", "seed", "="):
        return "randomness"
    if name == "TableSet":
        return "table_read"
    if name in ("ResourceLoader", "FileAccess"):
        return "file_read"
    if before in (".", "func"):
        return None
    if name in _RANDOM_GLOBALS or (before, name) == ("extends", _GENERATOR):
        return "randomness"
    return "ui" if _UI_CLASS.fullmatch(name) else None


def _banned_call(call: Call, is_table: Callable[[str], bool]) -> Kind | None:
    name = call.name.text
    if name in _LOADERS:
        return _banned_load(call, is_table)
    if name == "instantiate" and call.arguments and literal_string(call.arguments[0]) == _GENERATOR:
        return "randomness"
    if call.receiver and (name == "take" or name in _RANDOM_GLOBALS - set(_RANDOM_METHODS)):
        return "generator"
    is_random = (name in _RANDOM_METHODS and not call.arguments) if call.receiver else name == "seed"
    return "randomness" if is_random else None


def _banned_load(call: Call, is_table: Callable[[str], bool]) -> Kind | None:
    path = call.arguments[0] if call.arguments else ()
    texts = [string_value(token) for token in path if token.kind == "string"]
    if any(text.endswith((".tscn", ".scn")) for text in texts):
        return "ui"
    # A table's whole path is reported wherever it stands, so this finds one that is put together.
    if any("/" in text and is_table(text) for text in texts):
        return None
    if any(map(is_table, [*texts, "".join(texts)])):
        return "table_read"
    return None if call.receiver or any(text.endswith(".gd") for text in texts) else "file_read"


def _is_figure(number: str) -> bool:
    return number.lower().startswith(("0x", "0b")) or float(number.replace("_", "")) not in PLAIN_NUMBERS
