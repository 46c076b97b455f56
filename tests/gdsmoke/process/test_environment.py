"""What is private to a process, and what its launcher must still find."""

import os
from pathlib import Path

import psutil
import pytest

from gdsmoke.process import strays
from gdsmoke.process.environment import isolated_environment
from tests.support.harness import gdsmoke
from tests.support.platforms import linux_only, posix_only
from tests.support.projects import script, write, write_manifest, write_project

PRIVATE = Path("/private")


@pytest.mark.parametrize(
    ("platform", "variable"), [("linux", "XDG_DATA_HOME"), ("darwin", "HOME"), ("win32", "APPDATA")]
)
def test_user_folder_is_private_on_each_platform(platform, variable):
    env = isolated_environment(
        {variable: "/users/own", "DISPLAY": ":0"}, PRIVATE, engine=True, platform=platform
    )
    assert (Path(env[variable]), "DISPLAY" in env) == (PRIVATE, False)


@pytest.mark.parametrize(
    ("platform", "base", "place", "variable"),
    [
        ("linux", "HOME", ".local/share/mise", "MISE_DATA_DIR"),
        ("linux", "XDG_DATA_HOME", "mise", "MISE_DATA_DIR"),
        ("linux", "HOME", ".config/mise", "MISE_CONFIG_DIR"),
        ("linux", "HOME", ".local/share/flatpak", "FLATPAK_USER_DIR"),
        ("darwin", "HOME", ".local/state/mise", "MISE_STATE_DIR"),
        ("win32", "LOCALAPPDATA", "mise", "MISE_DATA_DIR"),
    ],
)
def test_launchers_still_find_their_programs(tmp_path, platform, base, place, variable):
    def seen(**more):
        return isolated_environment({base: str(tmp_path), **more}, PRIVATE, engine=True, platform=platform)

    assert variable not in seen()
    (tmp_path / place).mkdir(parents=True)
    assert Path(seen()[variable]) == tmp_path / place
    assert seen(**{variable: "chosen"})[variable] == "chosen"


@linux_only
def test_a_launcher_that_shares_the_user_folder_is_named(godot, tmp_path):
    launcher = write(tmp_path / "launcher", f'#!/bin/sh\nXDG_DATA_HOME="{tmp_path}/data" exec "{godot}" "$@"')
    launcher.chmod(0o755)
    write_project(tmp_path / "game", {"a.gd": script('print("PASS a")\nquit()')})
    targets = {
        name: {"project": "game", "import": False, "binary": str(binary)}
        for name, binary in (("sandboxed", launcher), ("plain", godot))
    }
    sandboxed, plain = gdsmoke("run", write_manifest(tmp_path, targets, [{"script": "a.gd"}])).items.values()
    assert "user:// was not private" in sandboxed.notes[0]
    assert (sandboxed.outcome, plain.notes) == ("passed", [])


@linux_only
def test_a_version_managers_shim_finds_the_engine(godot, tmp_path):
    """Like mise, this shim reads the version from the folder that it starts in."""
    shim = write(
        tmp_path / "shim", '#!/bin/sh\nexec "${MISE_DATA_DIR:-$XDG_DATA_HOME/mise}/$(cat version)" "$@"'
    )
    shim.chmod(0o755)
    (tmp_path / "data/mise").mkdir(parents=True)
    (tmp_path / "data/mise/4").symlink_to(godot)
    game = write_project(tmp_path / "game", {"a.gd": script('print("PASS a")\nquit()'), "version": "4"})
    write_manifest(game, {"godot": {"project": ".", "import": False}}, [{"script": "a.gd"}])
    run = gdsmoke("run", cwd=game, env={"GODOT": shim, "XDG_DATA_HOME": tmp_path / "data"})
    assert run.code == 0, run.out


@posix_only
@pytest.mark.parametrize("error", [OSError(0, "Undefined error"), SystemError("returned a result")])
def test_a_process_that_cannot_be_read_does_not_stop_the_sweep(monkeypatch, tmp_path, error):
    """psutil raises these on macOS."""
    stray = psutil.Popen(["sleep", "300"], env=os.environ | {strays.OWNER_VARIABLE: str(tmp_path)})

    def environ(process, real=psutil.Process.environ):
        if process.pid != stray.pid:
            raise error
        return real(process)

    monkeypatch.setattr(psutil.Process, "environ", environ)
    try:
        strays.end_owned_by(tmp_path)
        assert stray.wait(30) != 0
    finally:
        if stray.is_running():
            stray.kill()
