"""Runs the editor for one pass of the import."""

import os
import tempfile
import time
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from gdsmoke.errors import UsageError
from gdsmoke.godot.importing.class_reference import ClassReference
from gdsmoke.godot.importing.editor_settings import write_settings
from gdsmoke.godot.importing.log import ImportLog
from gdsmoke.process.ending import Ending
from gdsmoke.process.environment import isolated_environment
from gdsmoke.process.supervisor import Launch, supervise
from gdsmoke.process.tools import USERS_FOLDER

_FIRST_NEWS_SECONDS = 5.0
_LONGEST_SILENCE = 30.0


class BrokenProjectError(UsageError):
    """The engine gave up on the project, which is the project's failure and not the run's."""


@dataclass(frozen=True)
class Editor:
    binary: Path
    version: str
    scratch: Path
    cache: Path
    timeout: float
    announce: Callable[[str], None]

    def run(self, project: Path, converters: dict[str, str]) -> tuple[Ending, ImportLog]:
        log, started, due = ImportLog(), time.monotonic(), _FIRST_NEWS_SECONDS

        def show_progress() -> None:
            nonlocal due
            if (seconds := time.monotonic() - started) >= due:
                due += min(due, _LONGEST_SILENCE)
                self.announce(f"  still importing after {seconds:.0f} s: {log.step or 'starting the editor'}")

        command = [str(self.binary), "--headless", "--path", str(project), "--import"]
        with tempfile.TemporaryDirectory(dir=self.scratch, ignore_cleanup_errors=True) as folder:
            home, classes = Path(folder), ClassReference(self.cache, self.version)
            classes.lend_to(home)
            environment = isolated_environment(os.environ, home, engine=True)
            write_settings(converters, self.version, environment)
            launch = Launch(command, USERS_FOLDER, environment, self.timeout, owner=home)
            ending = supervise(launch, log.stdout, log.stderr, show_progress)
            if ending.code == 0:
                classes.keep_from(home)
        return ending, log
