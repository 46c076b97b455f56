"""A project's files, uids and names."""

import subprocess
import sys

import pytest

from gdsource.files import absolute_path
from gdsource.project import Project
from gdsource.uids import uid_number, uid_of, uid_text
from tests.support.platforms import posix_only


def project_of(folder, files):
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text, encoding="utf-8")
    return Project(folder)


@posix_only
def test_the_files_are_those_that_the_engine_sees(tmp_path):
    names = [
        "z.gd",
        "a/b.gd",
        ".hidden/c.gd",
        "art/.gdignore",
        "art/d.gd",
        "other/project.godot",
        "other/e.gd",
    ]
    project = project_of(tmp_path, dict.fromkeys(names, ""))
    (tmp_path / "a/loop").symlink_to(tmp_path)
    (tmp_path / "self").symlink_to("self")
    assert list(project.files) == ["res://z.gd", "res://a/b.gd"]


@pytest.mark.parametrize(
    ("written", "path"),
    [
        ("b.gd", "res://a/b.gd"),
        ("../b.gd", "res://b.gd"),
        ("res:///c/./b.gd", "res://c/b.gd"),
        ("user://b", "user://b"),
    ],
)
def test_a_path_is_relative_to_its_file(written, path):
    assert absolute_path(written, "res://a/x.gd") == path


def test_what_a_scene_reaches(tmp_path):
    project = project_of(
        tmp_path,
        {
            "project.godot": '[autoload]\nGame="*res://game.gd"',
            "override.cfg": '[autoload]\nGame="*uid://c"',
            "main.tscn": '[gd_scene]\n[ext_resource type="Script" uid="uid://b" path="game.gd" id=1]',
            "a/moved.gd": "extends Base # Unused\nconst B = preload('b.gd')",
            "a/moved.gd.uid": "uid://b\r\n",
            "a/b.gd": "",
            "base.gd": "class_name Base",
            "unused.gd": "class_name Unused",
            "game.gd": "",
            "test_game.gd": "",
            "test_game.gd.uid": "uid://c",
        },
    )
    reached = ["main.tscn", "test_game.gd", "a/moved.gd", "a/b.gd", "base.gd"]
    assert project.reachable_from("res://main.tscn") == [f"res://{name}" for name in reached]
    assert project.base_script("res://a/moved.gd") == "res://base.gd"


def test_uids_are_read_as_the_engine_reads_them(godot, tmp_path):
    texts = [
        "uid://b",
        "uid://dxk3m5v7q0w8y",
        "uid://z9",
        "uid://player0scene0of0the0game",
        "uid://Bad",
        "uid://a_b",
    ]
    script = f"""extends SceneTree
func _init():
	for text in {texts}:
		print("UID ", ResourceUID.text_to_id(text))
	for file in ["res://a.res", "res://a.tres"]:
		ResourceSaver.save(Resource.new(), file)
		ResourceSaver.set_uid(file, 123456789012)
	print("UID ", ResourceUID.id_to_text(123456789012))
	quit()
"""
    project_of(tmp_path, {"project.godot": "", "main.gd": script})
    command = [godot, "--headless", "--path", tmp_path, "--script", "res://main.gd"]
    run = subprocess.run(command, stdin=subprocess.DEVNULL, capture_output=True, text=True, timeout=120)
    *numbers, text = [line[4:] for line in run.stdout.splitlines() if line.startswith("UID ")]
    assert [uid_number(each) for each in texts] == [None if each == "-1" else int(each) for each in numbers]
    assert uid_of(tmp_path / "a.res") == uid_of(tmp_path / "a.tres") == uid_text(123456789012) == text


def test_the_header_and_the_uids_need_no_resource_parser():
    script = "import sys, gdsource.outline, gdsource.uids, gdsource.files; print(*sys.modules)"
    modules = subprocess.run(
        [sys.executable, "-c", script], capture_output=True, text=True, check=True
    ).stdout
    assert "gdsource.resources" not in modules.split()
