"""The manifest's keys and their types. `manifest.schema.json` is made from these."""

import re
import signal
from typing import Annotated, Any, Literal

from pydantic import AfterValidator, BaseModel, ConfigDict, Field, JsonValue

from gdsmoke.manifest.model import (
    DEFAULT_GRACE,
    DEFAULT_TIMEOUT,
    MOST_FUZZ_CALLS,
    NONZERO,
    PRIVATE_PLACEHOLDER,
    USER_FOLDER,
)
from gdsmoke.process.ending import SIGNAL_NAMES
from gdsmoke.process.memory import bytes_of
from gdsmoke.targets.base import Target
from gdsmoke.targets.command import CommandTarget
from gdsmoke.targets.export import ExportTarget
from gdsmoke.targets.godot import GodotTarget

# The first of these keys that a target has decides its kind.
TARGET_KINDS: dict[str, type[Target]] = {
    "command": CommandTarget,
    "export": ExportTarget,
    "project": GodotTarget,
}

_LONGEST_TIMEOUT = 7 * 24 * 3600


def _compiles(pattern: str) -> str:
    try:
        re.compile(pattern)
    except (re.error, OverflowError) as error:
        raise ValueError(f"{pattern!r} is not a regular expression: {error}") from None
    return pattern


def _says_something(pattern: str) -> str:
    if re.search(pattern, ""):
        raise ValueError(f"{pattern!r} matches an empty line, so it proves nothing")
    return pattern


def _is_ending(ending: int | str) -> int | str:
    if isinstance(ending, int):
        if not 0 <= ending <= 255:
            raise ValueError("an exit code is from 0 to 255; for a signal, write its name")
        return ending
    name = "SIG" + ending.upper().removeprefix("SIG")
    if name in SIGNAL_NAMES:
        return name
    if ending != NONZERO and name not in signal.Signals.__members__:
        raise ValueError(
            f'"{ending}" is not a number, "{NONZERO}" or the name of a signal, such as "SIGABRT"'
        )
    return ending if ending == NONZERO else signal.Signals[name].name


def _stays_private(pattern: str) -> str:
    if pattern.startswith((PRIVATE_PLACEHOLDER, USER_FOLDER)) and ".." in re.split(r"[/\\]", pattern):
        raise ValueError(f"{pattern!r} leaves the process's private folder")
    return pattern


def _is_size(size: float | str) -> float | str:
    bytes_of(size)
    return size


def _has_no_nul(text: str) -> str:
    if "\0" in text:
        raise ValueError("a NUL character cannot be passed to a process")
    return text


Text = Annotated[str, AfterValidator(_has_no_nul)]
Word = Annotated[str, Field(min_length=1), AfterValidator(_has_no_nul)]
Name = Annotated[str, Field(pattern=r"^[^\x00-\x1f]+$")]
Label = Annotated[str, Field(pattern=r"^[\w.+-]+$")]
Variable = Annotated[str, Field(pattern=r"^[^=\x00]+$")]
Pattern = Annotated[str, Field(min_length=1), AfterValidator(_compiles)]
Evidence = Annotated[Pattern, AfterValidator(_says_something)]
JunitGlob = Annotated[Word, AfterValidator(_stays_private)]
Seconds = Annotated[float, Field(gt=0, le=_LONGEST_TIMEOUT)]
Count = Annotated[int, Field(gt=0)]


def _key(description: str, default: Any = None, **more: Any) -> Any:
    return Field(default, description=description, **more)


class _Table(BaseModel):
    model_config = ConfigDict(extra="forbid", strict=True, defer_build=True)


class TargetKeys(_Table):
    """Where rows run: a Godot project or a command."""

    project: Word | None = _key("The folder with project.godot.")
    script: Word | None = _key("The res:// script or scene of rows that name none.")
    adapter: Word | None = _key("The res:// script that hands out the objects for replayed calls.")
    binary: Word | None = _key("The engine. Default: GODOT, GODOT_BIN, then godot or godot4 on PATH.")
    imports: bool = _key("Whether to run the engine's import when files changed.", True, alias="import")
    import_timeout: Seconds = _key("Seconds that the import may take.", 300)
    export: Literal["debug", "release"] | None = _key("Run inside a real export, on this template.")
    preset: Word | None = _key("The export preset. Default: the first for this platform, or a plain one.")
    template: Word | None = _key("The export template, or the folder of both. Default: the installed ones.")
    revision: Word | None = _key("A git revision of the project, which runs in a private copy.")
    command: list[Text] | None = _key("The program and its arguments. {python} is this Python.", min_length=1)
    cov_source: list[Word] = _key("The packages or folders that --cov measures.", [])
    cov_omit: list[Word] = _key("File patterns that --cov leaves out.", [])
    optional: bool = _key("Whether the target may be absent on this machine.", False)


