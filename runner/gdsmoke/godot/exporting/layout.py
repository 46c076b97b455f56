"""Lays out the folder from which one process of an export starts."""

import json
import os
import shutil
import tempfile
from dataclasses import dataclass, field
from pathlib import Path

from gdsmoke.godot.exporting import Build
from gdsmoke.godot.exporting.pck import patch_pack
from gdsmoke.godot.exporting.templates import NoTemplateError
from gdsmoke.godot.mounts import Changes
from gdsmoke.process.tools import run_tool
from gdsource.project import Project

_HERE = Path(__file__).parent
_MAIN_SCENE = "application/run/main_scene"
# An export needs a main scene, and this one leaves at once.
_EMPTY_SCENE = """[gd_scene format=3]
[ext_resource type="Script" path={script} id="1"]
[node name="Empty" type="Node"]
script = ExtResource("1")
"""
_TRIAL = """extends SceneTree
func _init() -> void:
\tprint("gdsmoke-build ", "debug" if OS.is_debug_build() else "release")
\tquit()
"""
_TRIAL_TIMEOUT = 60


@dataclass(frozen=True)
class Layout:
    template: Path
    pack: Path
    script: str = ""  # It becomes the main loop's script.
    scene: str = ""
    # res:// falls back to the files beside the program, so nothing but these may lie there.
    loose: dict[str, bytes] = field(default_factory=dict)
    overlay: Changes = field(default_factory=dict)
    settings: dict[str, object] = field(default_factory=dict)

    def install(self, project: Project, folder: Path) -> Path:
        """Makes the files in the process's own folder, and gives the program to start."""
        game, empty, overlay = folder / "export", folder / "empty.tscn", folder / "overlay.pck"
        game.mkdir()
        program = game / ("game.exe" if self.template.suffix == ".exe" else "game")
        link_or_copy(self.template, program)
        link_or_copy(self.pack, game / "game.pck")
        for name, content in self.loose.items():
            (game / name).parent.mkdir(parents=True, exist_ok=True)
            (game / name).write_bytes(content)
        overlay.write_bytes(patch_pack(self.overlay))
        empty.write_text(
            _EMPTY_SCENE.format(script=_literal((_HERE / "unseen.gd").as_posix())), encoding="utf-8"
        )
        settings = self._settings(project, self.scene or empty.as_posix(), overlay.as_posix())
        (game / "override.cfg").write_text(
            "".join(f"{_literal(name)}={_literal(value)}\n" for name, value in settings), encoding="utf-8"
        )
        return program

    def _settings(self, project: Project, scene: str, overlay: str) -> list[tuple[str, object]]:
        # A release build loses what it has not flushed when it is ended.
        forced = {
            _MAIN_SCENE: scene,
            "application/run/flush_stdout_on_print": True,
            "application/run/disable_stdout": False,
            "application/run/disable_stderr": False,
            # Without a backtrace an error has no script and function, by which the baseline knows it.
            "debug/settings/gdscript/always_track_call_stacks": True,
        }
        variants = {
            name: forced[base] for name in project.settings if (base := name.partition(".")[0]) in forced
        }
        autoloads = {f"autoload/{name}": project.setting(f"autoload/{name}") for name in project.autoloads}
        return [
            *(forced | variants).items(),
            # The loader comes first if every other autoload is taken away and then added after it.
            *dict.fromkeys(autoloads).items(),
            ("autoload/GdsmokeLoader", (_HERE / "loader.gd").as_posix()),
            *autoloads.items(),
            ("gdsmoke/main_scene", project.setting(_MAIN_SCENE)),
            ("gdsmoke/script", self.script),
            ("gdsmoke/overlay", overlay if self.overlay else ""),
            *self.settings.items(),
        ]


def require_working(build: Build, template: Path, pack: Path, project: Project, scratch: Path) -> None:
    """A template that ignored the loader would run the main scene, whose output could pass for a row's."""
    with tempfile.TemporaryDirectory(dir=scratch, ignore_cleanup_errors=True) as name:
        trial = Path(name, "trial.gd")
        trial.write_text(_TRIAL, encoding="utf-8")
        no_autoloads: dict[str, object] = dict.fromkeys(f"autoload/{each}" for each in project.autoloads)
        program = Layout(template, pack, trial.as_posix(), settings=no_autoloads).install(project, Path(name))
        ending, output = run_tool([str(program), "--headless", "--quit-after", "2"], scratch, _TRIAL_TIMEOUT)
    if "gdsmoke-build " not in output:
        raise NoTemplateError(
            f"the {build} template did not start a trial script, and {ending}: {output[-500:].strip()}"
        )
    if f"gdsmoke-build {build}" not in output:
        raise NoTemplateError(f"the template that was given as the {build} build is not one")


def link_or_copy(source: Path, destination: Path) -> Path:
    """The engine looks for its pack beside its real path, so a symbolic link would not do."""
    try:
        os.link(source.resolve(), destination)
    except OSError:
        shutil.copy(source, destination)
    return destination


def _literal(value: object) -> str:
    return json.dumps(value, ensure_ascii=False)
