"""The checks and the import that come before the rows."""

import os
from concurrent.futures import ThreadPoolExecutor

import pytest

from gdsmoke.errors import UsageError
from gdsmoke.godot.engine import engine_version, with_console
from gdsmoke.godot.importing import ensure_imported
from gdsmoke.godot.project import require_godot_4, silencing_settings
from tests.support.harness import gdsmoke
from tests.support.projects import script, write, write_manifest, write_project

FILES = {"util.gd": "class_name Util\nconst A = 1\n", "smoke.gd": script('print("PASS ", Util.A)\nquit()')}


def program(path, code):
    write(path, f"#!/bin/sh\n{code}\n").chmod(0o755)
    return path


def test_concurrent_runs_import_once_and_a_renamed_class_is_noticed(godot, tmp_path):
    manifest = write_manifest(
        write_project(tmp_path, FILES), {"godot": {"project": "."}}, [{"script": "smoke.gd"}]
    )
    with ThreadPoolExecutor() as pool:
        runs = list(pool.map(lambda _: gdsmoke("run", manifest), range(2)))
    runs.append(gdsmoke("run", manifest))
    assert [run.code for run in runs] == [0, 0, 0]
    assert sum("Importing" in run.out for run in runs) == 1

    util = tmp_path / "util.gd"
    before = util.stat()
    write(util, FILES["util.gd"].replace("Util", "Tool"))
    os.utime(util, ns=(before.st_atime_ns, before.st_mtime_ns))
    run = gdsmoke("run", manifest)
    assert (run.code, '"Util" not declared' in run.out) == (1, True)


@pytest.mark.parametrize(
    ("change", "imports_again"),
    [
        (lambda project: (project / "util.gd").touch(), False),
        (lambda project: write(project / "junit.xml", "<a/>"), False),
        (
            lambda project: write(project / "ignored/.gdignore", "") and write(project / "ignored/a.gd", ""),
            False,
        ),
        (lambda project: write(project / "art/hero.svg", "<svg/>"), True),
        (lambda project: (project / "util.gd").rename(project / "moved.gd"), True),
        (lambda project: (project / ".godot/global_script_class_cache.cfg").unlink(), True),
        (lambda project: write(project / ".godot/gdsmoke-import.json", "[damaged"), True),
    ],
)
def test_what_leads_to_another_import(tmp_path, change, imports_again):
    project = write_project(tmp_path / "game", FILES)
    counted = program(tmp_path / "engine", 'touch "$3/.godot/global_script_class_cache.cfg" "$3/util.gd.uid"')
    imports = []
    ensure_imported(project, 300, counted, "4.6", tmp_path, imports.append)
    change(project)
    ensure_imported(project, 300, counted, "4.6", tmp_path, imports.append)
    assert len(imports) == 1 + imports_again


@pytest.mark.parametrize(
    ("code", "message"), [("sleep 300", "import_timeout"), ("echo broken; exit 3", "exited 3\nbroken")]
)
def test_failed_import_says_why_and_is_tried_again(tmp_path, code, message):
    project = write_project(tmp_path / "game", FILES)
    with pytest.raises(UsageError, match=message):
        ensure_imported(project, 1, program(tmp_path / "engine", code), "4.6", tmp_path, print)
    assert not (project / ".godot/gdsmoke-import.json").exists()


@pytest.mark.parametrize(
    ("code", "message"), [("echo 3.2.3.stable; exit 255", "is Godot 3.2.3"), ("echo hi", "not Godot 4")]
)
def test_other_programs_are_refused(tmp_path, code, message):
    with pytest.raises(UsageError, match=message):
        engine_version(program(tmp_path / "engine", code), tmp_path)


def test_godot_3_project_is_refused(tmp_path):
    write(tmp_path / "project.godot", "config_version=4\r\n")
    with pytest.raises(UsageError, match="Godot 3 project"):
        require_godot_4(tmp_path)


def test_console_binary_is_preferred_on_windows(tmp_path):
    console = write(tmp_path / "Godot_v4.6_win64_console.exe", "")
    assert with_console(tmp_path / "Godot_v4.6_win64.exe") == console


def test_silencing_counts_unless_it_is_for_another_build():
    names = [f"application/run/disable_{each}" for each in ("stdout", "stderr.debug", "stderr.release")]
    assert silencing_settings(dict.fromkeys(names, "true")) == names[:2]
    assert silencing_settings(dict.fromkeys(names, "false")) == []
