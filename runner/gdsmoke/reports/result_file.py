"""The JSON of `--json`, which `gdsmoke report` reads back."""

import json
from dataclasses import asdict
from pathlib import Path

from gdsmoke.errors import UsageError, read_text
from gdsmoke.results import RECORD_FORMAT, RunRecord


def render(record: RunRecord) -> str:
    return json.dumps({"format": record.format} | asdict(record), indent=1) + "\n"


def read_record(path: Path) -> RunRecord:
    from pydantic import TypeAdapter, ValidationError

    try:
        document = json.loads(read_text(path))
    except (ValueError, RecursionError) as error:
        raise _damaged(path, f"it is not JSON: {error}") from None
    version = document.get("format") if isinstance(document, dict) else None
    if type(version) is not int or version < 1:
        raise _damaged(path, 'it has no "format" number')
    if version > RECORD_FORMAT:
        raise UsageError(
            f"{path}: has format {version}, and this gdsmoke reads up to {RECORD_FORMAT}; upgrade gdsmoke"
        )
    try:
        record = TypeAdapter(RunRecord).validate_python(document)
    except ValidationError as error:
        first = error.errors()[0]
        raise _damaged(path, f"at {'.'.join(map(str, first['loc']))}: {first['msg']}") from None
    if contradiction := _contradiction(record):
        raise _damaged(path, contradiction)
    return record


def _contradiction(record: RunRecord) -> str | None:
    index, count = record.shard or (1, 1)
    if not 1 <= index <= count:
        return f"there is no shard {index}/{count}"
    selected = set(record.selected)
    for result in record.results:
        if (result.row, result.column) not in selected:
            return f"{result.id} has a result, but is not among the selected items"
    return None


def _damaged(path: Path, cause: str) -> UsageError:
    return UsageError(f"{path}: damaged, or not what `gdsmoke run --json` wrote: {cause}")
