"""Exports a project's pack in a private copy, unless the last export was of the same files."""

import hashlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from gdsmoke.errors import UsageError
from gdsmoke.godot.copies import Copy, private_copy
from gdsmoke.godot.data_folder import data_folder
from gdsmoke.godot.exporting.pck import packed_names
from gdsmoke.godot.exporting.presets import PRESETS_FILE, Preset
from gdsmoke.godot.importing import BrokenProjectError
from gdsmoke.godot.importing.state import read_state
from gdsmoke.godot.importing.survey import take_survey
from gdsmoke.process.tools import run_tool
from gdsource.files import ROOT

# No export holds these unless its preset includes them, and reports among them change at every run.
_NO_RESOURCES = (".toml", ".xml", ".html", ".md", ".txt", ".log", ".lcov", ".info", ".jsonl", ".py", ".pyc")
# Each process is set up through override.cfg, which this setting would make the game ignore.
_OVERRIDABLE = b"\n[application]\nconfig/disable_project_settings_override=false\n"
_ERRORS_SHOWN = 5


@dataclass(frozen=True)
class Pack:
    file: Path
    names: frozenset[str]
    preset: Preset

    def has(self, name: str) -> bool:
        """Says whether the game can load this path, which a pack often holds under another name."""
        return any(name + suffix in self.names for suffix in ("", ".remap", ".import"))


@dataclass(frozen=True)
class Exporter:
    engine: Path
    version: str
    timeout: float
    scratch: Path
    cache: Path
    announce: Callable[[str], None]

    @contextmanager
    def pack_of(self, project: Path, preset: Preset) -> Iterator[Pack]:
        """The copy never has the `exported` folder of an earlier export, whose scenes go stale."""
        digest = self._digest(project, preset)
        with private_copy(project, self.cache, f"export {self.version} {preset.name}") as copy:
            file = copy.notes / f"{digest}.pck"
            if not file.is_file():
                for old in copy.notes.glob("*.pck"):
                    old.unlink()
                self._export(copy, preset, copy.notes / "draft.pck").replace(file)
            yield Pack(file, packed_names(file), preset)

    def _export(self, copy: Copy, preset: Preset, file: Path) -> Path:
        self.announce(f'Exporting {copy.project} with the preset "{preset.name}" ...')
        for name, addition in ((PRESETS_FILE, preset.addition.encode()), ("project.godot", _OVERRIDABLE)):
            own = (copy.root / name).read_bytes() if (copy.root / name).is_file() else b""
            copy.write(name, own + addition)
        command = [
            str(self.engine),
            "--headless",
            "--path",
            str(copy.root),
            "--export-pack",
            preset.name,
            str(file),
        ]
        ending, output = run_tool(command, self.scratch, self.timeout)
        if ending.stop:
            raise UsageError(f"{copy.project}: the export {ending}; raise import_timeout if it is only slow")
        if ending.code != 0 or not file.is_file():
            errors = [line for line in copy.users_paths(output).splitlines() if "ERROR" in line]
            raise BrokenProjectError(
                "\n".join([f"{copy.project}: the export {ending}", *errors[-_ERRORS_SHOWN:]])
            )
        return file

    def _digest(self, project: Path, preset: Preset) -> str:
        data = data_folder(project)
        files = take_survey(project, data, read_state(data).survey).files

        def may_be_packed(path: str) -> bool:
            if (
                path.endswith(".import")
                or f"{path}.import" in files
                or preset.includes(path.removeprefix(ROOT))
            ):
                return True
            return bool(files[path].portable) and not path.endswith(_NO_RESOURCES)

        listing = sorted((path, file.digest) for path, file in files.items() if may_be_packed(path))
        return hashlib.sha256(ascii([self.version, preset, listing]).encode()).hexdigest()[:24]
