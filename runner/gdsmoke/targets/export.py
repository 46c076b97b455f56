"""A target that runs a Godot project inside a real export, on the debug or the release template."""

import os
import re
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from dataclasses import dataclass, field, fields, replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any, ClassVar, Self

from gdsmoke.godot import mounts
from gdsmoke.godot.exporting import Build
from gdsmoke.godot.mounts import Changes, Mount
from gdsmoke.probes.suspects import RedConditions
from gdsmoke.results import Problem
from gdsmoke.targets.base import Preparation, PreparedTarget, RowArguments, Start
from gdsmoke.targets.godot import EngineEntry, GodotTarget, PreparedGodot
from gdsource.files import ROOT

# Every manifest imports this module, and few export anything.
if TYPE_CHECKING:
    from gdsmoke.godot.exporting.packs import Exporter, Pack

_BOTH: tuple[Build, ...] = ("release", "debug")
_WARNINGS = "debug/gdscript/warnings/"
_RESOURCE = re.compile(r"res://[^,;]+")


@dataclass(frozen=True, kw_only=True)
class ExportTarget(GodotTarget):
    is_export: ClassVar[bool] = True

    export: Build
    preset: str | None = None
    template: str | None = None

    def locate(self) -> "PreparedExport":
        return PreparedExport(**_as_editor_fields(super().locate()), build=self.export)

    def named_template(self, build: Build) -> Path | None:
        """A release target also needs the debug template, which lies beside a release one that is named."""
        path = self.folder / Path(self.template).expanduser() if self.template else None
        if path is None or path.is_dir() or build == self.export:
            return path
        sibling = path.with_name(path.name.replace(self.export, build))
        return sibling if sibling != path and sibling.is_file() else None


