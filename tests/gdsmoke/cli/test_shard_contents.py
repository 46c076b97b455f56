import shutil

from tests.support.harness import gdsmoke
from tests.support.projects import PYTHON, fake, write, write_manifest, write_project


def test_shards_merge_only_if_they_saw_the_same_game(tmp_path):
    """No row of either shard runs on the engine, and the game is still compared."""
    first = write_project(tmp_path / "first", {"rules.gd": "const GOLD = 1\n"})
    rows = [fake(name, "print('PASS a')", targets=["fake"]) for name in "ab"]
    write_manifest(first, PYTHON | {"godot": {"project": "."}}, rows)
    on_windows, edited = (shutil.copytree(first, tmp_path / name) for name in ("on_windows", "edited"))
    (on_windows / "rules.gd").write_bytes(b"const GOLD = 1\r\n")
    write(edited / "rules.gd", "const GOLD = 2\n")
    for index, folder in ((1, first), (2, on_windows), (2, edited)):
        assert gdsmoke("run", f"--shard={index}/2", "--json", "shard.json", cwd=folder).code == 0

    assert gdsmoke("report", first / "shard.json", on_windows / "shard.json").code == 0
    mixed = gdsmoke("report", first / "shard.json", edited / "shard.json")
    assert (mixed.code, 'another game: the files of target "godot" differ' in mixed.out) == (1, True), (
        mixed.out
    )
