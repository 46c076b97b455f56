"""Scans a Godot project's scripts, by patterns over their text without its comments."""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from gdrules.smoke.scan.findings import PLAIN_NUMBERS, Finding, Hit, Kind, scan_folder


class Ban(NamedTuple):
    kind: Kind
    pattern: str
    except_in: tuple[str, ...] = ()
    """The beginnings of the paths in which it is allowed."""


RNG_SERVICE = ("core/rng_service.gd",)
TABLE_OWNERS = ("core/config_db.gd", "core/config/", "tools/")
RULE_CODE = "systems/"

_GLOBAL = r"(?<![\w.])(?<!func )"
_LOAD = r"\b(?:pre)?load(?:_threaded_request)?\s*\([^()]*?"
_UI_CLASSES = (
    r"Control|CanvasItem|CanvasLayer|Window|Theme|DisplayServer|Range|Tree|ItemList|Graph(?:Edit|Node)"
    r"|(?:RichText)?Label|Panel|Popup(?:Menu|Panel)?|(?:Accept|Confirmation|File)Dialog|ColorPicker|SpinBox"
    r"|(?:Base|Check|ColorPicker|Link|Menu|Option|Texture)?Button|CheckBox|(?:Code|Line|Text)Edit"
    r"|(?:Color|NinePatch|Reference|Texture)Rect|(?:Menu|Tab|Progress|TextureProgress|[HV]?Scroll)Bar"
    r"|[HV]?(?:Slider|Separator)|VideoStreamPlayer"
    r"|(?:[HV]?(?:Box|Flow|Split)|AspectRatio|Center|Grid|Margin|Panel|Scroll|SubViewport|Tab)?Container"
)

BANS = (
    Ban("randomness", _GLOBAL + r"(?:randomize|rand_from_seed|randfn|rand[if](?:_range)?)\b"),
    Ban("randomness", _GLOBAL + r"(?:seed\s*\(|Crypto\b)"),
    Ban("randomness", r"\.\s*(?:shuffle|pick_random|randomize)\s*\(\s*\)"),
    Ban("randomness", r"\bRandomNumberGenerator\s*\.\s*new\b|\.\s*seed\s*=(?!=)", RNG_SERVICE),
    Ban("randomness", r"""\b(?:extends\s+|instantiate\s*\(\s*&?["'])RandomNumberGenerator"""),
    Ban("randomness", r"\bRandomService\s*\.\s*new\b", ("smoke/",)),
    Ban("table_read", _LOAD + r"""\.t?res["']""", TABLE_OWNERS),
    # What a computed path loads cannot be seen, so game code may load nothing but scripts.
    Ban(
        "table_read",
        _GLOBAL
        + r"""(?:pre)?load\s*\((?![^()]*\.(?:gd|t?res|t?scn)["'])|\b(?:ResourceLoader|FileAccess)\b""",
        (*TABLE_OWNERS, "core/rng_log.gd", "smoke/"),
    ),
    Ban("ui", rf"(?<![\w.])(?:{_UI_CLASSES})\b"),
    Ban("ui", _LOAD + r"""\.t?scn["']"""),
)

_COMMENT_OR_STRING = re.compile(r"""#[^\n]*|(\"\"\"|'''|"|')(?:\\.|[^\\])*?\1""", re.DOTALL)
_ENUM_OR_NUMBER = re.compile(
    r"\benum\b[^{]*\{[^}]*\}|(?<![\w.])(0[xb][\da-fA-F_]+|(?:\d[\d_]*\.?|\.\d)[\d_]*(?:e[+-]?\d+)?)"
)


def scan_game(project: Path) -> list[Finding]:
    return scan_folder(project, ".gd", _scan)


def _scan(source: str, path: str) -> Iterator[Hit]:
    # Blanks keep every position. A match may reach into a string, but must begin in code.
    code = _COMMENT_OR_STRING.sub(_blank, source)
    with_strings = _COMMENT_OR_STRING.sub(lambda found: found[0] if found[1] else _blank(found), source)
    for ban in BANS:
        if not path.startswith(ban.except_in):
            for found in re.finditer(ban.pattern, with_strings):
                if code[found.start()] != " ":
                    yield _hit(ban.kind, found)
    if path.startswith(RULE_CODE):
        for found in _ENUM_OR_NUMBER.finditer(code):
            if found[1] and not _is_plain(found[1]):
                yield _hit("number", found)


def _blank(found: re.Match[str]) -> str:
    return re.sub(r"[^\n]", " ", found[0])


def _is_plain(number: str) -> bool:
    return not number.startswith(("0x", "0b")) and float(number.replace("_", "")) in PLAIN_NUMBERS


def _hit(kind: Kind, found: re.Match[str]) -> Hit:
    return found.string.count("\n", 0, found.start()) + 1, kind, " ".join(found[0].split())