@dataclass(frozen=True, kw_only=True)
class PreparedExport(PreparedGodot):
    target: ExportTarget
    build: Build
    templates: dict[Build, Path] = field(default_factory=dict)
    pack: "Pack | None" = None
    overlay: Changes = field(default_factory=dict)  # These files replace those of the pack in one row.

    def prepare(self, preparation: Preparation) -> Self:
        from gdsmoke.godot.exporting.templates import NoTemplateError
        from gdsmoke.godot.importing import BrokenProjectError

        try:
            templates = self._find_templates(preparation)
            # The probes of coverage are asserts, which a pack does not have.
            prepared = super().prepare(replace(preparation, coverage=False))
            return prepared if prepared.failure else prepared._exported(templates, preparation)
        except NoTemplateError as error:
            return replace(self, absence=str(error))
        except BrokenProjectError as error:
            return replace(self, failure=str(error))

    def _find_templates(self, preparation: Preparation) -> dict[Build, Path]:
        from gdsmoke.godot.engine import engine_version
        from gdsmoke.godot.exporting.templates import find_template

        version = engine_version(self.engine, preparation.scratch, preparation.cache)
        return {
            build: find_template(
                build, self.target.named_template(build), self.engine, version, preparation.scratch
            )
            for build in (_BOTH if self.build == "release" else _BOTH[1:])
        }

    def _exported(self, templates: dict[Build, Path], preparation: Preparation) -> Self:
        from gdsmoke.godot.exporting.layout import link_or_copy, require_working
        from gdsmoke.godot.exporting.presets import choose_preset

        def in_scratch(file: Path) -> Path:
            """Each process links to the file, and a link cannot lead to another disk."""
            folder = preparation.scratch / "exports" / str(len(preparation.made))
            folder.mkdir(parents=True)
            return link_or_copy(file, folder / file.name)

        def export() -> "Pack":
            exporter = self._exporter(preparation)
            with self.in_use(lambda: None), exporter.pack_of(self.run_folder, preset) as pack:
                return replace(pack, file=in_scratch(pack.file))

        preset = choose_preset(self.run_folder, self.target.preset)
        pack = preparation.once((self.run_folder, self.version, preset), export)
        ready = {
            build: preparation.once(file, partial(in_scratch, file)) for build, file in templates.items()
        }
        for build, file in ready.items():
            trial = partial(require_working, build, file, pack.file, self.sources, preparation.scratch)
            preparation.once((build, file, pack.file), trial)
        return replace(self, templates=ready, pack=pack)

    def _exporter(self, preparation: Preparation) -> "Exporter":
        from gdsmoke.godot.exporting.packs import Exporter

        places = (preparation.scratch, preparation.cache)
        return Exporter(self.engine, self.version, self.target.import_timeout, *places, preparation.announce)

    @contextmanager
    def mounted(self, mount: Mount, preparation: Preparation) -> Iterator[Self]:
        from gdsmoke.godot.exporting.contents import as_packed

        assert self.pack
        changes = mount.changes(self.run_folder)
        if not mounts.touches_imported_files(changes, self.run_folder):
            yield replace(self, mount=mount, overlay=as_packed(changes, self.pack))
            return
        with (
            super().mounted(mount, preparation) as imported,
            self._exporter(preparation).pack_of(imported.run_folder, self.pack.preset) as pack,
        ):
            yield replace(imported, pack=pack)

    @contextmanager
    def witness(self, entry: str, conditions: RedConditions, cache: Path) -> Iterator[Self | None]:
        """The probed scripts are laid over the pack, so the witness runs in the same build as the row."""
        with super().witness(entry, conditions, cache) as probed:
            yield probed and replace(probed, overlay=self._probes_in(probed.run_folder) | self.overlay)

    def _probes_in(self, copy: Path) -> Changes:
        from gdsmoke.godot.exporting.contents import as_packed
        from gdsmoke.probes.classes import added_files
        from gdsmoke.probes.scripts import SCRIPT_HOLDERS

        assert self.pack
        names = (path.removeprefix(ROOT) for path in self.sources.files if path.endswith(SCRIPT_HOLDERS))
        packed = (
            name
            for name in names
            if self.pack.has(name) and (copy / name).is_file() and (self.run_folder / name).is_file()
        )
        contents = ((name, (copy / name).read_bytes()) for name in packed)
        changed: Changes = {
            name: data for name, data in contents if data != (self.run_folder / name).read_bytes()
        }
        return as_packed(changed, self.pack) | added_files(copy)

    def debug_build(self) -> PreparedTarget | None:
        return replace(self, build="debug") if self.build == "release" else None

    def editor_build(self, preparation: Preparation) -> AbstractContextManager[PreparedTarget | None]:
        editor = PreparedGodot(**_as_editor_fields(self))
        return (
            editor.mounted(self.mount, preparation)
            if self.mount and not self.mounted_copy
            else nullcontext(editor)
        )

    def reasons_for_differing(self, entry: str, *, from_debug: bool) -> list[Problem]:
        from gdsmoke.godot.exporting.reasons import export_reasons, release_reasons

        assert self.pack
        starts = [entry or self._adapter]
        if from_debug:
            return release_reasons(self.sources, starts)
        return export_reasons(self.sources, self.pack, starts, self._supplied(starts))

    def obstacles(self, entry: str) -> list[Problem]:
        # What keeps the editor from starting a script is turned off in the exported copy.
        return PreparedGodot.obstacles(replace(self, start_problems=()), entry)

    def _start(self, entry: EngineEntry, arguments: RowArguments) -> Start:
        program = self.templates.get(self.build, f"godot-template-{self.build}")
        own = ["--", *arguments.own] if arguments.own else []
        command = [os.fspath(program), "--headless", *entry.options, *arguments.engine, *own]
        return Start(command, install=partial(self._install, entry, arguments))

    def _install(self, entry: EngineEntry, arguments: RowArguments, folder: Path) -> Path:
        from gdsmoke.godot.exporting.layout import Layout
        from gdsmoke.probes.classes import class_file

        assert self.pack
        # A suite's runner is given its tests as arguments, such as -gdir=res://test.
        given = [path for word in (*arguments.own, *arguments.engine) for path in _RESOURCE.findall(word)]
        starts = [path for path in (entry.script, entry.scene, entry.loads, *given) if path.startswith(ROOT)]
        loose = {name: (self.run_folder / name).read_bytes() for name in self._supplied(starts)}
        # The probes of a witness need the warning settings of its copy.
        settings = {
            name: value
            for name, value in self.sources.settings.items()
            if name.startswith(_WARNINGS) and isinstance(value, int)
        }
        # The witness of a scene has a main loop of its own, which the pack's settings do not know of.
        loop = class_file(self.sources.setting("application/run/main_loop_type"))
        script = entry.script or (ROOT + loop if loop in self.overlay else "")
        layout = Layout(
            self.templates[self.build],
            self.pack.file,
            script,
            entry.scene,
            loose,
            self.overlay,
            dict(settings),
        )
        return layout.install(self.sources, folder)

    def _supplied(self, starts: list[str]) -> list[str]:
        from gdsmoke.godot.exporting.contents import left_out_tests

        assert self.pack
        return left_out_tests(self.sources, self.pack, starts)


def _as_editor_fields(prepared: PreparedGodot) -> dict[str, Any]:
    return {each.name: getattr(prepared, each.name) for each in fields(PreparedGodot)}
