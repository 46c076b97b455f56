"""Which of the file system's events count as saves."""

import pytest
from watchfiles import Change

from gdsmoke.watching.saves import Saves, saved_paths


@pytest.mark.parametrize(
    ("events", "names"),
    [
        ([("added", "sedX1"), ("deleted", "sedX1"), ("added", "kept.gd")], {"kept.gd"}),
        ([("deleted", "gone.gd"), ("modified", "kept.gd")], {"gone.gd", "kept.gd"}),
        ([("added", "gone.gd"), ("deleted", "gone.gd")], {"gone.gd"}),
    ],
)
def test_temporary_file_of_a_save_is_left_out(tmp_path, events, names):
    (tmp_path / "kept.gd").touch()
    changes = {(Change[kind], str(tmp_path / name)) for kind, name in events}
    assert {path.name for path in saved_paths(changes)} == names


def test_files_of_a_new_folder_count_though_no_event_names_them(tmp_path):
    (tmp_path / "made/logs").mkdir(parents=True)
    (tmp_path / "made/logs/a.txt").touch()
    (tmp_path / "game").mkdir()
    with Saves([tmp_path / "game"], []) as saves:
        (tmp_path / "made").rename(tmp_path / "game/made")
        assert tmp_path / "game/made/logs/a.txt" in saves.wait()
