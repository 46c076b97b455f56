"""One process of a row, with its own folders, read as it runs."""

import math
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING, Protocol

from gdsmoke.errors import UsageError
from gdsmoke.judging.reader import Reader
from gdsmoke.judging.suites import with_tests
from gdsmoke.judging.transcript import Observed
from gdsmoke.judging.verdict import tolerated_in
from gdsmoke.manifest.model import PRIVATE_PLACEHOLDER, Expectation, Row
from gdsmoke.process.disk import is_nearly_full
from gdsmoke.process.ending import Ending, Stop
from gdsmoke.process.idleness import FRAME_RATE_OPTION, Idleness
from gdsmoke.process.quoting import shell_line
from gdsmoke.process.supervisor import Launch, Sink, supervise
from gdsmoke.process.usage import Usage
from gdsmoke.results import Tolerance, Tolerated
from gdsmoke.running.context import Context
from gdsmoke.running.item_log import ItemLog
from gdsmoke.running.removal import remove_soon
from gdsmoke.running.roots import Roots
from gdsmoke.targets.base import PreparedTarget, Start

if TYPE_CHECKING:
    from gdsmoke.running.junit_files import JunitFiles

_SHARED_USER_FOLDER = (
    "user:// was not private, so rows may have read or changed your own saves: the engine's launcher "
    "replaced XDG_DATA_HOME, as Flatpak does. Set GODOT to an engine that is not sandboxed"
)


class Progress(Protocol):
    """The signs of life of a process that works without printing."""

    def quiet_for(self) -> float: ...

    def has_stalled(self) -> bool: ...


@dataclass
class Launcher:
    """Gives each process of one job a sandbox, and notes what they used."""

    context: Context
    row: Row
    log: ItemLog = field(default_factory=ItemLog)
    peak_memory: int = 0
    kept: list[Path] = field(default_factory=list)
    tolerated: dict[Tolerance, Tolerated] = field(default_factory=dict)
    remarks: set[str] = field(default_factory=set)  # These are about the machine, and change no verdict.

    def note(self, ending: Ending, tolerated: list[Tolerated]) -> None:
        self.peak_memory = max(self.peak_memory, ending.peak_memory)
        # A second run meets the same errors again, so the process with the most of each speaks for all.
        for each in tolerated:
            self.tolerated[each.by] = max(each, self.tolerated.get(each.by, each), key=lambda one: one.count)

    @contextmanager
    def sandbox(self, target_name: str) -> Iterator["Sandbox"]:
        self.context.raise_if_stopped()
        target = self.context.targets[target_name]
        if target.failure:
            raise UsageError(target.failure)
        parent = self.context.scratch / self.context.worker
        parent.mkdir(exist_ok=True)
        folder = Path(tempfile.mkdtemp(prefix="", dir=parent))
        try:
            yield Sandbox(self, target, folder)
        finally:
            if is_nearly_full(folder):
                self.remarks.add(f"the disk that holds temporary files was full: {parent.parent.parent}")
            if self.context.keep:
                self.kept.append(folder)
            else:
                remove_soon(folder)


