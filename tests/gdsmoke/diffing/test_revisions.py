"""A revision is laid over a private copy, and `gdsmoke diff` says what it cannot compare."""

import hashlib
import shutil

import pytest

from gdsmoke.godot.copies import private_copy
from gdsmoke.godot.revisions import find_revision
from tests.support.harness import gdsmoke
from tests.support.projects import write, write_project
from tests.support.repositories import commit_all, contents, git

pytestmark = pytest.mark.skipif(not shutil.which("git"), reason="needs git")

SCRIPT = "func one():\n\treturn 1\n"


@pytest.fixture
def game(tmp_path):
    files = {"a.gd": SCRIPT, "old näme.gd": SCRIPT, "data.json": "1", ".gitignore": "*.png\n"}
    write_project(tmp_path / "repository/sub/game", files)
    return commit_all(tmp_path / "repository") / "sub/game"


def files_of_revision(game, cache):
    with private_copy(game, cache, "test", own_import=True) as copy:
        notes = find_revision(game, "HEAD").lay_over(copy)
        return {path.name: data.decode() for path, data in contents(copy.root).items()}, notes


def test_copy_has_the_commits_files_and_the_ignored_ones(game, tmp_path):
    for name in ("a.gd", "untracked.gd", "untracked.gd.uid", "staged.gd", "art.png"):
        write(game / name, "edited")
    git(game, "add", "staged.gd")
    git(game, "mv", "old näme.gd", "moved.gd")
    before = contents(tmp_path / "repository")
    files, notes = files_of_revision(game, tmp_path / "cache")
    assert files.keys() == {"project.godot", ".gitignore", "a.gd", "old näme.gd", "data.json", "art.png"}
    assert (files["a.gd"], files["old näme.gd"], notes) == (SCRIPT, SCRIPT, [])
    assert contents(tmp_path / "repository") == before


def test_lfs_file_comes_from_the_local_store_or_is_named(game, tmp_path):
    digests = {name: hashlib.sha256(name.encode()).hexdigest() for name in ("kept.ogg", "absent.ogg")}
    for name, digest in digests.items():
        write(game / name, f"version https://git-lfs.github.com/spec/v1\noid sha256:{digest}\nsize 8\n")
    commit_all(tmp_path / "repository")
    kept = digests["kept.ogg"]
    write(tmp_path / "repository/.git/lfs/objects" / kept[:2] / kept[2:4] / kept, "kept.ogg")
    for name in digests:
        write(game / name, "newer")
    files, (note,) = files_of_revision(game, tmp_path / "cache")
    assert files["kept.ogg"] == "kept.ogg"
    assert "res://absent.ogg is missing" in note


@pytest.mark.parametrize(
    ("files", "words", "code", "text"),
    [
        ({}, ["HEAD"], 0, "no change: nothing differs from HEAD"),
        ({"a.gd": "\ufeff# One.\r\nfunc one( ):\r\n\r\n\treturn 1\r\n"}, ["HEAD"], 0, "but for comments"),
        ({"data.json": "2"}, ["HEAD"], 2, "not compared, as it is no GDScript file: res://data.json"),
        ({"b.gd": SCRIPT}, ["HEAD"], 2, "as the revision has no such file: res://b.gd"),
        ({}, ["nowhere"], 2, 'git knows no commit "nowhere"'),
        ({}, ["HEAD", "--script", "aa.gd"], 2, 'did you mean "res://a.gd"?'),
    ],
)
def test_verdicts_that_need_no_engine(game, files, words, code, text):
    for name, content in files.items():
        (game / name).write_bytes(content.encode())
    run = gdsmoke("diff", *words, cwd=game)
    assert (run.code, text in run.out) == (code, True), run.out


def test_project_outside_a_repository_is_refused(tmp_path):
    run = gdsmoke(
        "diff", "HEAD", write_project(tmp_path, {}), env={"GIT_CEILING_DIRECTORIES": tmp_path.parent}
    )
    assert (run.code, "git says" in run.out) == (2, True), run.out
