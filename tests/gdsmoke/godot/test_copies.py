"""The private copy: equal to the project at each lease, never shared, and bounded."""

import errno
import os
import shutil
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

import pytest

from gdsmoke.errors import UsageError
from gdsmoke.godot.copies import Rewrite, clear_copies, private_copy, store
from tests.support.projects import script, write, write_project

FILES = {"a.gd": "one", "b.gd": "two", "art/c.txt": "three", ".godot/uid_cache.bin": "ids", ".env": "x"}
posix_only = pytest.mark.skipif(sys.platform == "win32", reason="needs symbolic links")


@pytest.fixture
def project(tmp_path):
    return write_project(tmp_path / "repo/client/game", FILES)


@pytest.fixture
def cache(tmp_path):
    return tmp_path / "cache"


def contents(folder):
    return {
        each.relative_to(folder).as_posix(): (each.is_symlink(), each.is_file() and each.read_bytes())
        for each in folder.rglob("*")
    }


def edit_keeping_size_and_date(root):
    before = (root / "a.gd").stat()
    write(root / "a.gd", "uno")
    os.utime(root / "a.gd", ns=(before.st_atime_ns, before.st_mtime_ns))


CHANGES = {
    "edited": lambda root: write(root / "a.gd", "uno"),
    "added": lambda root: write(root / "new/deep/save.dat", "x"),
    "removed": lambda root: (root / "b.gd").unlink(),
    "folder removed": lambda root: shutil.rmtree(root / "art"),
    "file to folder": lambda root: (root / "a.gd").unlink() or write(root / "a.gd/x", "x"),
    "folder to file": lambda root: shutil.rmtree(root / "art") or write(root / "art", "x"),
    "swapped": lambda root: (root / "a.gd").replace(root / "b.gd"),
    "engine cache": lambda root: write(root / ".godot/uid_cache.bin", "new"),
    "date kept": edit_keeping_size_and_date,
}


@pytest.mark.parametrize("change", CHANGES)
@pytest.mark.parametrize("side", ["project", "root"])
def test_next_lease_equals_the_project_whichever_side_changed(project, cache, side, change):
    if change == "date kept" and sys.platform == "win32":
        pytest.xfail("Python gives no change time on Windows")
    original = contents(project)
    with private_copy(project, cache, "test") as first:
        CHANGES[change](getattr(first, side))
    with private_copy(project, cache, "test") as second:
        assert second.root == first.root
        assert contents(second.root) == contents(project)
    assert (contents(project) == original) == (side == "root")


@posix_only
def test_links_that_a_holder_left_are_not_written_through(project, cache, tmp_path):
    outside = write(tmp_path / "outside/c.txt", "mine")
    with private_copy(project, cache, "test") as copy:
        shutil.rmtree(copy.root / "art")
        (copy.root / "art").symlink_to(outside.parent)
        (copy.root / "a.gd").unlink()
        (copy.root / "a.gd").symlink_to(outside)
    with private_copy(project, cache, "test") as copy:
        assert contents(copy.root) == contents(project)
    clear_copies(cache)
    assert outside.read_text() == "mine"


@posix_only
def test_links_in_the_project_become_real_files_and_circles_end(project, cache, tmp_path):
    shared = write(tmp_path / "shared/tool.gd", "tool")
    (project / "addon").symlink_to(shared.parent)
    (shared.parent / "back").symlink_to(project)
    (project / "up").symlink_to("..")
    (project / "dangling").symlink_to("nowhere")
    os.mkfifo(project / "pipe")
    with private_copy(project, cache, "test") as copy:
        assert (copy.root / "addon/tool.gd").read_text() == "tool"
        write(copy.root / "addon/tool.gd", "changed")
    assert shared.read_text() == "tool"


def test_only_changed_files_are_rewritten(project, cache):
    def rewritten(version):
        seen = []
        rewrite = Rewrite(
            lambda name: version if name.endswith(".gd") else None,
            lambda name, data: seen.append(name) or data.upper(),
        )
        with private_copy(project, cache, "test", rewrite) as copy:
            return sorted(seen), (copy.root / "a.gd").read_text()

    assert rewritten("1") == (["a.gd", "b.gd"], "ONE")
    (project / "b.gd").touch()
    assert rewritten("1") == ([], "ONE")
    write(project / "a.gd", "uno")
    assert rewritten("1") == (["a.gd"], "UNO")
    assert rewritten("2") == (["a.gd", "b.gd"], "UNO")
    assert rewritten(None) == ([], "uno")


def test_holders_own_files_last_for_one_lease_and_its_notes_for_longer(project, cache):
    with private_copy(project, cache, "test") as copy:
        copy.write(".godot/probes/runtime.gd", b"x")
        copy.write("a.gd", b"mine")
        copy.remove("art")
        write(copy.notes / "table", "kept")
        assert ((copy.root / "a.gd").read_text(), (copy.root / "art").exists()) == ("mine", False)
        with pytest.raises(UsageError, match="not inside the project"):
            copy.write("../x", b"")
    with private_copy(project, cache, "test") as copy:
        assert contents(copy.root) == contents(project)
        assert (copy.notes / "table").read_text() == "kept"


