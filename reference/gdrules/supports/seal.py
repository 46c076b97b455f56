"""The format version and the checksum, which tell a snapshot from a newer or a damaged one."""

from collections.abc import Mapping
from hashlib import sha256

from gdrules.results import Plain, require
from gdrules.supports.formats import FORMAT, SNAPSHOT
from gdrules.supports.shapes import ShapeReader, as_integer


def seal(state: Plain) -> Plain:
    return {"format": FORMAT, "checksum": _checksum(state), **state}


def unseal(snapshot: object) -> Plain:
    """A copy of the state that was sealed."""
    version = as_integer(snapshot.get("format")) if isinstance(snapshot, Mapping) else None
    require(version is None or version <= FORMAT, "newer_snapshot", f"format {version} is after {FORMAT}")
    state: Plain = ShapeReader("bad_snapshot").read(snapshot, SNAPSHOT, "snapshot")
    require(state.pop("format") == FORMAT, "bad_snapshot", f"there never was a format {version}")
    require(state.pop("checksum") == _checksum(state), "bad_snapshot", "its checksum does not match")
    return state


def _checksum(state: Plain) -> str:
    return sha256(_spell(state).encode(errors="surrogatepass")).hexdigest()


def _spell(value: object) -> str:
    """Not JSON, which the engine and Python escape differently. Strings carry their length instead."""
    match value:
        case str():
            return f"{len(value)}:{value}"
        case dict():
            return "{" + "".join(_spell(key) + _spell(value[key]) for key in sorted(value)) + "}"
        case list():
            return "[" + "".join(map(_spell, value)) + "]"
        case None:
            return "null;"
        case _:
            return f"{value};".lower()
