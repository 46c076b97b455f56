"""Verdicts, as plain data. Reports present these and nothing else."""

import re
from collections.abc import Collection, Mapping
from dataclasses import dataclass, field, replace
from enum import StrEnum
from typing import Literal, Self

from gdsmoke.errors import ExitCode

RECORD_FORMAT = 1
# Every result file begins with a match of this pattern.
RECORD_HEAD = rb'\{\s*"format": \d+,\s*"manifest":'
KNOWN_ERRORS_FILE = "known_errors.toml"
# Times, instance ids, addresses and the engine's names for nodes differ between two runs of one fault.
INCIDENTAL = r"\d+\.\d(?= s\b)|-?\d{10,}|0x[0-9a-fA-F]{6,}|(?<=@)\d+"


class Outcome(StrEnum):
    PASSED = "passed"
    FLAKY = "flaky"
    XFAILED = "xfailed"
    FAILED = "failed"
    CRASHED = "crashed"
    TIMED_OUT = "timed out"
    NOT_RUN = "not run"

    @property
    def green(self) -> bool:
        return self in (Outcome.PASSED, Outcome.FLAKY, Outcome.XFAILED)

    @property
    def red(self) -> bool:
        return self in (Outcome.FAILED, Outcome.CRASHED, Outcome.TIMED_OUT)


# A failure is a check that failed. A symptom probably follows from one of the item's other problems,
# whereas for an unexplained problem the log may hold the only clue.
Role = Literal["parse error", "error", "failure", "unexplained", "symptom"]


@dataclass(frozen=True)
class Problem:
    """One reason why an item is red."""

    text: str
    place: str = ""  # This is as the process named it, such as res://smoke.gd:9.
    count: int = 1
    hint: str = ""
    file: str = ""  # This is the place on disk, if it is known.
    line: int = 0
    source: str = ""  # This is the text of that line.
    role: Role = "error"

    def on(self, target: str) -> Self:
        """Names the target, for an item that runs on two."""
        return replace(self, text=f"on {target}: {self.text}")

    def __str__(self) -> str:
        place = f"{self.place}: " if self.place else ""
        return place + self.text + (f" ({self.count} times)" if self.count > 1 else "")


@dataclass(frozen=True)
class SuiteTest:
    """One test in a JUnit file that a process wrote."""

    name: str
    group: str  # This is its script or class.
    outcome: Literal["passed", "failed", "skipped"]
    details: list[Problem] = field(default_factory=list)  # These say why it failed or skipped, and where.
    seconds: float = 0.0


@dataclass(frozen=True)
class Difference:
    """The first call that went wrong in a cross-check. Values are JSON text."""

    case: str
    call: str
    path: str
    expected: str
    actual: str
    shrunk: list[str] = field(default_factory=list)  # These are the lines of a minimal call file.
    shrunk_problem: str = ""
    saved_as: str = ""
    listing: list[str] = field(default_factory=list)  # Generated calls are also shown as GDScript.


@dataclass(frozen=True, order=True)
class KnownError:
    """An entry of the baseline. It has no line number, so it survives edits."""

    file: str
    function: str
    message: str

    def __str__(self) -> str:
        place = " in ".join(filter(None, [self.file, self.function]))
        return f"{place}: {self.message}" if place else self.message


@dataclass(frozen=True)
class Tolerance:
    """What excuses an error: either a pattern of `allow_errors` or an entry of the baseline."""

    pattern: str = ""
    error: KnownError | None = None


@dataclass(frozen=True)
class Tolerated:
    by: Tolerance
    count: int = 1  # An error that several patterns match is counted for the first alone.
    aborts: bool = False  # It is a script error, which ends the function that it happens in.


@dataclass(frozen=True)
class Result:
    """The verdict on one item: a row on a target, or its replay from one target on another."""

    row: str
    column: str  # This is a target such as `godot`, or a replay such as `reference->godot`.
    outcome: Outcome
    problems: list[Problem] = field(default_factory=list)  # The likely cause comes first.
    notes: list[str] = field(default_factory=list)
    passes: int = 0
    skips: dict[str, str] = field(default_factory=dict)
    compared_calls: int = 0
    ending: str = ""
    seconds: float = 0.0
    peak_memory: int = 0  # This is in bytes.
    difference: Difference | None = None
    log: str = ""  # Only a red item keeps its log.
    command: str = ""
    rerun: str = ""
    target_absent: bool = False  # It was not run because this machine lacks something, not cut short.
    tolerated: list[Tolerated] = field(default_factory=list)
    tests: list[SuiteTest] = field(default_factory=list)
    tags: list[str] = field(default_factory=list)
    log_file: str = ""  # With `--logs`, its whole log is here.

    @property
    def id(self) -> str:
        return item_id(self.row, self.column)


