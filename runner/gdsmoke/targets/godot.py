"""A target that runs a Godot project in the editor build, headless."""

from collections.abc import Callable, Collection, Iterator, Mapping
from contextlib import AbstractContextManager, contextmanager, nullcontext
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Self

from gdsmoke.errors import BadKeyError, UsageError
from gdsmoke.godot import mounts
from gdsmoke.godot.csharp import check_csharp, explain_csharp
from gdsmoke.godot.data_folder import data_folder, take_imported_assets
from gdsmoke.godot.engine import HOW_TO_GET, engine_version, find_engine, too_old_for_our_scripts
from gdsmoke.godot.frames import frame_counter
from gdsmoke.godot.importing import BrokenProjectError, Imported, ImportLock, content_digest, ensure_imported
from gdsmoke.godot.mounts import Mount
from gdsmoke.godot.overrides import start_obstacles
from gdsmoke.godot.project import require_godot_4, silencing_settings
from gdsmoke.probes.suspects import Stakes, Suspects
from gdsmoke.process.environment import isolated_environment
from gdsmoke.results import MeasuredFile, Problem
from gdsmoke.targets.base import Arguments, Preparation, PreparedTarget, Start, Target, resource_path
from gdsource.files import SCENE_SUFFIXES
from gdsource.project import Project

if TYPE_CHECKING:
    from gdsmoke.godot.copies import Copy
    from gdsmoke.probes.measuring import Measuring

_DRIVER = Path(__file__).parent.parent / "godot" / "driver.gd"


