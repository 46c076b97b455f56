"""Reads what `witness.gd` writes down in a witness run."""

import json
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

# This names an empty file, to which the process adds a line for each fact.
RECORD_VARIABLE = "GDSMOKE_WITNESS"


@dataclass(frozen=True)
class Fact:
    """The process started, or asked for an exit code, or muted its log."""

    started: bool = False
    code: int = 0
    muted_by: str | None = None  # This is the statement, or is empty where that is not known.
    place: str = ""


def read_facts(record: Path) -> list[Fact]:
    facts = []
    for line in record.read_bytes().splitlines():
        with suppress(ValueError):  # A process that is ended may leave half a line.
            facts.append(Fact(**json.loads(line, strict=False)))
    return facts
