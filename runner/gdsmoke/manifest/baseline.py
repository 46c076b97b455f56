"""`known_errors.toml`: the errors that a game logs today, and which are not to make it red."""

from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Literal

from gdsmoke.errors import UsageError, read_toml
from gdsmoke.godot.records import replace_text
from gdsmoke.results import KNOWN_ERRORS_FILE, KnownError

_HEAD = """\
# `gdsmoke baseline` wrote this file. These errors are tolerated, and any other is red.
# Delete an entry once its error is mended, or run the command again.
"""
_ABOUT_PASSES = "A script error aborts checks, so an item that logs one must keep this many passes."


@dataclass(frozen=True)
class Baseline:
    errors: frozenset[KnownError] = frozenset()
    passes: dict[str, int] = field(default_factory=dict)  # The keys are the ids of items.
    recording: bool = False  # While a baseline is recorded, an error is known from the moment it is seen.

    def tolerates(self, error: KnownError) -> bool:
        return self.recording or error in self.errors


def read_baseline(folder: Path) -> Baseline:
    path = folder / KNOWN_ERRORS_FILE
    if not path.exists():
        return Baseline()
    from pydantic import BaseModel, NonNegativeInt, ValidationError

    class Keys(BaseModel, extra="forbid"):
        format: Literal[1] = 1
        error: list[KnownError] = []
        passes: dict[str, NonNegativeInt] = {}

    try:
        keys = Keys.model_validate(read_toml(path))
    except ValidationError as error:
        first = error.errors()[0]
        place = " ".join(str(part + 1) if isinstance(part, int) else part for part in first["loc"])
        raise UsageError(
            f"{path}: at {place}: {first['msg']}; mend it, or delete it and record it again"
        ) from None
    return Baseline(frozenset(keys.error), keys.passes)


def write_baseline(folder: Path, baseline: Baseline) -> Path:
    """Sorts everything, so that the file changes only where the errors did."""
    import tomlkit

    document = tomlkit.parse(f"{_HEAD}format = 1\n")
    if baseline.errors:
        document["error"] = [asdict(error) for error in sorted(baseline.errors)]
    if baseline.passes:
        passes = tomlkit.table().add(tomlkit.comment(_ABOUT_PASSES))
        passes.update(sorted(baseline.passes.items()))
        document["passes"] = passes
    path = folder / KNOWN_ERRORS_FILE
    replace_text(path, tomlkit.dumps(document))
    return path
