"""Git runs the user's filters, so it has a deadline as any other process does."""

import pytest

from gdsmoke.errors import UsageError
from gdsmoke.godot import revisions
from tests.support.platforms import posix_only
from tests.support.projects import is_running, write_project
from tests.support.repositories import commit_all, git


@posix_only
def test_filter_that_waits_is_ended_and_the_command_is_named(tmp_path, monkeypatch):
    game = commit_all(write_project(tmp_path / "game", {"a.gd": "", ".gitattributes": "a.gd filter=slow"}))
    git(game, "config", "filter.slow.smudge", f"echo $$ > '{tmp_path}/pid'; exec sleep 60")
    revision = revisions.find_revision(game, "HEAD")
    monkeypatch.setattr(revisions, "_TIMEOUT", 3)
    with (
        pytest.raises(UsageError, match="`git checkout-index` was still running"),
        revision.checked_out(["a.gd"]),
    ):
        pass
    assert not is_running((tmp_path / "pid").read_text())
