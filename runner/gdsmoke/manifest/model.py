"""A checked manifest, with defaults applied, globs expanded and paths made absolute."""

import re
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

ROOT_PLACEHOLDER = re.compile(r"\{root(?::([^{}]+))?\}")
DEFAULT_TIMEOUT = 60.0
NONZERO = "nonzero"


@dataclass(frozen=True)
class CommandTarget:
    name: str
    command: tuple[str, ...]
    optional: bool = False
    cov_source: tuple[str, ...] = ()
    cov_omit: tuple[str, ...] = ()


@dataclass(frozen=True)
class GodotTarget:
    name: str
    project: Path
    script: str | None = None
    adapter: str | None = None
    binary: str | None = None
    imports: bool = True
    import_timeout: float = 300.0
    optional: bool = False

    def file(self, resource: str) -> Path:
        return self.project / resource.removeprefix("res://")


Target = CommandTarget | GodotTarget


@dataclass(frozen=True)
class Expectation:
    """What a process must do to be green."""

    checks: tuple[str, ...] | int | None = None
    skips: tuple[str, ...] = ()
    returns: dict[str, Any] = field(default_factory=dict)
    fatal: str | None = None
    exit: int | str = 0  # A code, NONZERO or a signal's name.
    success: tuple[str, ...] = ()
    needs_evidence: bool = True
    failure: tuple[str, ...] = ()
    allow_errors: tuple[str, ...] = ()
    strict_leaks: bool = False
    frames: int | None = None


@dataclass(frozen=True)
class Row:
    name: str
    targets: tuple[str, ...]
    expect: Expectation = field(default_factory=Expectation)
    tags: tuple[str, ...] = ()
    script: str | None = None
    root: Path | None = None
    base: Path | None = None
    remove: tuple[str, ...] = ()
    args: tuple[str, ...] = ()
    engine_args: tuple[str, ...] = ()
    env: dict[str, str] = field(default_factory=dict)
    timeout: float = DEFAULT_TIMEOUT
    replays: tuple[tuple[str, str], ...] = ()  # (from, to)
    replay_skips: tuple[str, ...] = ()
    runs_alone: bool = True  # False where only the comparison of targets can tell anything.
    calls: tuple[Path, ...] = ()
    fuzz: int | None = None
    xfail: str | None = None
    retries: int = 0
    lock: str | None = None
    tripwires: bool = True


@dataclass(frozen=True)
class Manifest:
    path: Path
    digest: str
    targets: dict[str, Target]
    rows: tuple[Row, ...]
