"""A target that runs a Godot project in the editor build, headless."""

from collections.abc import Callable, Collection, Iterator, Mapping
from contextlib import AbstractContextManager, contextmanager, nullcontext
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Self

from gdsmoke.errors import BadKeyError, UsageError
from gdsmoke.godot import mounts
from gdsmoke.godot.csharp import explain_csharp
from gdsmoke.godot.engine import HOW_TO_GET, find_engine, too_old_for_our_scripts
from gdsmoke.godot.frames import frame_counter
from gdsmoke.godot.importing import Editor, Imported, ImportLock, content_digest, ensure_imported
from gdsmoke.godot.mounts import Mount
from gdsmoke.godot.project import silencing_settings
from gdsmoke.probes.suspects import RedConditions, Suspects
from gdsmoke.process.environment import isolated_environment
from gdsmoke.results import MeasuredFile, Problem
from gdsmoke.targets import preparing
from gdsmoke.targets.base import Preparation, PreparedTarget, RowArguments, Start, Target, resource_path
from gdsource.files import SCENE_SUFFIXES
from gdsource.project import Project

if TYPE_CHECKING:
    from gdsmoke.godot.copies import Copy
    from gdsmoke.probes.measuring import Measuring

_DRIVER = Path(__file__).parent.parent / "godot" / "driver.gd"


@dataclass(frozen=True)
class EngineEntry:
    """This is what the engine starts with."""

    script: str = ""  # It becomes the main loop.
    scene: str = ""
    loads: str = ""  # This is the user's file that a script of our own goes on to load.
    options: tuple[str, ...] = ()

    @staticmethod
    def of(entry: str) -> "EngineEntry":
        is_scene = entry.startswith("uid://") or entry.endswith(SCENE_SUFFIXES)
        return EngineEntry(scene=entry) if is_scene else EngineEntry(script=entry)


@dataclass(frozen=True, kw_only=True)
class GodotTarget(Target):
    project: str
    script: str | None = None
    adapter: str | None = None
    binary: str | None = None
    imports: bool = True
    import_timeout: float = 300.0
    revision: str | None = None
    is_copied: bool = False  # No manifest key sets this.
    cov_source: tuple[str, ...] = ()
    cov_omit: tuple[str, ...] = ()

    def __post_init__(self) -> None:
        if not (self.project_folder / "project.godot").is_file():
            raise BadKeyError("project", f"there is no project.godot in {self.project_folder}")

    @property
    def project_folder(self) -> Path:
        return (self.folder / self.project).resolve()

    @property
    def lacks_script(self) -> bool:
        return not self.script

    @property
    def lacks_adapter(self) -> bool:
        return not self.adapter

    def in_private_copy(self) -> "GodotTarget":
        return replace(self, is_copied=True)

    def locate(self) -> "PreparedGodot":
        located = PreparedGodot(target=self, source=self.project_folder, run_folder=self.project_folder)
        try:
            engine = find_engine(self.name, self.binary, self.folder)
        except UsageError as error:
            return replace(located, absence=str(error), absence_is_mistake=True)
        if engine is None:
            return replace(located, absence=f"no Godot was found; {HOW_TO_GET}")
        return replace(located, engine=engine)


