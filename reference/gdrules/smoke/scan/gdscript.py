"""Scans the tokens of a Godot project's scripts for what the rules must not do."""

import re
from collections.abc import Iterator, Sequence
from pathlib import Path

from gdrules.smoke.scan.findings import PLAIN_NUMBERS, Finding, Hit, Kind, scan_folder
from gdsource.expressions import Call, compact
from gdsource.parser import parse_script
from gdsource.tokens import Token, literal_string, string_value

# These are the beginnings of the paths in which something that is otherwise banned is allowed.
RNG_SERVICE = ("core/rng_service.gd",)
TABLE_OWNERS = ("core/config_db.gd", "core/config/", "tools/")
FILE_READERS = (*TABLE_OWNERS, "core/rng_log.gd", "smoke/")
RULE_CODE = "systems/"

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


def scan_game(project: Path) -> list[Finding]:
    return scan_folder(project, ".gd", _scan)


def _scan(source: str, path: str) -> Iterator[Hit]:
    for statement in parse_script(source).walk():
        in_annotations = [
            token for each in statement.annotations for piece in each.arguments for token in piece
        ]
        tokens = [*in_annotations, *statement.tokens]
        for index, token in enumerate(tokens):
            if token.kind == "name":
                before = tokens[index - 1].text if index else ""
                if kind := _banned_name(before, token.text, tokens[index + 1 : index + 3], path):
                    yield token.line, kind, token.text
            elif token.kind == "number" and statement.kind != "enum" and _is_figure(token.text, path):
                yield token.line, "number", token.text
        for call in statement.calls:
            if kind := _banned_call(call, path):
                yield call.name.line, kind, " ".join(source[call.name.start : call.end].split())


def _banned_name(before: str, name: str, after: Sequence[Token], path: str) -> Kind | None:
    makes_generator = (name, compact(after)) == (_GENERATOR, ".new")
    sets_seed = (before, name, compact(after[:1])) == (".", "seed", "=")
    if (makes_generator or sets_seed) and not path.startswith(RNG_SERVICE):
        return "randomness"
    if (name, compact(after)) == ("RandomService", ".new") and not path.startswith("smoke/"):
        return "randomness"
    if name in ("ResourceLoader", "FileAccess") and not path.startswith(FILE_READERS):
        return "table_read"
    if before in (".", "func"):
        return None
    if name in _RANDOM_GLOBALS or (before, name) == ("extends", _GENERATOR):
        return "randomness"
    return "ui" if _UI_CLASS.fullmatch(name) else None


def _banned_call(call: Call, path: str) -> Kind | None:
    name = call.name.text
    if name in _LOADERS:
        return _banned_load(call, path)
    if name == "instantiate" and call.arguments and literal_string(call.arguments[0]) == _GENERATOR:
        return "randomness"
    is_random = (name in _RANDOM_METHODS and not call.arguments) if call.receiver else name == "seed"
    return "randomness" if is_random else None


def _banned_load(call: Call, path: str) -> Kind | None:
    texts = [
        string_value(token) for argument in call.arguments for token in argument if token.kind == "string"
    ]
    if any(text.endswith((".tscn", ".scn")) for text in texts):
        return "ui"
    if any(text.endswith((".tres", ".res")) for text in texts):
        return None if path.startswith(TABLE_OWNERS) else "table_read"
    # What a computed path loads cannot be seen, so game code may load nothing but scripts.
    is_allowed = call.receiver or path.startswith(FILE_READERS) or any(text.endswith(".gd") for text in texts)
    return None if is_allowed else "table_read"


def _is_figure(number: str, path: str) -> bool:
    if not path.startswith(RULE_CODE):
        return False
    return number.lower().startswith(("0x", "0b")) or float(number.replace("_", "")) not in PLAIN_NUMBERS