@dataclass(frozen=True)
class MeasuredFile:
    """What `--cov` found of one file. A mask is hexadecimal, and its lowest bit is a list's first entry."""

    path: str  # In a record it begins at the manifest's folder.
    language: str
    source: str
    lines: list[int]  # These can be executed.
    branches: list[str]  # Each is a line and an outcome, as in `12->true` or `12->15`.
    reached: dict[str, str]  # This has a mask of the lines for each row that ran any.
    taken: str  # This is a mask of the branches.

    def __post_init__(self) -> None:
        if not all(re.fullmatch("[0-9a-f]+", mask) for mask in (self.taken, *self.reached.values())):
            raise ValueError("a mask is not a hexadecimal number")
        if not all(
            re.fullmatch(r"[0-9]{1,8}->([0-9]{1,8}|[a-z]+)(#[0-9]+)?", each) for each in self.branches
        ):
            raise ValueError("a branch is not a line and an outcome")
        if "\x00" in self.path:
            raise ValueError("this is not a path")

    @classmethod
    def of(
        cls,
        path: str,
        language: str,
        source: str,
        rows: Mapping[int, Collection[str]],
        taken: dict[str, bool],
    ) -> Self:
        """`rows` has the rows that reached each executable line."""
        lines, masks = sorted(rows), dict[str, int]()
        for index, line in enumerate(lines):
            for row in rows[line]:
                masks[row] = masks.get(row, 0) | 1 << index
        reached = {row: f"{masks[row]:x}" for row in sorted(masks)}
        mask = sum(is_taken << index for index, is_taken in enumerate(taken.values()))
        return cls(path, language, source, lines, list(taken), reached, f"{mask:x}")

    def lines_reached(self, row: str | None = None) -> list[int]:
        """Gives the lines that this row ran, or with None that any row did."""
        mask = 0
        for each in self.reached.values() if row is None else [self.reached.get(row, "0")]:
            mask |= int(each, 16)
        return [line for index, line in enumerate(self.lines) if mask >> index & 1] if mask else []

    @property
    def taken_branches(self) -> list[int]:
        """These are indexes into `branches`."""
        mask = int(self.taken, 16)
        return [index for index in range(len(self.branches)) if mask >> index & 1]


@dataclass(frozen=True)
class RunRecord:
    """All that a run found: the content of `--json`, and the input of every report."""

    manifest: str
    digest: str  # This identifies the manifest's content.
    selection: str
    selected: list[tuple[str, str]]  # Each selected item of any shard has its row and column here.
    results: list[Result]  # Each item of this shard has one, in the manifest's order.
    shard: tuple[int, int] | None = None
    problems: list[str] = field(default_factory=list)  # These make the run as a whole red.
    notes: list[str] = field(default_factory=list)  # These must be seen, but make nothing red.
    unused: list[Tolerance] = field(default_factory=list)  # No item of this shard needed these.
    contents: dict[str, str] = field(default_factory=dict)  # A shard gives a digest of each target's files.
    interrupted: bool = False
    seconds: float = 0.0
    coverage: str = ""  # This is the report of `--cov`.
    measured: list[MeasuredFile] | None = None  # This is its data, which is None without `--cov`.
    format: int = RECORD_FORMAT
    unmeasured: list[str] = field(default_factory=list)  # `--cov` learned nothing from these targets.

    @property
    def exit_code(self) -> ExitCode:
        if self.interrupted:
            return ExitCode.NOT_RUN
        if self.problems or any(result.outcome.red for result in self.results):
            return ExitCode.RED
        not_run = [result for result in self.results if result.outcome is Outcome.NOT_RUN]
        if not_run and (len(not_run) == len(self.results) or not all(each.target_absent for each in not_run)):
            return ExitCode.NOT_RUN
        return ExitCode.GREEN


def item_id(row: str, column: str) -> str:
    return f"{row}[{column}]"