@dataclass(frozen=True, kw_only=True)
class PreparedGodot(PreparedTarget):
    target: GodotTarget
    engine: Path = Path("godot")
    version: str = ""
    imported: Imported = field(default_factory=Imported)
    lock: ImportLock | None = None
    start_problems: tuple[Problem, ...] = ()
    measuring: "Measuring | None" = None
    mount: Mount | None = None
    mounted_copy: "Copy | None" = None

    @cached_property
    def sources(self) -> Project:
        return Project(self.source)

    def prepare(self, preparation: Preparation) -> Self:
        return preparing.prepared(self, preparation)

    def in_use(self, waiting: Callable[[], None]) -> AbstractContextManager[None]:
        return self.lock.shared(waiting) if self.lock else nullcontext()

    def content_digest(self) -> str:
        return self.imported.content_digest or content_digest(self._unprobed_folder)

    def start_script(self, script: str | None, arguments: RowArguments) -> Start:
        return self._start(EngineEntry.of(self.entry(script)), arguments)

    def start_boot(self, script: str | None, frames: int, arguments: RowArguments, folder: Path) -> Start:
        entry, counter = self.entry(script, boot=True), folder / "frame_counter.gd"
        plain = replace(EngineEntry.of(entry), options=("--quit-after", str(frames)))
        main_loop = plain.script or self.sources.setting("application/run/main_loop_type") or "SceneTree"
        return replace(
            self._start(replace(plain, script=counter.as_posix(), loads=entry), arguments),
            files={counter: frame_counter(main_loop)},
            by_hand=self._start(plain if script else EngineEntry(options=plain.options), arguments).command,
        )

    def start_tool(self, script: Path, arguments: RowArguments) -> Start:
        return self._start(EngineEntry(script.as_posix()), arguments)

    def start_driver(self, batch: str, arguments: RowArguments) -> Start:
        # The driver finds the batch in its environment, so that the game sees only the row's arguments.
        env = {"GDSMOKE_BATCH": batch, "GDSMOKE_ADAPTER": self._adapter}
        return replace(self._start(EngineEntry(_DRIVER.as_posix(), loads=self._adapter), arguments), env=env)

    @contextmanager
    def mounted(self, mount: Mount, preparation: Preparation) -> Iterator[Self]:
        from gdsmoke.godot.copies import private_copy

        with private_copy(self.run_folder, preparation.cache, "mount") as copy:
            imported = self.imported
            changes = mount.changes(self.run_folder)
            mounts.apply(changes, copy)
            if self.target.imports and mounts.touches_imported_files(changes, self.run_folder):
                imported = ensure_imported(copy.root, self.editor(preparation))
            yield replace(self, run_folder=copy.root, mount=mount, mounted_copy=copy, imported=imported)

    def editor(self, preparation: Preparation) -> Editor:
        folders, timeout = (preparation.scratch, preparation.cache), self.target.import_timeout
        return Editor(self.engine, self.version, *folders, timeout, preparation.announce)

    def file(self, path: str) -> Path:
        return (self.mount and self.mount.file(path.removeprefix("res://"))) or super().file(path)

    def environment(self, users: Mapping[str, str], home: Path) -> dict[str, str]:
        return isolated_environment(users, home, engine=True)

    def entry(self, script: str | None, *, boot: bool = False) -> str:
        if named := script or (None if boot else self.target.script):
            return resource_path(named)
        scene = self.sources.setting("application/run/main_scene")
        return (self.sources.resolve(scene) or scene) if scene.startswith("uid://") else scene

    def obstacles(self, entry: str) -> list[Problem]:
        problems = [*self.start_problems]
        # The settings are read afresh, since an earlier row may have saved them.
        problems += [
            Problem(
                f"the project setting {name} hides errors or markers",
                "res://project.godot",
                hint="turn it off",
            )
            for name in silencing_settings(Project(self.run_folder).settings)
        ]
        if not entry:
            hint = "set one, or give the row a script"
            problems.append(Problem("the project has no main scene to boot", hint=hint))
        elif not entry.startswith("uid://") and not self.file(entry).is_file():
            problems.append(Problem(f"there is no {entry} in {self.source}"))
        return problems

    @contextmanager
    def witness(self, entry: str, conditions: RedConditions, cache: Path) -> Iterator[Self | None]:
        if not (suspects := self._suspects.of(entry, conditions)):
            yield None
            return
        from gdsmoke.probes.witness import witness_copy

        with witness_copy(
            self._unprobed_folder, cache, entry, mutes=any(each.mutes for each in suspects)
        ) as copy:
            if self.mount and self.measuring:  # The unprobed files are also without the mount.
                mounts.apply(self.mount.changes(self._unprobed_folder), copy)
            yield replace(self, source=copy.root, run_folder=copy.root, measuring=None)

    def unmeasured(self) -> Self:
        return replace(self, run_folder=self._unprobed_folder, measuring=None)

    def coverage_environment(self, row: str) -> dict[str, str]:
        return self.measuring.environment(row) if self.measuring else {}

    def measured(self, rows: Collection[str]) -> tuple[list[MeasuredFile], list[str]]:
        return self.measuring.collect(rows) if self.measuring else ([], [])

    def should_have_measured(self) -> bool:
        return bool(self.measuring and self.measuring.hits.exists())

    def users_paths(self, text: str) -> str:
        for copy in filter(None, (self.mounted_copy, self.measuring.probed.copy if self.measuring else None)):
            text = copy.users_paths(text)
        return text

    def tool_obstacles(self) -> list[Problem]:
        return [*too_old_for_our_scripts(self.version), *self.start_problems]

    def driver_obstacles(self) -> list[Problem]:
        return [
            *too_old_for_our_scripts(self.version),
            *self.obstacles(self._adapter or "res://project.godot"),
        ]

    def known_causes(self, errors: str) -> list[Problem]:
        return list(
            map(Problem, [*self.imported.failures.causes(errors), *explain_csharp(errors, self.version)])
        )

    def notes_on_failure(self, output: str) -> list[str]:
        notes = self.imported.failures.related_errors(output)
        made_with = self.sources.minor_version
        if made_with is not None and made_with != int(self.version.split(".")[1]):
            notes.append(f"the project was made with Godot 4.{made_with}, and this engine is {self.version}")
        return notes

    def place_of_function(self, script: str, name: str) -> str:
        functions = self.sources.outline(script).functions
        return next((f"{script}:{each.statement.line}" for each in functions if each.name == name), "")

    @cached_property
    def _suspects(self) -> Suspects:
        return Suspects(self._unprobed_folder)

    @property
    def _unprobed_folder(self) -> Path:
        return self.measuring.probed.copy.project if self.measuring else self.run_folder

    @property
    def _adapter(self) -> str:
        return resource_path(self.target.adapter) if self.target.adapter else ""

    def _start(self, entry: EngineEntry, arguments: RowArguments) -> Start:
        engine = [str(self.engine), "--headless", "--path", str(self.run_folder), *entry.options]
        script = ["--script", entry.script] if entry.script else []
        scene = ["--scene"] * entry.scene.startswith("uid://") + [entry.scene] if entry.scene else []
        # Some test tools, such as gdUnit4, read their own options from the words after the script.
        return Start(
            [*engine, *script, *scene, *arguments.engine, *(["--", *arguments.own] if arguments.own else [])]
        )