def test_own_import_stays_while_its_sources_do(project, cache):
    with private_copy(project, cache, "test", own_import=True) as copy:
        assert not (copy.root / ".godot").exists()
        made = [write(copy.root / name, "x") for name in (".godot/made", "a.gd.uid", "b.gd.uid", "save")]
    (project / "b.gd").unlink()
    with private_copy(project, cache, "test", own_import=True):
        assert [each.exists() for each in made] == [True, True, False, False]


def test_own_import_may_update_an_import_file_until_the_original_changes(project, cache):
    original = write(project / "art/c.txt.import", "old")
    time.sleep(0.05)  # A file as new as the lease is always copied again.
    with private_copy(project, cache, "test", own_import=True) as copy:
        updated = write(copy.root / "art/c.txt.import", "updated")
    with private_copy(project, cache, "test", own_import=True):
        assert updated.read_text() == "updated"
    write(original, "edited")
    with private_copy(project, cache, "test", own_import=True):
        assert updated.read_text() == "edited"


def test_cache_inside_the_project_is_not_copied(project):
    for _ in range(2):
        with private_copy(project, project / ".cache/gdsmoke", "test") as copy:
            assert list((copy.root / ".cache").iterdir()) == []


def test_holders_at_one_time_get_different_copies(project, cache):
    together = Barrier(4)

    def hold(_):
        with private_copy(project, cache, "test") as copy:
            together.wait(60)
            return copy.root

    with ThreadPoolExecutor(4) as pool:
        first, second = set(pool.map(hold, range(4))), set(pool.map(hold, range(4)))
    assert len(first) == 4
    assert second == first


def test_another_process_keeps_its_copy_until_it_dies(project, cache):
    code = (
        "import sys, pathlib; from gdsmoke.godot.copies import private_copy\n"
        "with private_copy(*map(pathlib.Path, sys.argv[1:]), 'test') as copy:\n"
        "    print(copy.root, flush=True); input()"
    )
    command = [sys.executable, "-c", code, project, cache]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as other:
        theirs = other.stdout.readline().strip()
        with private_copy(project, cache, "test") as copy:
            assert str(copy.root) != theirs
        cleared = clear_copies(cache)
        assert (cleared.removed, cleared.in_use, copy.root.exists()) == (1, 1, False)
        other.kill()
    with private_copy(project, cache, "test") as copy:
        assert str(copy.root) == theirs


@pytest.mark.parametrize(("limit", "value"), [("MAX_BYTES", 2_500_000), ("MAX_COPIES", 2)])
def test_least_recently_used_copy_makes_room(project, cache, monkeypatch, limit, value):
    monkeypatch.setattr(store, limit, value)
    (project / "large").write_bytes(bytes(1_000_000))
    roots = {}
    for purpose in "abac":
        with private_copy(project, cache, purpose) as copy:
            roots[purpose] = copy.root
    assert [purpose for purpose, root in roots.items() if root.exists()] == ["a", "c"]


def test_copy_of_a_project_that_has_gone_is_removed(project, cache, tmp_path):
    with private_copy(write_project(tmp_path / "old", {}), cache, "test") as old:
        shutil.rmtree(old.project)
    with private_copy(project, cache, "test"):
        assert not old.root.exists()


def test_unusable_cache_is_named(project, cache):
    write(cache, "a file")
    with pytest.raises(UsageError, match=r"cache.*no private copy"), private_copy(project, cache, "test"):
        pass


def test_engine_reads_the_neighbours_and_messages_name_the_users_files(godot, project, cache):
    write(project.parent / "near.txt", "near")
    write(project.parent.parent / "data/far.txt", "far")
    (project / ".godot/uid_cache.bin").unlink()
    body = """
        print(FileAccess.get_file_as_string("res://../near.txt"))
        print(FileAccess.get_file_as_string("res://../../data/far.txt"))
        print(ProjectSettings.globalize_path("res://a.gd"))
        print(ProjectSettings.globalize_path("res://../near.txt").simplify_path())
        quit()"""
    write(project / "read.gd", script(body))
    with private_copy(project, cache, "test") as copy:
        command = [godot, "--headless", "--path", copy.root, "--script", "read.gd"]
        output = subprocess.run(command, capture_output=True, text=True, timeout=120).stdout
    paths = [(project / "a.gd").as_posix(), (project.parent / "near.txt").as_posix()]
    assert copy.users_paths(output).splitlines()[-4:] == ["near", "far", *paths]


def test_full_disk_is_the_machines_fault_and_not_the_rows(project, cache, monkeypatch):
    def copy_to_a_full_disk(*_):
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    monkeypatch.setattr(shutil, "copyfile", copy_to_a_full_disk)
    with pytest.raises(OSError, match="space"), private_copy(project, cache, "test"):
        pass
