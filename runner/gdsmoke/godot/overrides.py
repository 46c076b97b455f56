"""Makes sure that the engine will start a row's own script, and will print what that script logs.

A mark from inside the row would need a wrapper, which the script could see in `get_script()` and in its
arguments. Only the project's settings can make the engine ignore `--script`, so they are read instead, and
where they leave any doubt the engine is asked, with a script of our own.
"""

from pathlib import Path

from gdsmoke.process.tools import run_tool
from gdsmoke.results import Problem
from gdsource.settings import read_project_config

_NO_OVERRIDES = "application/config/disable_project_settings_override"
_FURTHER_SETTINGS = "application/config/project_settings_override"
_TIMEOUT = 60
# It ends itself before any autoload of the project is made.
_TRIAL = """extends SceneTree
func _init() -> void:
\tprint("gdsmoke-stdout")
\tprinterr("gdsmoke-stderr")
\tOS.call(&"kill", OS.get_process_id())
"""


def start_obstacles(engine: Path, project: Path, scratch: Path) -> list[Problem]:
    doubtful = [
        entry
        for entry in read_project_config(project).entries
        if entry.value and entry.name.startswith((_NO_OVERRIDES, _FURTHER_SETTINGS))
    ]
    if not doubtful and not (project / "project.binary").is_file():
        return []
    trial = scratch / "start_trial.gd"
    trial.write_text(_TRIAL, encoding="utf-8")
    start = ["--path", str(project), "--quit-after", "1", "--script", trial.as_posix()]
    _, output = run_tool([str(engine), "--headless", *start], scratch, _TIMEOUT)
    if "gdsmoke-stdout" in output and "gdsmoke-stderr" in output:
        return []
    if not doubtful:
        return [
            Problem("its settings make the engine ignore --script, or hide output", "res://project.binary")
        ]
    cause = next((entry for entry in doubtful if entry.name.startswith(_NO_OVERRIDES)), doubtful[0])
    effect = "ignore --script and run the main scene in place of the row"
    if cause.name.startswith(_FURTHER_SETTINGS):
        effect = f"read {cause.value}, with which it ignores --script, or hides errors or markers"
    place = f"res://{Path(cause.file).name}:{cause.line}"
    return [Problem(f"the project setting {cause.name} makes the engine {effect}", place, hint="turn it off")]
