import time

from gdsource.files import project_paths


def test_a_folder_that_changed_is_listed_again(tmp_path):
    (tmp_path / "rules").mkdir()
    (tmp_path / "rules/a.gd").touch()
    time.sleep(0.1)  # Only a listing that has settled is kept.
    assert project_paths(tmp_path) == ["res://rules/a.gd"]
    (tmp_path / "rules/a.gd").rename(tmp_path / "rules/b.gd")
    assert project_paths(tmp_path) == ["res://rules/b.gd"]
    (tmp_path / "rules/.gdignore").touch()
    assert project_paths(tmp_path) == []
