"""A target that is any program which prints lines, such as a Python reference."""

import sys
from collections.abc import Collection, Mapping
from dataclasses import dataclass, replace
from pathlib import Path
from typing import ClassVar, Self

from gdsmoke.process.environment import isolated_environment
from gdsmoke.process.programs import find_program, names_a_path
from gdsmoke.results import MeasuredFile
from gdsmoke.targets import python_coverage
from gdsmoke.targets.base import Preparation, PreparedTarget, RowArguments, Start, Target

# Workers start the processes, so a file of this name tells the first process that one was measured.
_STARTED = "started"


@dataclass(frozen=True, kw_only=True)
class CommandTarget(Target):
    is_reference: ClassVar[bool] = True

    command: tuple[str, ...]
    cov_source: tuple[str, ...] = ()
    cov_omit: tuple[str, ...] = ()

    def locate(self) -> "PreparedCommand":
        program, *rest = (word.replace("{python}", sys.executable) for word in self.command)
        if names_a_path(program):
            program = str(self.folder / program)
        found = find_program(program)
        if found and sys.platform == "win32":
            program = found  # Windows itself would add no extension but .exe.
        absence = f'the program "{program}" was not found; install it or put it on PATH'
        return PreparedCommand(
            target=self,
            source=self.folder,
            run_folder=self.folder,
            absence="" if found else absence,
            command=(program, *rest),
        )


@dataclass(frozen=True, kw_only=True)
class PreparedCommand(PreparedTarget):
    target: CommandTarget
    command: tuple[str, ...]
    coverage_settings: Path | None = None

    def prepare(self, preparation: Preparation) -> Self:
        if not preparation.coverage:
            return self
        source = self.target.cov_source or [_default_source(self.target.command)]
        folder = preparation.scratch / "coverage" / self.target.name
        return replace(
            self, coverage_settings=python_coverage.write_settings(folder, source, self.target.cov_omit)
        )

    def start_script(self, script: str | None, arguments: RowArguments) -> Start:
        return Start([*self.command, *arguments.own, *arguments.unmounted])

    def start_driver(self, batch: str, arguments: RowArguments) -> Start:
        return Start([*self.command, *arguments.own, *arguments.unmounted, f"--replay={batch}"])

    def environment(self, users: Mapping[str, str], home: Path) -> dict[str, str]:
        env = isolated_environment(users, home, engine=False)
        if self.coverage_settings:
            # coverage.py starts itself in any Python that finds this variable, unless the other outranks it.
            env["COVERAGE_PROCESS_START"] = str(self.coverage_settings)
            env.pop("COVERAGE_PROCESS_CONFIG", None)
        return env

    def coverage_environment(self, row: str) -> dict[str, str]:
        if not self.coverage_settings:
            return {}
        self.coverage_settings.with_name(_STARTED).touch()
        return {python_coverage.ROW_VARIABLE: row}

    def should_have_measured(self) -> bool:
        """A program in another language is never measured, which is no fault."""
        words = (Path(word).name.lower() for word in self.target.command)
        is_python = self.target.cov_source or any("python" in word or word.endswith(".py") for word in words)
        return bool(
            is_python and self.coverage_settings and self.coverage_settings.with_name(_STARTED).exists()
        )

    def measured(self, rows: Collection[str]) -> tuple[list[MeasuredFile], list[str]]:
        return (
            python_coverage.read_measured(self.coverage_settings.parent)
            if self.coverage_settings
            else ([], [])
        )


def _default_source(command: tuple[str, ...]) -> str:
    """Gives the package that `-m` names, or else the manifest's folder, where processes start."""
    module = command[command.index("-m") + 1 :] if "-m" in command else ()
    return module[0].partition(".")[0] if module and "." in module[0] else "."
