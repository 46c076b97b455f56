"""A checked manifest, with defaults applied, globs expanded and paths made absolute."""

import re
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from gdsmoke.godot.mounts import Mount
from gdsmoke.manifest.baseline import Baseline
from gdsmoke.targets.base import RowArguments, Target

ROOT_PLACEHOLDER = re.compile(r"\{root(?::([^{}]+))?\}")
PRIVATE_PLACEHOLDER = "{private}"
USER_FOLDER = "user://"
DEFAULT_TIMEOUT = 60.0
DEFAULT_GRACE = 2.0
NONZERO = "nonzero"
MOST_FUZZ_CALLS = 10**9


@dataclass(frozen=True)
class Expectation:
    """What a process must do to be green."""

    checks: tuple[str, ...] | int | None = None
    skips: tuple[str, ...] = ()
    may_skip: tuple[str, ...] = ()
    returns: dict[str, Any] = field(default_factory=dict)
    fatal: str | None = None
    exit: int | str = 0  # This is a code, NONZERO or a signal's name.
    success: tuple[str, ...] = ()
    needs_evidence: bool = True
    failure: tuple[str, ...] = ()
    allow_errors: tuple[str, ...] = ()
    strict_leaks: bool = False
    exact_markers: bool = False
    frames: int | None = None
    tolerance: float = 0.0  # It bounds the relative or the absolute difference of two floats.
    agree: bool = False  # The VALUE lines are held against another target's.
    junit: tuple[str, ...] = ()

    @property
    def declared_ids(self) -> set[str]:
        return {*self.skips, *self.may_skip, *(self.checks if isinstance(self.checks, tuple) else ())}

    @property
    def has_shared_junit(self) -> bool:
        """Says whether its JUnit files lie where another process could write them too."""
        return not all(each.startswith((PRIVATE_PLACEHOLDER, USER_FOLDER)) for each in self.junit)


@dataclass(frozen=True)
class Script:
    """The row runs a script, a scene or the target's command to its end."""

    path: str | None = None  # Without one, the target says what runs.
    tripwires: bool = True
    replay_skips: tuple[str, ...] = ()


@dataclass(frozen=True)
class Boot:
    """The row runs a script or scene for so many frames."""

    frames: int
    path: str | None = None  # Without one, the main scene runs.
    tripwires: bool = True


@dataclass(frozen=True)
class Calls:
    """The row makes the calls of its call files."""

    files: tuple[Path, ...]
    replay_skips: tuple[str, ...] = ()


@dataclass(frozen=True)
class Fuzz:
    """The row replays so many calls of a generator."""

    calls: int
    replay_skips: tuple[str, ...] = ()


@dataclass(frozen=True)
class Check:
    """The row loads every script, scene and resource of the project, and judges each."""

    exclude: tuple[str, ...] = ()
    addons: bool = False
    command: tuple[str, ...] = ()  # This made the row, where no manifest did.


@dataclass(frozen=True)
class Signatures:
    """The row makes so many calls that it generates from a script's signatures."""

    path: str
    calls: int
    invariant: str | None = None
    allow_unreached: bool = False
    allow_unsafe: bool = False
    seed: int = 0
    command: tuple[str, ...] = ()  # This made the row, where no manifest did.


RowKind = Script | Boot | Calls | Fuzz | Check | Signatures


@dataclass(frozen=True)
class Column:
    """Where one item of a row runs: on the target, or with `source`, as a replay from there."""

    target: str
    source: str | None = None
    recorder: str | None = None  # It makes the calls, where the source cannot.

    def __str__(self) -> str:
        return f"{self.source}->{self.target}" if self.source else self.target

    @property
    def targets(self) -> tuple[str, ...]:
        return tuple(filter(None, (self.recorder, self.source, self.target)))


@dataclass(frozen=True)
class DataRoot:
    """A copy of `base`, with `root` laid over it, less the globs of `remove`."""

    base: Path | None = None
    root: Path | None = None
    remove: tuple[str, ...] = ()

    @property
    def layers(self) -> list[Path]:
        return [path for path in (self.base, self.root) if path]


@dataclass(frozen=True)
class ProcessSettings:
    """What every process of a row is given, whatever the row's kind."""

    args: tuple[str, ...] = ()
    engine_args: tuple[str, ...] = ()
    env: dict[str, str] = field(default_factory=dict)
    data: DataRoot = DataRoot()
    timeout: float = DEFAULT_TIMEOUT
    grace: float = DEFAULT_GRACE
    memory: int | None = None  # The limit is in bytes. Without one, it follows from the machine.
    mount: Mount | None = None

    def arguments(self, *more: str) -> RowArguments:
        root = ("--data-root={root}",) if self.data.layers else ()
        if self.mount:
            return RowArguments((*self.args, *more), self.engine_args, unmounted=root)
        return RowArguments((*self.args, *root, *more), self.engine_args)


@dataclass(frozen=True)
class KnownFailure:
    reason: str
    patterns: tuple[str, ...] = ()  # With any, each of the item's problems must match one.


@dataclass(frozen=True)
class Row:
    name: str
    kind: RowKind
    columns: tuple[Column, ...]
    process: ProcessSettings = field(default_factory=ProcessSettings)
    expect: Expectation = field(default_factory=Expectation)
    tags: tuple[str, ...] = ()
    requires: tuple[str, ...] = ()
    xfail: KnownFailure | None = None
    retries: int = 0
    lock: str | None = None


@dataclass(frozen=True)
class Manifest:
    path: Path
    name: str  # This is the path as the user gave it.
    digest: str
    targets: dict[str, Target]
    rows: tuple[Row, ...]
    baseline: Baseline
    is_stand_in: bool = False  # A command made it up, and the real manifest beside it may have other rows.
    files: tuple[Path, ...] = ()  # These are the manifest's file and those that it includes.
    unlisted_tests: str = "note"

    @property
    def projects(self) -> dict[Path, list[str]]:
        """Gives the names of the targets of each Godot project."""
        projects: dict[Path, list[str]] = {}
        for name, target in self.targets.items():
            if target.project_folder:
                projects.setdefault(target.project_folder, []).append(name)
        return projects
