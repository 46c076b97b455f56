"""Words the mistakes in a manifest: where, and what to write instead."""

from typing import Any

from pydantic import BaseModel, ValidationError
from pydantic_core import ErrorDetails

from gdsmoke.errors import suggestion
from gdsmoke.manifest.schema import ManifestKeys, RowKeys, TargetKeys

NO_ROWS = "write at least one row, under [[smoke]]"


def row_label(index: int, row: Any) -> str:
    name = (row.get("name") or row.get("script")) if isinstance(row, dict) else None
    return f"row {index + 1}" + (f' "{name}"' if isinstance(name, str) else "")


def describe(error: ValidationError, document: dict[str, Any]) -> list[str]:
    """Gives one sentence for each key that is wrong."""
    by_key: dict[str, list[ErrorDetails]] = {}
    known_at: dict[str, list[str]] = {}
    for detail in error.errors():
        where, table = _locate(detail["loc"], document)
        by_key.setdefault(where, []).append(detail)
        known_at[where] = [field.alias or name for name, field in table.model_fields.items()]
    return [f"{where}: {_cause(details, known_at[where])}" for where, details in by_key.items()]


def _locate(path: tuple[int | str, ...], document: dict[str, Any]) -> tuple[str, type[BaseModel]]:
    match path:
        case ("smoke", int(index), *rest):
            return _join(row_label(index, document["smoke"][index]), rest), RowKeys
        case ("targets", name, *rest):
            return _join(f'target "{name}"', [key for key in rest if key != "[key]"]), TargetKeys
        case ("defaults", _, *_):
            return _join("defaults", path[1:]), RowKeys
        case _:
            return f"key {path[0]}", ManifestKeys


def _join(table: str, keys: Any) -> str:
    return f"{table}, key {keys[0]}" if keys else table


def _cause(details: list[ErrorDetails], known: list[str]) -> str:
    first = details[0]
    if first["type"] == "extra_forbidden" and first["loc"][-1] in known:
        return "only the main manifest can have it"
    if first["type"] == "extra_forbidden":
        return "unknown key" + suggestion(str(first["loc"][-1]), known)
    if first["loc"] == ("smoke",):
        return NO_ROWS
    if first["loc"] == ("targets",):
        return "write at least one target, under [targets.NAME]"
    # A key that takes several types fails once for each; the telling failure is not about the type.
    telling = [each for each in details if not each["type"].endswith(("_type", "literal_error"))]
    if telling and telling[0]["type"] == "value_error":
        return telling[0]["msg"].removeprefix("Value error, ")
    wanted = dict.fromkeys(_in_toml_words(each["msg"]) for each in telling[:1] or details)
    given = (telling or details)[0]["input"]
    return f"{given!r:.80} should {' or '.join(wanted)}"


def _in_toml_words(message: str) -> str:
    wanted = message.partition(" should ")[2] or f"be a plain value ({message})"
    return wanted.partition(" or instance of")[0].replace("dictionary", "table")
