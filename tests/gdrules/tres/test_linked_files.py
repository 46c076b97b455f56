from dataclasses import dataclass

import pytest

from gdrules import tres


@dataclass(frozen=True)
class Link:
    hp: int = 0
    next: "Link | None" = None


@pytest.fixture
def write(tmp_path):
    (tmp_path / "link.gd").touch()

    def write(name, target=None, hp="1", uid="", target_uid=""):
        path = tmp_path / name
        lines = [
            f'[gd_resource type="Resource" format=3 uid="{uid}"]',
            '[ext_resource type="Script" path="res://link.gd" id="1"]',
            f'[ext_resource type="Resource" uid="{target_uid}" path="{target}" id="2"]' if target else "",
            f'[resource]\nscript = ExtResource("1")\nhp = {hp}',
            'next = ExtResource("2")\n' if target else "",
        ]
        path.write_text("\n".join(lines))
        return path

    return write


def test_a_problem_in_a_linked_file_names_that_file(write):
    linked = write("b.tres", hp='"2"')
    bound = tres.read(write("a.tres", "b.tres"), Link)
    (problem,) = bound.problems
    assert (problem.file, problem.line, problem.field) == (str(linked), 6, "next.hp")
    assert bound.locate("next", "hp") == (str(linked), 6)


def test_an_unreadable_linked_file_leaves_the_rest(write, tmp_path):
    (tmp_path / "b.tres").touch()
    bound = tres.read(write("a.tres", "b.tres"), Link)
    assert [(problem.file, problem.field) for problem in bound.problems] == [
        (str(tmp_path / "b.tres"), "next")
    ]
    assert bound.value == Link(1)


def test_res_paths_need_a_project_given_or_found(write, tmp_path):
    write("b.tres", hp="2")
    path = write("a.tres", "res://b.tres")
    with pytest.raises(tres.TresError, match="without a project folder"):
        tres.load(path, Link)
    assert tres.load(path, Link, project=tmp_path) == Link(1, Link(2))
    (tmp_path / "project.godot").touch()
    assert tres.load(path, Link) == Link(1, Link(2))


def test_scripts_must_exist_only_in_a_given_project(write, tmp_path):
    (tmp_path / "link.gd").unlink()
    assert tres.load(write("a.tres"), Link) == Link(1)
    with pytest.raises(tres.TresError, match=r"a\.tres:2: .*does not exist"):
        tres.load(write("a.tres"), Link, project=tmp_path)


def test_a_missing_project_folder_is_named(write, tmp_path):
    with pytest.raises(tres.TresError, match="absent: file_missing: the project folder"):
        tres.load(write("a.tres"), Link, project=tmp_path / "absent")


def test_a_uid_must_not_name_another_file(write, tmp_path):
    write("b.tres", uid="uid://b")
    write("c.tres", uid="uid://c")
    for harmless in ("uid://b", "uid://unknown"):
        assert tres.load(write("a.tres", "b.tres", target_uid=harmless), Link, project=tmp_path).next
    with pytest.raises(tres.TresError, match=r"uid://c is res://c\.tres"):
        tres.load(write("a.tres", "b.tres", target_uid="uid://c"), Link, project=tmp_path)


def test_a_cycle_of_files_is_refused(write):
    write("b.tres", "a.tres")
    with pytest.raises(tres.TresError, match=r"b\.tres:3: .*cycle: a\.tres -> b\.tres -> a\.tres"):
        tres.load(write("a.tres", "b.tres"), Link)


def test_a_chain_of_files_is_limited(write):
    paths = [write(f"{index}.tres", f"{index + 1}.tres") for index in range(150)]
    with pytest.raises(tres.TresError, match="more than 100 deep"):
        tres.load(paths[0], Link)