class Sandbox:
    def __init__(self, launcher: Launcher, target: PreparedTarget, folder: Path) -> None:
        self.folder = folder
        self.target = target
        self.roots = Roots(launcher.row.process.data, launcher.context.folder, folder / "gdsmoke-roots")
        self._launcher = launcher
        self._home = folder / "home"

    def run(self, start: Start, expect: Expectation, progress: Progress | None = None) -> Observed:
        launcher, context, settings = self._launcher, self._launcher.context, self._launcher.row.process
        folders = {self.folder: "{private}", self.target.run_folder: "{project}"}
        words = {folder.as_posix(): word for folder, word in folders.items() if folder.name}
        reader = Reader(expect, context.baseline, words, settings.timeout)
        usage = Usage()
        idleness = Idleness(usage, settings.grace)

        def should_stop() -> Stop | None:
            context.raise_if_stopped()
            quiet = progress.quiet_for() if progress else time.monotonic() - reader.last_news
            # After a script error the engine often idles for ever, so its timeout is not waited out.
            if reader.broken and idleness.has_lasted(quiet):
                return Stop.SILENT_AFTER_ERROR
            return Stop.STALLED if progress and progress.has_stalled() else None

        command, env = self._laid_out(start), self._environment() | dict(start.env)
        # A process that reports its progress needs no other sign of life.
        asks_frame_rate = not progress and self._can_ask_frame_rate(command)
        if asks_frame_rate:
            command.insert(command.index("--headless") + 1, FRAME_RATE_OPTION)
        # Such a process is timed out on silence alone.
        timeout = math.inf if progress else settings.timeout
        launch = Launch(command, context.folder, env, timeout, self.folder, settings.memory)
        shown_words = map(self._expand, start.shown) if context.keep else start.shown
        shown = shell_line(map(self.target.users_paths, shown_words))
        junit_files = self._junit_files(expect.junit) if expect.junit else None
        with launcher.log.copying(shown, reader.stdout, reader.stderr) as (stdout, stderr):

            def without_frame_rates(chunk: bytes) -> None:
                stdout(idleness.take_frame_rates(chunk) if asks_frame_rate else chunk)

            ending = supervise(launch, without_frame_rates, stderr, should_stop, usage)
        quiet = time.monotonic() - reader.last_news
        transcript = reader.finish()
        suite = junit_files.read(self.target.place_of_function) if junit_files else None
        if suite:
            transcript = with_tests(transcript, suite, expect)
        launcher.note(ending, tolerated_in(expect, ending, transcript))
        if idleness.reports_frames and self._user_folder_is_missing(env):
            launcher.remarks.add(_SHARED_USER_FOLDER)
        return Observed(shown, ending, transcript, quiet, suite)

    def run_unread(self, start: Start, stderr: Sink, progress: Progress) -> Ending:
        """Runs one of gdsmoke's own tools, whose output is for the caller to read and to judge."""
        launcher, context = self._launcher, self._launcher.context

        def should_stop() -> Stop | None:
            context.raise_if_stopped()
            return Stop.STALLED if progress.has_stalled() else None

        env, memory = self._environment() | dict(start.env), launcher.row.process.memory
        launch = Launch(start.command, context.folder, env, math.inf, self.folder, memory)
        ending = supervise(launch, lambda _: None, stderr, should_stop)
        launcher.note(ending, [])
        return ending

    def _laid_out(self, start: Start) -> list[str]:
        """Writes the files that the process needs, and gives its command."""
        for file, text in start.files.items():
            file.write_text(text, encoding="utf-8")
        command = [self._expand(word) for word in start.command]
        if start.install:
            command[0] = str(start.install(self.folder))
        return command

    def _expand(self, text: str) -> str:
        # In any other row the word is left alone, since it may be part of a script.
        if self._launcher.row.expect.junit:
            text = text.replace(PRIVATE_PLACEHOLDER, self.folder.as_posix())
        return self.roots.expand(text)

    def _junit_files(self, patterns: tuple[str, ...]) -> "JunitFiles":
        from gdsmoke.running.junit_files import JunitFiles  # Most rows need no XML parser.

        return JunitFiles(patterns, self.folder, self.target.run_folder, self._launcher.context.folder)

    def _can_ask_frame_rate(self, command: list[str]) -> bool:
        is_engine = self.target.target.project_folder is not None and "--headless" in command
        return is_engine and FRAME_RATE_OPTION not in command

    def _user_folder_is_missing(self, env: dict[str, str]) -> bool:
        """The engine makes user:// at every boot, so if it is not in the private folder, it is elsewhere."""
        if sys.platform != "linux" or env["XDG_DATA_HOME"] != str(self._home) or not self._home.is_dir():
            return False
        return all(entry.name in ("flatpak", "mise") for entry in self._home.iterdir())

    def _environment(self) -> dict[str, str]:
        self._home.mkdir(exist_ok=True)
        own = {name: self._expand(value) for name, value in self._launcher.row.process.env.items()}
        measuring = self.target.coverage_environment(self._launcher.row.name)
        return self.target.environment(self._launcher.context.environment, self._home) | own | measuring
