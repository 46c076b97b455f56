"""Adds and checks the format version and the checksum, which reveal a newer or a damaged snapshot."""

from collections.abc import Mapping
from hashlib import sha256

from gdrules.results import Plain, require
from gdrules.shapes import ShapeReader, as_integer
from gdrules.supports.formats import FORMAT, SNAPSHOT


def with_checksum(state: Plain) -> Plain:
    return {"format": _format_of(state), "checksum": digest(state), **state}


def read_checked(snapshot: object) -> Plain:
    """Returns a copy of the snapshot's state, once its format and checksum are found right."""
    version = as_integer(snapshot.get("format")) if isinstance(snapshot, Mapping) else None
    require(version is None or version <= FORMAT, "newer_snapshot", f"format {version} is after {FORMAT}")
    state: Plain = ShapeReader("bad_snapshot").read(snapshot, SNAPSHOT, "snapshot")
    require(state.pop("format") == _format_of(state), "bad_snapshot", f"it is not in format {version}")
    require(state.pop("checksum") == digest(state), "bad_snapshot", "its checksum does not match")
    return state


def _format_of(state: Plain) -> int:
    """A run that needs nothing of format 2 is saved in format 1, which older builds open too."""
    return FORMAT if state["journal"].keys() & {"contents", "base"} else 1


def digest(plain: Plain) -> str:
    return sha256(_canonical_text(plain).encode(errors="surrogatepass")).hexdigest()


def _canonical_text(value: object) -> str:
    """Avoids JSON, which the engine and Python escape differently, by giving each string its length."""
    match value:
        case str():
            return f"{len(value)}:{value}"
        case dict():
            return (
                "{"
                + "".join(_canonical_text(key) + _canonical_text(value[key]) for key in sorted(value))
                + "}"
            )
        case list():
            return "[" + "".join(map(_canonical_text, value)) + "]"
        case None:
            return "null;"
        case _:
            return f"{value};".lower()