class RowKeys(_Table):
    """One process on each target, and what it must do."""

    name: Name | None = _key("For -k and reports. Default: the stem of the script.")
    tags: list[Label] = _key("For -m.", [])
    targets: list[str] | None = _key("Default: all, or the Godot ones with script or frames.", min_length=1)
    script: Word | None = _key("A res:// script or scene. A glob makes a row per match.")
    exclude: Word | list[Word] = _key("Globs of scripts, call files or checked files to leave out.", [])
    check: bool = _key("Whether the row checks every script, scene and resource of the project.", False)
    addons: bool = _key("Whether check looks into addons/ too.", False)
    frames: Count | None = _key("A boot check: run the main scene, or script, for this many frames.")
    root: Word | None = _key("A folder of files to lay over base.")
    base: Word | None = _key("The folder that the data root starts as a copy of.")
    mount: Word | None = _key("A res:// folder to lay root over, in place of passing --data-root.")
    remove: Word | list[Word] = _key("Files or globs to take out of the data root.", [])
    args: list[Text] = _key("Arguments, after -- for Godot. {root} and {root:PATH} expand.", [])
    engine_args: list[Text] = _key("Arguments for Godot itself.", [])
    env: dict[Variable, Text] = _key("Environment variables to add.", {})
    timeout: Seconds = _key("Seconds, enforced from outside.", DEFAULT_TIMEOUT)
    grace: Seconds = _key("Seconds that a process may idle in silence after a script error.", DEFAULT_GRACE)
    memory: Annotated[float | str, AfterValidator(_is_size)] | None = _key(
        'The most memory that a process may hold: megabytes, or a size such as "2 GB".'
    )
    checks: list[Word] | Count | None = _key("Exactly the ids that must pass, or at least how many.")
    skips: list[Word] = _key("Exactly the ids that must skip.", [])
    may_skip: list[Word] = _key("Ids that may pass or skip. A row that only skips is not run.", [])
    requires: Word | list[Word] = _key("Files or env:NAME, without which the row is not run.", [])
    returns: dict[str, JsonValue] = _key("What VALUE lines must report, types included.", {})
    fatal: Evidence | None = _key("A pattern for the reason of an expected death.")
    exit: Annotated[int | str, AfterValidator(_is_ending)] | None = _key(
        'The exit code, "nonzero" or a signal\'s name. Default: 0, or 1 with fatal.'
    )
    success: Evidence | list[Evidence] | Literal[False] = _key(
        "Patterns that must each match a line. false: the exit code and a clean log suffice.", []
    )
    failure: Pattern | list[Pattern] = _key("Patterns of lines that mean failure.", [])
    allow_errors: Pattern | list[Pattern] = _key("Patterns of error lines to tolerate.", [])
    also_allow_errors: Pattern | list[Pattern] = _key("Patterns to add to the default allow_errors.", [])
    markers: Literal["guessed", "exact"] = _key(
        "exact: only the five markers and the row's own patterns count.", "guessed"
    )
    junit: JunitGlob | list[JunitGlob] = _key(
        "Globs of the JUnit files that the process writes. Each test in them is a named check.", []
    )
    strict_leaks: bool = _key("Whether leak reports at exit are red.", False)
    tripwires: bool = _key("Whether a green row that may hide a failure gets a witness run.", True)
    replay: bool | Annotated[list[str], Field(min_length=2, max_length=2)] | None = _key(
        "Record the calls on the reference and replay them on the engine, or [FROM, TO]."
    )
    replay_skips: list[Word] = _key("The cases that skip only where they are replayed.", [])
    calls: Word | None = _key("A call file, or a glob of them, to run in place of a script.")
    fuzz: Annotated[Count, Field(le=MOST_FUZZ_CALLS)] | None = _key(
        "Replay this many calls of the suite's generator, or with script make them from its signatures."
    )
    invariant: Word | None = _key("With script and fuzz, a method that must return true after every call.")
    allow_unreached: bool = _key("With script and fuzz, whether changed lines may stay unreached.", False)
    allow_unsafe: bool = _key(
        "With script and fuzz, whether calls may reach programs, the network and other files.", False
    )
    agree: bool = _key("Whether the VALUE lines must be equal on all the row's targets.", False)
    tolerance: Annotated[float, Field(ge=0, lt=1)] = _key("A relative and absolute bound for floats.", 0.0)
    xfail: Word | None = _key("Why this row is known to fail. It is red once it passes.")
    xfail_matching: Evidence | list[Evidence] = _key("With xfail, each problem must match one of these.", [])
    retries: Annotated[int, Field(ge=0, le=100)] = _key("Reruns of a red row. A late pass is flaky.", 0)
    lock: Word | None = _key("Rows that share a lock never overlap on one machine.")


class IncludedKeys(_Table):
    """A file of rows that a manifest includes."""

    defaults: RowKeys | None = _key("Keys for every row that does not set them.")
    smoke: list[RowKeys] = _key("The rows.", [])


class ManifestKeys(IncludedKeys):
    """A gdsmoke manifest."""

    model_config = ConfigDict(
        json_schema_extra={"anyOf": [{"required": ["smoke"]}, {"required": ["include"]}]}
    )

    unlisted_tests: Literal["red", "note", "ignore"] = _key(
        "What a test script means that the manifest does not name.", "note"
    )
    include: Word | list[Word] = _key("Globs of further files of rows, relative to this file.", [])
    targets: dict[Label, TargetKeys] = Field(min_length=1)


def several(value: str | list[str]) -> tuple[str, ...]:
    """Reads a key that takes one string or a list of them."""
    return (value,) if isinstance(value, str) else tuple(value)
