"""Finding the engine, and the checks that come before the import."""

import os
import shutil

import pytest

from gdsmoke.errors import UsageError
from gdsmoke.godot import engine
from gdsmoke.godot.csharp import check_csharp
from gdsmoke.godot.engine import engine_version, find_engine, require_import_flag, with_console
from gdsmoke.godot.project import require_godot_4, silencing_settings
from tests.support.harness import gdsmoke
from tests.support.importing import program
from tests.support.projects import script, write, write_manifest, write_project


@pytest.mark.parametrize(
    ("code", "message"), [("echo 3.2.3.stable; exit 255", "is Godot 3.2.3"), ("echo hi", "not Godot 4")]
)
def test_other_programs_are_refused(tmp_path, code, message):
    with pytest.raises(UsageError, match=message):
        engine_version(program(tmp_path / "engine", code), tmp_path, tmp_path)


def test_godot_3_project_is_refused(tmp_path):
    write(tmp_path / "project.godot", "config_version=4\r\n")
    with pytest.raises(UsageError, match="Godot 3 project"):
        require_godot_4(tmp_path)


def test_console_binary_is_preferred_on_windows(tmp_path):
    console = write(tmp_path / "Godot_v4.6_win64_console.exe", "")
    assert with_console(tmp_path / "Godot_v4.6_win64.exe") == console


def test_silencing_counts_unless_it_is_for_another_build():
    names = [f"application/run/disable_{each}" for each in ("stdout", "stderr.debug", "stderr.release")]
    assert silencing_settings(dict.fromkeys(names, True)) == names[:2]
    assert silencing_settings(dict.fromkeys(names, False)) == []


@pytest.mark.parametrize("name", ["Godot", "godot.macos.editor"])
def test_application_bundle_is_accepted(tmp_path, monkeypatch, name):
    inside = program(tmp_path / "Godot 4.app/Contents/MacOS" / name, "")
    monkeypatch.setenv("GODOT", f"{tmp_path}/Godot 4.app/")
    assert find_engine("godot", None, tmp_path) == inside


def test_real_engine_is_asked_for_its_version_once(godot, tmp_path, monkeypatch):
    binary = find_engine("godot", godot, tmp_path)
    if binary.stat().st_size < 10**7:
        pytest.skip("GODOT is a wrapper")
    version = engine_version(binary, tmp_path, tmp_path)
    monkeypatch.delattr(engine, "run_tool")
    assert engine_version(binary, tmp_path, tmp_path) == version


def test_wrapper_is_asked_every_time(tmp_path):
    """It even has the first version in its text."""
    wrapper = program(tmp_path / "godot", f"cat {tmp_path}/chosen # 4.5.stable")
    for version in ("4.5.stable.official", "4.6.1.stable.official"):
        write(tmp_path / "chosen", version)
        assert engine_version(wrapper, tmp_path, tmp_path) == version


def test_shim_of_machine_code_is_asked_every_time(tmp_path, monkeypatch):
    shim = tmp_path / "godot"
    shutil.copy(shutil.which("sh") or shutil.which("cmd"), shim)
    for version in ("4.5.stable.official", "4.6.1.stable.official"):
        monkeypatch.setattr(engine, "run_tool", lambda *_, answer=version: (None, answer))
        assert engine_version(shim, tmp_path, tmp_path) == version


def test_engine_too_old_to_import_is_refused_without_being_started(tmp_path):
    old = program(tmp_path / "old", 'case "$*" in *--version*) echo 4.2.1.stable.b09f;; *) sleep 900;; esac')
    project = write_project(tmp_path / "game", {"a.gd": script("quit()")})
    run = gdsmoke(
        "run", write_manifest(project, {"godot": {"project": "."}}, [{"script": "a.gd"}]), env={"GODOT": old}
    )
    assert (run.code, "too old for --import" in run.out) == (2, True)


@pytest.mark.parametrize("version", ["4.2.2.stable.official", "4.3.stable.mono.77dc", "4.10.dev1.official"])
def test_engines_that_can_import_are_accepted(tmp_path, version):
    assert require_import_flag(tmp_path, version) is None


def test_csharp_must_be_built_after_its_last_edit(tmp_path):
    version = "4.6.stable.mono.official"
    write_project(
        tmp_path, {"Mill.csproj": "", "src/Mill.cs": "", "tool/Tool.csproj": "", "tool/Tool.cs": ""}
    )
    with pytest.raises(UsageError, match=r"is not built.*dotnet build"):
        check_csharp(tmp_path, version)
    later = write(tmp_path / ".godot/mono/temp/bin/Debug/Mill.dll", "").stat().st_mtime + 5
    os.utime(tmp_path / "tool/Tool.cs", (later, later))
    assert "does not build C#" in check_csharp(tmp_path, version)[0]
    os.utime(tmp_path / "src/Mill.cs", (later, later))
    with pytest.raises(UsageError, match=r"Mill\.cs is newer than .*Mill\.dll"):
        check_csharp(tmp_path, version)


def test_csharp_of_an_addon_does_not_make_a_csharp_project(tmp_path):
    assert check_csharp(write_project(tmp_path, {"addons/x/Api.cs": ""}), "4.6.stable.mono.official") == []


def test_csharp_on_the_plain_engine_is_named_on_red_rows_and_noted_for_green_ones(godot, tmp_path):
    files = {
        "Mill.csproj": "",
        "Mill.cs": "",
        "needs.gd": script('load("res://Mill.cs")\nprint("PASS a")\nquit()'),
        "plain.gd": script('print("PASS a")\nquit()'),
    }
    target = {"godot": {"project": ".", "import": False}}
    run = gdsmoke("run", write_manifest(write_project(tmp_path, files), target, [{"script": "*.gd"}]))
    assert "C# needs the .NET build of Godot" in run.items["needs[godot]"].problems[0].text
    assert "gdsmoke baseline" not in run.out
    assert run.items["plain[godot]"].outcome.green
    assert "has C# scripts, and none of them was run" in run.record.notes[0]


@pytest.mark.parametrize("row", [{"check": True}, {"name": "a", "calls": "a.jsonl"}])
def test_our_own_scripts_are_not_started_on_an_engine_that_is_too_old(tmp_path, row):
    engine = program(tmp_path / "engine", "echo 4.3.stable")
    write_project(tmp_path, {"a.gd": "", "a.jsonl": '{"format": 2}\n{"get": "shop.prices"}'})
    target = {"project": ".", "import": False, "binary": str(engine)}
    run = gdsmoke("run", write_manifest(tmp_path, {"godot": target}, [row]))
    assert (run.code, "needs Godot 4.4 or newer" in run.out) == (1, True), run.out