@dataclass(frozen=True)
class Entrance:
    """What the engine is to start with."""

    script: str = ""  # It becomes the main loop.
    scene: str = ""
    loads: str = ""  # This is the user's file that a script of our own goes on to load.
    options: tuple[str, ...] = ()

    @staticmethod
    def of(entry: str) -> "Entrance":
        is_scene = entry.startswith("uid://") or entry.endswith(SCENE_SUFFIXES)
        return Entrance(scene=entry) if is_scene else Entrance(script=entry)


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
        require_godot_4(self.source)
        version = engine_version(self.engine, preparation.scratch, preparation.cache)
        prepared = replace(self, version=version, notes=tuple(check_csharp(self.source, version)))
        if self.target.revision:
            prepared = prepared._at_revision(self.target.revision, preparation)
            preparation = replace(preparation, coverage=False)  # Its lines are not those of the user's files.
        if self.target.imports:
            prepared = prepared._with_import(preparation)
        prepared = replace(
            prepared,
            lock=ImportLock.of(data_folder(prepared.run_folder), self.target.import_timeout),
            start_problems=tuple(start_obstacles(self.engine, prepared.run_folder, preparation.scratch)),
        )
        is_measured = preparation.coverage and (self.target.cov_source or not preparation.has_reference)
        return prepared._with_probes(preparation) if is_measured and not prepared.failure else prepared

    def _at_revision(self, name: str, preparation: Preparation) -> Self:
        from gdsmoke.godot.copies import private_copy
        from gdsmoke.godot.revisions import find_revision

        revision, imports = find_revision(self.source, name), self.target.imports
        lease = private_copy(self.source, preparation.cache, f"revision {self.version}", own_import=imports)
        copy = preparation.cleanup.enter_context(lease)
        take_imported_assets(self.source, copy.root)
        notes = revision.lay_over(copy)
        return replace(self, source=copy.root, run_folder=copy.root, notes=(*self.notes, *notes))

    def _with_probes(self, preparation: Preparation) -> Self:
        from gdsmoke.probes.measuring import Measuring
        from gdsmoke.probes.probed_copy import probed_copy
        from gdsmoke.probes.selection import measured_names

        target = self.target
        try:
            names = measured_names(self.source, target.folder, target.cov_source, target.cov_omit)
        except BadKeyError as error:
            raise UsageError(f'target "{target.name}", {error}') from None
        lease = probed_copy(self.run_folder, preparation.cache, f"coverage {target.name}", names)
        with self.in_use(lambda: None):
            probed = preparation.cleanup.enter_context(lease)
        measuring = Measuring(self.source, probed, preparation.scratch / "coverage" / target.name)
        return replace(self, run_folder=probed.copy.root, measuring=measuring)

    def _with_import(self, preparation: Preparation) -> Self:
        folder, timeout = self._folder_to_import(preparation), self.target.import_timeout
        try:
            imported = ensure_imported(
                folder,
                timeout,
                self.engine,
                self.version,
                preparation.scratch,
                preparation.announce,
                source=self.source,
            )
        except BrokenProjectError as error:
            return replace(self, failure=str(error))
        return replace(
            self, run_folder=folder, imported=imported, notes=(*self.notes, *imported.failures.summary)
        )

    def _folder_to_import(self, preparation: Preparation) -> Path:
        """A project holds one engine's import, so each further engine of a run gets a copy."""
        if self.target.revision or (
            not self.target.is_copied
            and preparation.importers.setdefault(self.run_folder, self.version) == self.version
        ):
            return self.run_folder
        from gdsmoke.godot.copies import private_copy

        lease = private_copy(self.run_folder, preparation.cache, f"engine {self.version}", own_import=True)
        root = preparation.cleanup.enter_context(lease).root
        if self.target.is_copied:
            take_imported_assets(self.run_folder, root)
        return root

    def in_use(self, waiting: Callable[[], None]) -> AbstractContextManager[None]:
        return self.lock.shared(waiting) if self.lock else nullcontext()

    def content_digest(self) -> str:
        return self.imported.content_digest or content_digest(self._unprobed_folder)

    def start_script(self, script: str | None, arguments: Arguments) -> Start:
        return self._start(Entrance.of(self.entry(script)), arguments)

    def start_boot(self, script: str | None, frames: int, arguments: Arguments, folder: Path) -> Start:
        entry, counter = self.entry(script, boot=True), folder / "frame_counter.gd"
        plain = replace(Entrance.of(entry), options=("--quit-after", str(frames)))
        main_loop = plain.script or self.sources.setting("application/run/main_loop_type") or "SceneTree"
        return replace(
            self._start(replace(plain, script=counter.as_posix(), loads=entry), arguments),
            files={counter: frame_counter(main_loop)},
            by_hand=self._start(plain if script else Entrance(options=plain.options), arguments).command,
        )

    def start_tool(self, script: Path, arguments: Arguments) -> Start:
        return self._start(Entrance(script.as_posix()), arguments)

    def start_driver(self, batch: str, arguments: Arguments) -> Start:
        # The driver finds the batch in its environment, so that the game sees only the row's arguments.
        env = {"GDSMOKE_BATCH": batch, "GDSMOKE_ADAPTER": self._adapter}
        return replace(self._start(Entrance(_DRIVER.as_posix(), loads=self._adapter), arguments), env=env)

    @contextmanager
    def mounted(self, mount: Mount, preparation: Preparation) -> Iterator[Self]:
        from gdsmoke.godot.copies import private_copy

        with private_copy(self.run_folder, preparation.cache, "mount") as copy:
            imported = self.imported
            changes = mount.changes(self.run_folder)
            mounts.apply(changes, copy)
            if self.target.imports and mounts.needs_import(changes, self.run_folder):
                timeout, scratch = self.target.import_timeout, preparation.scratch
                imported = ensure_imported(
                    copy.root, timeout, self.engine, self.version, scratch, preparation.announce
                )
            yield replace(self, run_folder=copy.root, mount=mount, mounted_copy=copy, imported=imported)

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
    def witness(self, entry: str, stakes: Stakes, cache: Path) -> Iterator[Self | None]:
        if not (suspects := self._suspects.of(entry, stakes)):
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

    def _start(self, entrance: Entrance, arguments: Arguments) -> Start:
        engine = [str(self.engine), "--headless", "--path", str(self.run_folder), *entrance.options]
        script = ["--script", entrance.script] if entrance.script else []
        scene = ["--scene"] * entrance.scene.startswith("uid://") + [entrance.scene] if entrance.scene else []
        # Some test tools, such as gdUnit4, read their own options from the words after the script.
        return Start(
            [*engine, *script, *scene, *arguments.engine, *(["--", *arguments.own] if arguments.own else [])]
        )
